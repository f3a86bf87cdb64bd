// Every way to read a hand of 3n+2 tiles as melds and a pair.
//
// Once the pair and the pungs are chosen, the chows are forced from the lowest tile up. So this
// tries each pair with each set of pungs: at most 7 x 16 passes over the tiles.
#pragma once

#include <utility>
#include <vector>

#include "hand/hand.hpp"

namespace meldpath {

struct Reading {
  int pair;
  std::vector<int> pungs, chows;  // A chow is named by its lowest tile.
};

inline bool take_chows(std::array<int, kTileKinds>& left, std::vector<int>& chows) {
  for (int tile = 0; tile < kTileKinds; ++tile) {
    const int n = left[tile];
    if (n == 0) continue;
    if (n < 0 || tile >= 27 || tile % 9 > 6) return false;
    left[tile + 1] -= n;
    left[tile + 2] -= n;
    chows.insert(chows.end(), n, tile);
  }
  return true;
}

inline std::vector<Reading> standard_readings(const std::uint8_t* counts) {
  std::vector<int> triples;
  for (int tile = 0; tile < kTileKinds; ++tile)
    if (counts[tile] >= 3) triples.push_back(tile);

  std::vector<Reading> found;
  for (int pair = 0; pair < kTileKinds; ++pair)
    for (Word chosen = 0; counts[pair] >= 2 && chosen < bit(int(triples.size())); ++chosen) {
      Reading reading{pair, {}, {}};
      std::array<int, kTileKinds> left;
      std::copy_n(counts, kTileKinds, left.begin());
      left[pair] -= 2;
      for (Word rest = chosen; rest; rest &= rest - 1) {
        reading.pungs.push_back(triples[lowest_bit(rest)]);
        left[reading.pungs.back()] -= 3;
      }
      if (take_chows(left, reading.chows)) found.push_back(std::move(reading));
    }
  return found;
}

}  // namespace meldpath
