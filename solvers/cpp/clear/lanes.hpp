// A *lane* is an ordered list of cells, whose tiles slide towards its first cell.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "link/rules.hpp"

namespace meldpath {

struct Lane {
  Axis axis;
  int line;
  int first_place, step, length;

  Cell at(int i) const { return Cell::on(axis, line, first_place + i * step); }
};

// The lanes of a board, not yet cut at its walls.
inline std::vector<Lane> open_lanes(const Board& board, const Gravity& gravity) {
  const int lines = gravity.along == kRow ? board.rows : board.columns;
  const int length = gravity.along == kRow ? board.columns : board.rows;
  const int middle = gravity.first_half == gravity.second_half ? length : length / 2;

  std::vector<Lane> lanes;
  const auto add = [&](int line, int begin, int end, Gravity::Towards towards) {
    if (begin == end) return;
    if (towards == Gravity::kStart)
      lanes.push_back({gravity.along, kMargin + line, kMargin + begin, 1, end - begin});
    else
      lanes.push_back({gravity.along, kMargin + line, kMargin + end - 1, -1, end - begin});
  };
  for (int line = 0; line < lines; ++line) {
    add(line, 0, middle, gravity.first_half);
    add(line, middle, length, gravity.second_half);
  }
  return lanes;
}

// Slides each tile of a board as far as it can go. `cells` is the memory that `board` shows.
inline void settle(const Board& board, const Gravity& gravity, std::int32_t* cells) {
  for (const Lane& lane : open_lanes(board, gravity)) {
    int filled = 0;  // The first place that a tile could slide to.
    for (int i = 0; i < lane.length; ++i) {
      const auto kind = board.at(lane.at(i));
      if (kind < 0) filled = i + 1;
      if (kind <= 0) continue;
      std::swap(cells[board.index(lane.at(i))], cells[board.index(lane.at(filled))]);
      ++filled;
    }
  }
}

}  // namespace meldpath
