// Questions about a hand whose called melds may use up copies of a tile.
//
// `melded` holds the 34 counts of called tiles, or is null when none count. The tables assume four
// copies of everything, so with melds the shanten comes from the suit programme: microseconds.
#pragma once

#include <algorithm>

#include "hand.hpp"
#include "suit.hpp"

namespace meldpath {

inline Counts limits_beside(const std::uint8_t* melded) {
  Counts limits;
  for (int tile = 0; tile < kTileKinds; ++tile) limits[tile] = melded ? 4 - melded[tile] : 4;
  return limits;
}

inline Word waits(const std::uint8_t* counts, const std::uint8_t* melded, int rules) {
  Word found = Hand(counts).waits(rules);
  for (int tile = 0; melded && tile < kTileKinds; ++tile)
    if (counts[tile] + melded[tile] >= 4) found &= ~bit(tile);
  return found;
}

inline int shanten(const std::uint8_t* counts, const std::uint8_t* melded, int rules) {
  const Hand hand(counts);
  if (!melded) return hand.shanten(rules);
  const Counts limits = limits_beside(melded);
  Distances all = suit_distances(counts + 27, &limits[27], true);
  for (const int first : {0, 9, 18})
    all = merge(all, suit_distances(counts + first, &limits[first], false));
  return all[hand.size() / 3 * 2 + 1] - 1;
}

// Bit t is set when drawing tile t lowers the shanten of a hand of 3n+1 tiles.
inline Word useful_tiles(const std::uint8_t* counts, const std::uint8_t* melded, int rules) {
  const int before = shanten(counts, melded, rules);
  const Counts limits = limits_beside(melded);
  Counts drawn;
  std::copy_n(counts, kTileKinds, drawn.begin());
  Word found = 0;
  for (int tile = 0; tile < kTileKinds; ++tile) {
    if (++drawn[tile] <= limits[tile] && shanten(drawn.data(), melded, rules) < before)
      found |= bit(tile);
    --drawn[tile];
  }
  return found;
}

}  // namespace meldpath
