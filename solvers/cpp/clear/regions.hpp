// Tiles leave in pairs, and neither a path nor a sliding tile crosses a wall. So each region that
// walls enclose needs an even count of each kind. A flood fill, linear in the cells.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "link/lines.hpp"
#include "link/rules.hpp"

namespace meldpath {

inline bool pair_off(std::vector<std::int32_t> kinds) {
  std::sort(kinds.begin(), kinds.end());
  for (std::size_t i = 0; i < kinds.size(); i += 2)
    if (i + 1 == kinds.size() || kinds[i] != kinds[i + 1]) return false;
  return true;
}

inline bool every_region_pairs_off(const Board& board, const BoardRules& rules) {
  // The walls alone, with the fence. A cell is blocked in turn when it is reached.
  std::vector<std::int32_t> walls(board.cells, board.cells + board.rows * board.columns);
  for (auto& kind : walls) kind = std::min(kind, 0);
  Blocked closed({walls.data(), board.rows, board.columns}, rules.outside);

  std::vector<Cell> frontier;
  const auto reach = [&](Cell cell) {
    if (closed[kRow].test(cell.row, cell.column)) return;
    closed.flip(cell);
    frontier.push_back(cell);
  };
  const auto kinds_in_region = [&](Cell start) {
    std::vector<std::int32_t> kinds;
    reach(start);
    while (!frontier.empty()) {
      const Cell cell = frontier.back();
      frontier.pop_back();
      if (board.holds(cell) && board.at(cell) > 0) kinds.push_back(board.at(cell));
      reach({cell.row - 1, cell.column});
      reach({cell.row + 1, cell.column});
      reach({cell.row, cell.column - 1});
      reach({cell.row, cell.column + 1});
    }
    return kinds;
  };

  for (int row = kMargin; row < kMargin + board.rows; ++row)
    for (int column = kMargin; column < kMargin + board.columns; ++column)
      if (board.at({row, column}) > 0 && !pair_off(kinds_in_region({row, column}))) return false;
  return true;
}

}  // namespace meldpath
