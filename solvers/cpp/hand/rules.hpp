// The rules of a hand. bindings.cpp makes them from a mahjong.Rules and its blueprints.
#pragma once

#include <utility>
#include <vector>

#include "hand/tables.hpp"

namespace meldpath {

// The tables know the first three, and `knitted` is either form of knitted.hpp. Any other is known
// by its blueprint alone.
enum class Form { standard, seven_pairs, thirteen_orphans, knitted, other };

// One way to win: the fixed tiles, so many more groups, and a pair if `pairs` has any tile. Each
// of those groups is a set of equal tiles or a chow. solvers/blueprints.py describes the forms so.
struct Blueprint {
  Form form;
  int groups, set_size;
  Word sets, chows, pairs;  // Where each may be. A chow is at its lowest tile.
  bool distinct = false;    // The sets and the pair are all of different tiles.
  Counts fixed{};

  bool tabled() const { return form < Form::knitted; }
  int most_sets(int tile) const {
    if (!has(sets, tile)) return 0;
    return distinct ? 1 : groups;
  }
};

// The special forms that the tables know, beside melds and a pair.
struct TabledForms {
  bool seven_pairs = false, quad_is_two_pairs = false, thirteen_orphans = false;
};

struct HandRules {
  static constexpr std::uint8_t kNoLimit = 255;

  std::vector<std::vector<Blueprint>> blueprints;  // By n, for hands of 3n+2 concealed tiles.
  Word kinds, wild;
  bool count_melded, fifth_copy;

  int most_tiles;
  Counts copies{};  // The most that a hand may hold of each tile.
  TabledForms forms;
  bool knitted = false, other_forms = false;
  bool whole_set;  // Four of every tile, and no form or size that the tables cannot help with.
  bool usual;      // The tables answer any concealed hand by themselves.

  HandRules(std::vector<std::vector<Blueprint>> blueprints, Word kinds, Word wild,
            bool count_melded, bool fifth_copy)
      : blueprints(std::move(blueprints)),
        kinds(kinds & kEveryTile),
        wild(wild & kEveryTile),
        count_melded(count_melded),
        fifth_copy(fifth_copy),
        most_tiles(3 * int(this->blueprints.size()) - 1) {
    for (int tile = 0; tile < kTileKinds; ++tile)
      if (has(kinds, tile)) copies[tile] = fifth_copy ? kNoLimit : std::uint8_t(kCopies);
    for (const auto& plans : this->blueprints)
      for (const Blueprint& plan : plans) {
        forms.seven_pairs |= plan.form == Form::seven_pairs;
        forms.quad_is_two_pairs |= plan.form == Form::seven_pairs && !plan.distinct;
        forms.thirteen_orphans |= plan.form == Form::thirteen_orphans;
        knitted |= plan.form == Form::knitted;
        other_forms |= plan.form == Form::other;
      }
    whole_set =
        kinds == kEveryTile && !fifth_copy && !other_forms && most_tiles <= tables::kMostTiles;
    usual = whole_set && !knitted && !wild;
  }
};

}  // namespace meldpath
