// Every way to split concealed tiles into melds and a pair, by backtracking on the lowest tile.
//
// Chows must begin with whatever copies of that tile a pung and the pair leave, so there are at
// most three choices, and 14 tiles have at most four splits.
#pragma once

#include "score/win.hpp"

namespace meldpath::scoring {

struct Split {
  Few<Meld, kMelds> melds;  // By their lowest tile, and a pung before a chow.
  int pair = -1;

  // Sorts splits of the same tiles as `decompositions` does.
  int order() const {
    int order = 0;
    for (const Meld meld : melds) order = (order * kTileKinds + meld.tile) * 2 + meld.kind;
    return order;
  }
};

// `left` has 3n+2 tiles and at most four of a kind, and those kinds are among `tiles`. It is as it
// was when this returns.
template <class Visit>
void for_each_split(Counts& left, Word tiles, const Split& begun, Visit& visit) {
  while (tiles && left[lowest_bit(tiles)] == 0) tiles &= tiles - 1;
  if (!tiles) return visit(begun);
  const std::uint8_t tile = std::uint8_t(lowest_bit(tiles));
  for (const int alike : {3, 2, 0}) {  // A pung, the pair, or neither.
    const int chows = left[tile] - alike;
    if (chows < 0 || (alike == 2 && begun.pair >= 0)) continue;
    if (chows > 0 && !(starts_chow(tile) && left[tile + 1] >= chows && left[tile + 2] >= chows))
      continue;
    Split split = begun;
    if (alike == 3) split.melds.push({Meld::kPung, tile, false});
    if (alike == 2) split.pair = tile;
    for (int chow = 0; chow < chows; ++chow) {
      split.melds.push({Meld::kChow, tile, false});
      --left[tile + 1];
      --left[tile + 2];
    }
    for_each_split(left, tiles & (tiles - 1), split, visit);
    for (int chow = 0; chow < chows; ++chow) {
      ++left[tile + 1];
      ++left[tile + 2];
    }
  }
}

}  // namespace meldpath::scoring
