// The path with the fewest turns, then the fewest steps, for any number of turns.
//
// A dynamic programme over the layers of the flood. A path with the fewest turns uses each run in
// the layer where the flood first meets it. So the steps to a cell are the best over the run's
// crossings with the layer before: two sweeps a run.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>
#include <vector>

#include "link/flood.hpp"

namespace meldpath {

class Winding {
 public:
  explicit Winding(const Blocked& blocked)
      : blocked_(blocked),
        size_(std::size_t(blocked[kRow].count()) * blocked[kColumn].count()),
        // calloc, so that the part of a large board that is never reached costs no memory.
        labels_(static_cast<Label*>(std::calloc(2 * size_, sizeof(Label))), std::free) {
    if (!labels_) throw std::bad_alloc();
  }

  // Both ends and the corners between them, or nothing. Call it once.
  std::vector<Cell> path(Cell a, Cell b, int max_turns, Watch& watch) {
    for (const Axis axis : {kRow, kColumn}) label(axis, a) = {1, a.place(axis)};
    Label best{0, 0};
    Axis axis = kRow;
    Flood(blocked_).any_layer(blocked_, a, max_turns, watch, [&](const Run* begin, const Run* end) {
      // Enter every run before sweeping any, or a run could be entered from its own layer.
      std::for_each(begin, end, [&](const Run& run) { enter(run); });
      std::for_each(begin, end, [&](const Run& run) {
        sweep(run);
        if (!run.touches(b)) return;
        const Cell last = run.at(std::clamp(b.place(run.axis), run.span.first, run.span.last));
        if (improve(best, label(run.axis, last))) axis = run.axis;
      });
      return best.cells > 0;
    });
    if (!best.cells) return {};

    std::vector<Cell> corners{b, Cell::on(axis, b.line(axis), best.entry)};
    while (corners.back() != a) {
      axis = other(axis);
      const Cell corner = corners.back();
      corners.push_back(Cell::on(axis, corner.line(axis), label(axis, corner).entry));
    }
    std::reverse(corners.begin(), corners.end());
    return corners;
  }

 private:
  struct Label {
    int cells;  // On the best path to here; 0 while there is none.
    int entry;  // The place where that path turned into this run.
  };

  Label& label(Axis axis, Cell cell) {
    const std::size_t length = blocked_[other(axis)].count();
    return labels_.get()[axis * size_ + cell.line(axis) * length + cell.place(axis)];
  }

  static bool improve(Label& to, Label neighbour) {
    const bool as_short_already = to.cells && to.cells <= neighbour.cells + 1;
    if (!neighbour.cells || as_short_already) return false;
    to = {neighbour.cells + 1, neighbour.entry};
    return true;
  }

  void enter(const Run& run) {
    for (int place = run.span.first; place <= run.span.last; ++place) {
      const Label crossing = label(other(run.axis), run.at(place));
      if (crossing.cells) label(run.axis, run.at(place)) = {crossing.cells, place};
    }
  }

  void sweep(const Run& run) {
    Label* line = &label(run.axis, run.at(0));
    for (int at = run.span.first; at < run.span.last; ++at) improve(line[at + 1], line[at]);
    for (int at = run.span.last; at > run.span.first; --at) improve(line[at - 1], line[at]);
  }

  const Blocked& blocked_;
  std::size_t size_;
  std::unique_ptr<Label, void (*)(void*)> labels_;
};

}  // namespace meldpath
