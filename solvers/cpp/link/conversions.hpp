// Boards, cells and moves, between Python and the solvers.
#pragma once

#include "common/python.hpp"
#include "link/links.hpp"

namespace meldpath {

using Pair = std::pair<int, int>;

inline Board view(const nb::bytes& cells, int rows, int columns) {
  require(rows > 0 && columns > 0 && std::max(rows, columns) <= kLongestSide &&
          cells.size() == sizeof(std::int32_t) * rows * columns);
  return {static_cast<const std::int32_t*>(cells.data()), rows, columns};
}

inline std::optional<Cell> cell_on(const Board& board, std::int64_t row, std::int64_t column) {
  if (row < 0 || row >= board.rows || column < 0 || column >= board.columns) return std::nullopt;
  return Cell{int(row) + kMargin, int(column) + kMargin};
}

inline Pair to_pair(Cell cell) { return {cell.row - kMargin, cell.column - kMargin}; }

inline std::vector<std::pair<Pair, Pair>> to_pairs(const std::vector<Move>& moves) {
  std::vector<std::pair<Pair, Pair>> pairs;
  for (const auto& [a, b] : moves) pairs.push_back({to_pair(a), to_pair(b)});
  return pairs;
}

}  // namespace meldpath
