// How far the tiles of one suit are from each possible share of a winning hand. This fills the
// tables, and stands in for them in a suit where called melds have taken copies that matter.
#pragma once

#include "hand/nearest.hpp"
#include "hand/tables.hpp"

namespace meldpath {

using tables::Distances;

inline Distances suit_distances(const std::uint8_t* held, const std::uint8_t* limits, int suit) {
  using namespace tables;
  const Word chows = suit == kHonours ? 0 : bits_below(kRanks - 2);
  const Blueprint plan{Form::standard, kMostMelds, 3, kEveryTile, chows, kEveryTile};
  const auto costs = Nearest<16>(plan, held, limits, 0).after(ranks_of(suit));
  Distances distances;
  for (int melds = 0; melds <= kMostMelds; ++melds)
    for (const int pairs : {0, 1}) distances[entry(melds, pairs)] = costs[pairs][melds];
  return distances;
}

// The distances of two suits together, by min-plus convolution: the best way to share the groups.
inline Distances merge(const Distances& a, const Distances& b) {
  Distances both;
  both.fill(kUnreachable);
  for (int i = 0; i < tables::kEntries; ++i)
    for (int j = 0; i + j < tables::kEntries; ++j) {
      const bool two_pairs = i % 2 == 1 && j % 2 == 1;
      if (!two_pairs) both[i + j] = std::uint8_t(std::min<int>(both[i + j], a[i] + b[j]));
    }
  return both;
}

}  // namespace meldpath
