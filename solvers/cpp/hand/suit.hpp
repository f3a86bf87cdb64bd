// How far the tiles of one suit are from each possible share of a winning hand.
//
// A dynamic programme over the ranks, whose state is the number of chows begun one and two ranks
// back. About 400 vector operations a suit, for up to five melds. It fills the tables, and stands
// in for them in a suit where called melds have taken copies that matter.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "hand/cost_rows.hpp"

namespace meldpath {

constexpr int kMostMelds = 5;

constexpr int entry(int melds, int pairs) { return 2 * melds + pairs; }
constexpr int kEntries = entry(kMostMelds, 1) + 1;

// At each entry, the fewest tiles to draw to hold that many melds and pairs (0-1).
using Distances = std::array<std::uint8_t, kEntries>;

constexpr std::uint8_t kFar = 100;

inline Distances suit_distances(const std::uint8_t* held, const std::uint8_t* limit, bool honours) {
  // A row is by the number of melds. It sits behind padding, so that adding melds is a read at an
  // offset. Three equal chows use the same tiles as three pungs, so two are enough.
  static constexpr std::size_t kWidth = 16;
  using Row = std::array<std::uint8_t, 2 * kWidth>;
  Row layers[2][3][3][2];  // By the rank's parity, the older chows, the newer chows and the pair.
  std::memset(layers, kFar, sizeof layers);
  layers[0][0][0][0][kWidth] = 0;

  const int ranks = honours ? 7 : 9;
  const auto most_chows = [honours](int rank) { return honours || rank < 0 || rank > 6 ? 0 : 2; };
  for (int rank = 0; rank < ranks; ++rank)
    for (int newer = 0; newer <= most_chows(rank - 1); ++newer)
      for (int chows = 0; chows <= most_chows(rank); ++chows) {
        Costs<kWidth> without, with;
        without.fill(kFar);
        with.fill(kFar);
        for (int older = 0; older <= most_chows(rank - 2); ++older) {
          const Row* from = layers[rank % 2][older][newer];
          const auto extend = [&](Costs<kWidth>& best, const Row& row, int pungs, int pairs) {
            const int used = older + newer + chows + 3 * pungs + 2 * pairs;
            if (used <= limit[rank])
              improve(best, &row[kWidth - chows - pungs], std::max(0, used - held[rank]));
          };
          for (const int pungs : {0, 1, 2}) {  // Two hold a quad, where the limit allows them.
            extend(without, from[0], pungs, 0);
            extend(with, from[1], pungs, 0);
            extend(with, from[0], pungs, 1);
          }
        }
        Row* to = layers[(rank + 1) % 2][newer][chows];
        std::memcpy(&to[0][kWidth], without.data(), kWidth);
        std::memcpy(&to[1][kWidth], with.data(), kWidth);
      }

  Distances result;
  for (int melds = 0; melds <= kMostMelds; ++melds)
    for (const int pairs : {0, 1})
      result[entry(melds, pairs)] = layers[ranks % 2][0][0][pairs][kWidth + melds];
  return result;
}

// The distances of two suits together, by min-plus convolution: the best way to share the groups.
inline Distances merge(const Distances& a, const Distances& b) {
  Distances both;
  both.fill(kFar);
  for (int i = 0; i < kEntries; ++i)
    for (int j = 0; i + j < kEntries; ++j) {
      const bool two_pairs = i % 2 == 1 && j % 2 == 1;
      if (!two_pairs) both[i + j] = std::min(both[i + j], std::uint8_t(a[i] + b[j]));
    }
  return both;
}

}  // namespace meldpath
