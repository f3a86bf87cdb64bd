// A solver for hdu4431. It is right, unless its argument names faults, joined by "+".
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

const char* fault;
int count[40];
const char* suits = "mspc";

bool has(const char* name) { return fault[0] && std::strstr(fault, name); }

bool starts_run(int tile) {
  if (has("runs-across-suits")) return tile < 25;
  if (has("honour-runs") && tile >= 27) return tile < 32;
  return tile < 27 && tile % 9 < (has("no-789") ? 6 : 7);
}

bool melds(std::vector<int> left) {
  if (has("greedy-pungs"))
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
    pairs += count[tile] == 2 ? 1 : count[tile] == 4 && has("quad-pairs") ? 2 : 0;
    if (tile >= 27 || tile % 9 % 8 == 0) orphans += count[tile] > 0, orphan_tiles += count[tile];
  }
  if (pairs == 7 && !has("no-seven-pairs") && !has("no-special-forms")) return true;
  if (orphans == 13 && orphan_tiles == 14 && !has("no-orphans") && !has("no-special-forms"))
    return true;
  for (int tile = 0; tile < 34; ++tile) {
    if (count[tile] < 2) continue;
    std::vector<int> left(count, count + 40);
    left[tile] -= 2;
    if (melds(left)) return true;
    if (has("first-pair")) break;
  }
  return false;
}

int main(int arguments, char** argument) {
  fault = arguments > 1 ? argument[1] : "";
  if (has("mps-order")) suits = "mpsc";
  if (has("freopen") && !std::freopen("no-such-input.txt", "r", stdin)) return 0;
  int cases = 0;
  if (std::scanf("%d", &cases) != 1) return 1;
  for (int number = 0; number < cases; ++number) {
    std::fill_n(count, has("stale-honours") ? 27 : 34, 0);
    for (int i = 0; i < 13; ++i) {
      char rank, suit;
      if (std::scanf(" %c%c", &rank, &suit) != 2) return 1;
      ++count[9 * std::string(suits).find(suit) + rank - '1'];
    }
    std::string waits;
    for (int tile = 0; tile < 34; ++tile) {
      if (count[tile] >= 4 && !has("fifth-copy")) continue;
      ++count[tile];
      if (wins()) waits += {' ', char('1' + tile % 9), suits[tile / 9]};
      --count[tile];
    }
    if (has("five-waits-at-most")) waits.resize(std::min<std::size_t>(waits.size(), 15));
    if (has("crash") && waits.size() > 12) std::abort();
    for (volatile bool forever = has("hang") && count[33] == 3; forever;) {
    }
    if (has("debug")) std::printf("solving case %d\n", number);
    const char* end = has("crlf") ? "  \r\n" : "\n";
    if (waits.empty())
      std::printf("Nooten%s", end);
    else
      std::printf("%d%s%s", int(waits.size() / 3), waits.c_str(), end);
  }
}
