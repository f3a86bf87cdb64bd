// The rules of a hand. solvers/native/hand_rules.py makes them from a mahjong.Rules.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "hand/hand.hpp"
#include "hand/tiles.hpp"

namespace meldpath {

// One way to win: the fixed tiles, so many more groups, and a pair if `pairs` has any tile. Each
// of those groups is a set of equal tiles or a chow. solvers/blueprints.py describes the forms so.
struct Blueprint {
  int groups = 0;
  int set_size = 3;
  Word sets = 0, chows = 0, pairs = 0;  // Where each may be. A chow is at its lowest tile.
  bool distinct = false;                // The sets and the pair are all of different tiles.
  bool tabled = false;                  // The tables of hand.hpp know this form too.
  Counts fixed{};

  int most_sets(int tile) const {
    if (!has(sets, tile)) return 0;
    return distinct ? 1 : groups;
  }
};

struct HandRules {
  static constexpr std::uint8_t kNoLimit = 255;

  std::vector<std::vector<Blueprint>> blueprints;  // By n, for hands of 3n+2 concealed tiles.
  TabledForms forms;
  Word kinds, wild;
  bool count_melded, fifth_copy;
  bool knitted;  // The forms that are not tabled are just those of knitted.hpp.

  Counts copies{};  // The most that a hand may hold of each tile.
  bool all_forms_tabled = true;
  bool whole_set;  // Four of every tile, and no form or size that the tables cannot help with.
  bool usual;      // The tables answer any concealed hand by themselves.

  HandRules(std::vector<std::vector<Blueprint>> blueprints, TabledForms forms, Word kinds,
            Word wild, bool count_melded, bool fifth_copy, bool knitted)
      : blueprints(std::move(blueprints)),
        forms(forms),
        kinds(kinds & kEveryTile),
        wild(wild & kEveryTile),
        count_melded(count_melded),
        fifth_copy(fifth_copy),
        knitted(knitted) {
    for (int tile = 0; tile < kTileKinds; ++tile)
      if (has(kinds, tile)) copies[tile] = fifth_copy ? kNoLimit : std::uint8_t(kCopies);
    for (const auto& plans : this->blueprints)
      for (const Blueprint& plan : plans) all_forms_tabled &= plan.tabled;
    whole_set = (all_forms_tabled || knitted) && kinds == kEveryTile && !fifth_copy &&
                most_tiles() <= LongHand::kMostTiles;
    usual = whole_set && all_forms_tabled && !wild && most_tiles() == Hand::kMostTiles;
  }

  int most_tiles() const { return 3 * int(blueprints.size()) - 1; }
};

}  // namespace meldpath
