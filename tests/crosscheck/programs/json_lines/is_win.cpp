// Whether the counts are melds and a pair. Built with -DLAST_CHOW=5, it forgets the run 7-8-9.
#include <cstdio>
#include <cstdlib>
#include <cstring>

#ifndef LAST_CHOW
#define LAST_CHOW 6
#endif

int counts[36];

bool wins(int tile, bool needs_pair) {
  if (tile == 34) return !needs_pair;
  if (counts[tile] == 0) return wins(tile + 1, needs_pair);
  bool found = false;
  for (int same = needs_pair ? 2 : 3; same <= 3 && same <= counts[tile]; ++same) {
    counts[tile] -= same;
    found = found || wins(tile, needs_pair && same == 3);
    counts[tile] += same;
  }
  if (tile < 27 && tile % 9 <= LAST_CHOW && counts[tile + 1] && counts[tile + 2]) {
    for (int i = 0; i < 3; ++i) --counts[tile + i];
    found = found || wins(tile, needs_pair);
    for (int i = 0; i < 3; ++i) ++counts[tile + i];
  }
  return found;
}

int main() {
  for (char line[1000]; std::fgets(line, sizeof line, stdin);) {
    char* at = std::strchr(std::strstr(line, "\"counts\""), '[');
    for (int tile = 0; tile < 34; ++tile) counts[tile] = int(std::strtol(at + 1, &at, 10));
    std::printf("%d\n", wins(0, true));
  }
}
