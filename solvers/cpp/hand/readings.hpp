// Every way to build a blueprint so that it holds a hand's natural tiles. Jokers are the rest.
//
// Backtracking with a memo of dead ends. It walks the tiles upwards, and chooses the groups that
// begin at each. What can follow depends only on a few small numbers, and it remembers those that
// led nowhere. So the time goes with the number of readings, and a limit on them limits the time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_set>
#include <utility>
#include <vector>

#include "hand/rules.hpp"

namespace meldpath {

struct Reading {
  std::vector<int> sets, chows, pairs;  // A chow is named by its lowest tile.
};

class Readings {
 public:
  // Finds at most `most`.
  static std::vector<Reading> of(const Blueprint& plan, const Counts& natural, int jokers,
                                 std::size_t most) {
    Readings search(plan, natural, most);
    search.extend({0, 0, 0, plan.groups, plan.pairs != 0, jokers});
    return std::move(search.found_);
  }

 private:
  struct State {
    int tile;
    int owed, later;            // The copies of this tile and the next that chows have claimed.
    int groups, pairs, jokers;  // Still to be placed.

    // The jokers follow from the rest.
    Word key() const {
      Word key = 0;
      for (const int part : {tile, owed, later, groups, pairs}) key = key << 8 | Word(part);
      return key;
    }
  };

  Readings(const Blueprint& plan, const Counts& natural, std::size_t most)
      : plan_(plan), natural_(natural), most_(most) {}

  void extend(const State& state) {
    if (found_.size() >= most_) return;
    if (state.tile == kTileKinds) {
      if (state.groups == 0 && state.pairs == 0) found_.push_back(reading_);
      return;
    }
    if (dead_ends_.count(state.key())) return;
    const std::size_t before = found_.size();
    choose_groups(state);
    if (found_.size() == before) dead_ends_.insert(state.key());
  }

  void choose_groups(const State& state) {
    const int tile = state.tile;
    const int most_pairs = has(plan_.pairs, tile) ? state.pairs : 0;
    const int most_chows = has(plan_.chows, tile) ? state.groups : 0;
    const int available = natural_[tile] + state.jokers;
    for (int pairs = 0; pairs <= most_pairs; ++pairs) {
      const int most_sets = plan_.distinct && pairs ? 0 : plan_.most_sets(tile);
      for (int sets = 0; sets <= std::min(most_sets, state.groups); ++sets) {
        const int taken = plan_.fixed[tile] + state.owed + plan_.set_size * sets + 2 * pairs;
        if (taken > available) break;
        // Chows must take every natural copy that is left, and may take jokers too.
        const int fewest = std::max(0, natural_[tile] - taken);
        const int most = std::min({most_chows, state.groups - sets, available - taken});
        for (int chows = fewest; chows <= most; ++chows) {
          add(tile, sets, chows, pairs);
          extend({tile + 1, state.later + chows, chows, state.groups - sets - chows,
                  state.pairs - pairs, available - taken - chows});
          remove(sets, chows, pairs);
        }
      }
    }
  }

  void add(int tile, int sets, int chows, int pairs) {
    reading_.sets.insert(reading_.sets.end(), sets, tile);
    reading_.chows.insert(reading_.chows.end(), chows, tile);
    reading_.pairs.insert(reading_.pairs.end(), pairs, tile);
  }

  void remove(int sets, int chows, int pairs) {
    reading_.sets.resize(reading_.sets.size() - sets);
    reading_.chows.resize(reading_.chows.size() - chows);
    reading_.pairs.resize(reading_.pairs.size() - pairs);
  }

  const Blueprint& plan_;
  const Counts& natural_;
  std::size_t most_;
  Reading reading_;
  std::vector<Reading> found_;
  std::unordered_set<Word> dead_ends_;
};

}  // namespace meldpath
