// A solver for hdu4431. It is right, unless its argument names a fault.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

std::string fault;
int count[40];
const char* suits = "mspc";

bool starts_run(int tile) {
  if (fault == "runs-across-suits") return tile < 25;
  if (fault == "honour-runs" && tile >= 27) return tile < 32;
  return tile < 27 && tile % 9 < (fault == "no-789" ? 6 : 7);
}

bool melds(std::vector<int> left) {
  if (fault == "greedy-pungs")
    for (int& n : left) n %= 3;
  for (int tile = 0; tile < 34; ++tile) {
    if (left[tile] < 0) return false;
    const int runs = left[tile] % 3;
    if (runs && !starts_run(tile)) return false;
    left[tile + 1] -= runs, left[tile + 2] -= runs;
  }
  return true;
}

bool wins() {
  int pairs = 0, orphans = 0, orphan_tiles = 0;
  for (int tile = 0; tile < 34; ++tile) {
    pairs += count[tile] == 2 ? 1 : count[tile] == 4 && fault == "quad-pairs" ? 2 : 0;
    if (tile >= 27 || tile % 9 % 8 == 0) orphans += count[tile] > 0, orphan_tiles += count[tile];
  }
  if (pairs == 7 && fault != "no-seven-pairs" && fault != "no-special-forms") return true;
  if (orphans == 13 && orphan_tiles == 14 && fault != "no-orphans" && fault != "no-special-forms")
    return true;
  for (int tile = 0; tile < 34; ++tile) {
    if (count[tile] < 2) continue;
    std::vector<int> left(count, count + 40);
    left[tile] -= 2;
    if (melds(left)) return true;
    if (fault == "first-pair") break;
  }
  return false;
}

int main(int arguments, char** argument) {
  fault = arguments > 1 ? argument[1] : "";
  if (fault == "mps-order") suits = "mpsc";
  if (fault == "freopen" && !std::freopen("no-such-input.txt", "r", stdin)) return 0;
  int cases = 0;
  if (std::scanf("%d", &cases) != 1) return 1;
  for (int number = 0; number < cases; ++number) {
    std::fill_n(count, fault == "stale-honours" ? 27 : 34, 0);
    for (int i = 0; i < 13; ++i) {
      char rank, suit;
      if (std::scanf(" %c%c", &rank, &suit) != 2) return 1;
      ++count[9 * std::string(suits).find(suit) + rank - '1'];
    }
    std::string waits;
    for (int tile = 0; tile < 34; ++tile) {
      if (count[tile] >= 4 && fault != "fifth-copy") continue;
      ++count[tile];
      if (wins()) waits += {' ', char('1' + tile % 9), suits[tile / 9]};
      --count[tile];
    }
    if (fault == "five-waits-at-most") waits.resize(std::min<std::size_t>(waits.size(), 15));
    if (fault == "crash" && waits.size() > 12) std::abort();
    for (volatile bool forever = fault == "hang" && count[33] == 3; forever;) {
    }
    if (fault == "debug") std::printf("solving case %d\n", number);
    const char* end = fault == "crlf" ? "  \r\n" : "\n";
    if (waits.empty())
      std::printf("Nooten%s", end);
    else
      std::printf("%d%s%s", int(waits.size() / 3), waits.c_str(), end);
  }
}
