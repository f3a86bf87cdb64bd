// Floods from 64 sources at once, by breadth-first search on runs; see link/flood.hpp.
//
// Each run holds a word of the sources that have reached it, and hands on only those that are new.
// A run's number is the count of runs before it, which a table gives for every 64 places.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "link/flood.hpp"

namespace meldpath {

class Spread {
 public:
  explicit Spread(const Blocked& blocked) : blocked_(blocked) {
    int runs = 0;
    for (const Axis axis : {kRow, kColumn}) {
      const Lines& lines = blocked[axis];
      starts_[axis].resize(std::size_t(lines.count()) * lines.words());
      for (int line = 0; line < lines.count(); ++line)
        for (int word = 0; word < lines.words(); ++word) {
          const Word carried = word > 0 ? lines[line][word - 1] >> 63 : 0;
          const Word starts = ~lines[line][word] & (lines[line][word] << 1 | carried);
          starts_[axis][word * lines.count() + line] = {starts, runs};
          runs += count_bits(starts);
        }
    }
    states_.resize(runs);
  }

  // Lets the sources into the run through an empty cell, in the next layer.
  void enter(Axis axis, Cell cell, Word sources) {
    const int line = cell.line(axis), place = cell.place(axis);
    const auto [starts, before] = starts_[axis][(place >> 6) * blocked_[axis].count() + line];
    State& state = states_[before + count_bits(starts & ~bits_above(place & 63)) - 1];
    if (!(sources &= ~state.reached)) return;
    if (!state.reached) touched_.push_back(&state);
    if (!state.fresh) next_.push_back({{axis, line, blocked_.reach(axis, cell)}, &state, 0});
    state.reached |= sources;
    state.fresh |= sources;
  }

  // Calls meet(cell, sources) at both ends of each run that is reached. Says whether the flood had
  // turns to spare.
  template <class Meet>
  bool flood(int max_turns, Watch& watch, Meet meet) {
    for (int turns = 0; !next_.empty(); ++turns) {
      std::swap(layer_, next_);
      next_.clear();
      for (Front& front : layer_) front.sources = std::exchange(front.state->fresh, 0);
      for (const auto& [run, state, sources] : layer_) {
        meet(run.at(run.span.first - 1), sources);
        meet(run.at(run.span.last + 1), sources);
        for (int place = run.span.first; turns < max_turns && place <= run.span.last; ++place)
          enter(other(run.axis), run.at(place), sources);
        watch.spend(run.span.last - run.span.first + 1);
      }
      if (turns == max_turns) return false;
    }
    return true;
  }

  void forget() {
    for (State* state : touched_) state->reached = 0;
    touched_.clear();
  }

 private:
  struct State {
    Word reached = 0, fresh = 0;  // The fresh sources have yet to be handed on.
  };
  struct Front {
    Run run;
    State* state;
    Word sources;
  };

  const Blocked& blocked_;
  std::vector<std::pair<Word, int>> starts_[2];  // Where runs start, and how many came before.
  std::vector<State> states_;
  std::vector<State*> touched_;
  std::vector<Front> layer_, next_;
};

}  // namespace meldpath
