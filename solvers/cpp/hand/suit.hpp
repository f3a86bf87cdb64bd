// How far the tiles of one suit are from each possible share of a winning hand.
//
// A dynamic programme over the ranks, whose state is the number of chows begun one and two ranks
// back. About 1,000 vector operations a suit. It fills the tables, and answers directly for hands
// whose called melds leave fewer than four copies of a tile.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace meldpath {

// Entry 2 * melds + pairs: the fewest tiles to draw to hold that many melds (0-4) and pairs (0-1).
using Distances = std::array<std::uint8_t, 10>;

constexpr std::uint8_t kFar = 100;

inline Distances suit_distances(const std::uint8_t* held, const std::uint8_t* limit, bool honours) {
  // Entries sit behind padding, so that adding groups is a read at an offset.
  constexpr int kPad = 8, kLanes = 16;
  using Row = std::array<std::uint8_t, kPad + kLanes>;
  Row far;
  far.fill(kFar);
  // Three equal chows use the same tiles as three pungs, so two are enough.
  using States = std::array<std::array<Row, 3>, 3>;
  const States none = {{{far, far, far}, {far, far, far}, {far, far, far}}};

  States best = none;
  best[0][0][kPad] = 0;
  for (int rank = 0; rank < (honours ? 7 : 9); ++rank) {
    States next = none;
    const int most_chows = honours || rank > 6 ? 0 : 2;
    for (int older = 0; older < 3; ++older)
      for (int newer = 0; newer < 3; ++newer)
        for (int chows = 0; chows <= most_chows; ++chows)
          for (const int copies : {0, 2, 3}) {  // Nothing, the pair or a pung.
            const int used = older + newer + chows + copies;
            if (used > limit[rank]) break;
            const int drawn = std::max(0, used - held[rank]);
            const int added = 2 * (chows + (copies == 3)) + (copies == 2);
            const std::uint8_t* from = &best[older][newer][kPad - added];
            std::uint8_t* to = &next[newer][chows][kPad];
            for (int i = 0; i < kLanes; ++i) {
              const bool second_pair = copies == 2 && i % 2 == 0;
              to[i] = std::min(to[i], std::uint8_t(second_pair ? kFar : from[i] + drawn));
            }
          }
    best = next;
  }
  Distances result;
  std::copy_n(&best[0][0][kPad], result.size(), result.begin());
  return result;
}

// The distances of two suits together: the best way to share the groups between them.
inline Distances merge(const Distances& a, const Distances& b) {
  Distances both;
  both.fill(kFar);
  for (int i = 0; i < 10; ++i)
    for (int j = 0; i + j < 10; ++j)
      if (!(i & j & 1)) both[i + j] = std::min(both[i + j], std::uint8_t(a[i] + b[j]));
  return both;
}

}  // namespace meldpath
