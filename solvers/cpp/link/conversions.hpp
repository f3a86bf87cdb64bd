// Boards, rules, cells and moves, between Python and the solvers.
#pragma once

#include <string_view>

#include "common/python.hpp"
#include "link/links.hpp"
#include "link/rules.hpp"

namespace meldpath {

using Pair = std::pair<int, int>;

inline Board view(const nb::bytes& cells, int rows, int columns) {
  require(is_allowed_shape(rows, columns) && cells.size() == sizeof(std::int32_t) * rows * columns);
  return {static_cast<const std::int32_t*>(cells.data()), rows, columns};
}

inline std::optional<Gravity> to_gravity(nb::handle value) {
  if (value.is(Py_False)) return std::nullopt;
  const auto name = nb::cast<std::string_view>(value);
  if (name == "down") return Gravity{kColumn, Gravity::kEnd, Gravity::kEnd};
  if (name == "up") return Gravity{kColumn, Gravity::kStart, Gravity::kStart};
  if (name == "left") return Gravity{kRow, Gravity::kStart, Gravity::kStart};
  if (name == "right") return Gravity{kRow, Gravity::kEnd, Gravity::kEnd};
  if (name == "to-middle-row") return Gravity{kColumn, Gravity::kEnd, Gravity::kStart};
  if (name == "from-middle-row") return Gravity{kColumn, Gravity::kStart, Gravity::kEnd};
  if (name == "to-middle-column") return Gravity{kRow, Gravity::kEnd, Gravity::kStart};
  require(name == "from-middle-column");
  return Gravity{kRow, Gravity::kStart, Gravity::kEnd};
}

// From a lianliankan.Rules. This is the one place where the native code reads its fields.
inline BoardRules to_rules(nb::handle rules) {
  // Made once and never freed: making them would take as long as a search.
  static const nb::handle max_turns = PyUnicode_InternFromString("max_turns");
  static const nb::handle outside = PyUnicode_InternFromString("outside");
  static const nb::handle gravity = PyUnicode_InternFromString("gravity");
  const auto turns = nb::cast<std::optional<int>>(nb::getattr(rules, max_turns));
  return {turns.value_or(BoardRules::kAnyTurns), nb::cast<bool>(nb::getattr(rules, outside)),
          to_gravity(nb::getattr(rules, gravity))};
}

inline std::optional<Cell> cell_on(const Board& board, std::int64_t row, std::int64_t column) {
  if (row < 0 || row >= board.rows || column < 0 || column >= board.columns) return std::nullopt;
  return Cell{int(row) + kMargin, int(column) + kMargin};
}

inline Pair to_pair(Cell cell) { return {cell.row - kMargin, cell.column - kMargin}; }

inline std::vector<std::pair<Pair, Pair>> to_pairs(const std::vector<Move>& moves) {
  std::vector<std::pair<Pair, Pair>> pairs;
  pairs.reserve(moves.size());
  for (const auto& [a, b] : moves) pairs.push_back({to_pair(a), to_pair(b)});
  return pairs;
}

}  // namespace meldpath
