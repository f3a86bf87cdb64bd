// Questions about a hand whose called melds may use up copies of a tile.
//
// The tables assume four copies of everything, so with melds the shanten comes from the suit
// programme, in microseconds.
#pragma once

#include <algorithm>

#include "hand/hand.hpp"
#include "hand/suit.hpp"

namespace meldpath {

struct OpenHand {
  const std::uint8_t* counts;
  const std::uint8_t* melded;  // The 34 counts of called tiles, or null when none count.
  int rules;
  Hand concealed;

  OpenHand(const std::uint8_t* counts, const std::uint8_t* called, int rules)
      : counts(counts),
        melded(rules & kCountMelded ? called : nullptr),
        rules(rules),
        concealed(counts) {}

  Word waits() const {
    Word found = concealed.waits(rules);
    for (int tile = 0; melded && tile < kTileKinds; ++tile)
      if (counts[tile] >= limit(tile)) found &= ~bit(tile);
    return found;
  }

  int shanten() const { return melded ? shanten_within_limits() : concealed.shanten(rules); }

  // Bit t is set when drawing tile t lowers the shanten of a hand of 3n+1 tiles.
  Word useful_tiles() const {
    const int before = shanten();
    Counts drawn;
    std::copy_n(counts, kTileKinds, drawn.begin());
    Word found = 0;
    for (int tile = 0; tile < kTileKinds; ++tile) {
      if (++drawn[tile] <= limit(tile) && OpenHand(drawn.data(), melded, rules).shanten() < before)
        found |= bit(tile);
      --drawn[tile];
    }
    return found;
  }

 private:
  int limit(int tile) const { return melded ? std::max(0, 4 - melded[tile]) : 4; }

  int shanten_within_limits() const {
    Counts limits;
    for (int tile = 0; tile < kTileKinds; ++tile) limits[tile] = std::uint8_t(limit(tile));
    Distances all = suit_distances(counts + 27, &limits[27], true);
    for (const int first : {0, 9, 18})
      all = merge(all, suit_distances(counts + first, &limits[first], false));
    return all[concealed.size() / 3 * 2 + 1] - 1;
  }
};

}  // namespace meldpath
