// Everything that a tile reaches with any number of turns, by breadth-first search on runs.
//
// A *run* is a whole stretch of empty cells in one line. Layer 0 is the two runs through the start,
// and layer k + 1 the new runs that cross layer k. Linear in the cells reached.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "common/watch.hpp"
#include "link/lines.hpp"

namespace meldpath {

struct Run {
  Axis axis;
  int line;
  Span span;

  Cell at(int place) const { return Cell::on(axis, line, place); }
  bool touches(Cell cell) const {
    const int place = cell.place(axis);
    return cell.line(axis) == line && span.first - 1 <= place && place <= span.last + 1;
  }
};

class Flood {
 public:
  explicit Flood(const Blocked& blocked) : seen_(blocked[kRow].count(), blocked[kColumn].count()) {}

  // Calls visit(first run, end of runs) on each layer until it returns true.
  template <class Visit>
  bool any_layer(const Blocked& blocked, Cell start, int max_turns, Watch& watch, Visit visit) {
    for (const Run& run : runs_) seen_[run.axis].flip(run.line, run.span);
    runs_.clear();
    add(blocked, kRow, start);
    add(blocked, kColumn, start);
    std::size_t begin = 0;
    for (int turns = 0; begin < runs_.size(); ++turns) {
      const std::size_t end = runs_.size();
      watch.spend(1);
      if (visit(runs_.data() + begin, runs_.data() + end)) return true;
      if (turns == max_turns) break;
      for (std::size_t i = begin; i < end; ++i) {
        const Run run = runs_[i];
        const Axis across = other(run.axis);
        for (int place = run.span.first; place <= run.span.last; ++place)
          if (!seen_[across].test(place, run.line)) add(blocked, across, run.at(place));
        watch.spend(run.span.last - run.span.first + 1);
      }
      begin = end;
    }
    return false;
  }

  bool links(const Blocked& blocked, Cell a, Cell b, int max_turns, Watch& watch) {
    return any_layer(blocked, a, max_turns, watch, [b](const Run* begin, const Run* end) {
      return std::any_of(begin, end, [b](const Run& run) { return run.touches(b); });
    });
  }

 private:
  void add(const Blocked& blocked, Axis axis, Cell cell) {
    runs_.push_back({axis, cell.line(axis), blocked.reach(axis, cell)});
    seen_[axis].flip(runs_.back().line, runs_.back().span);
  }

  Blocked seen_;
  std::vector<Run> runs_;
};

}  // namespace meldpath
