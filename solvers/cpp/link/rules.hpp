// The rules of a board game, as in core/board_rules.py.
#pragma once

#include <optional>

#include "link/lines.hpp"

namespace meldpath {

// Each row, or each column, is cut after half of its cells. Both halves of a line slide towards
// its start or its end; if they slide the same way, the cut has no effect.
struct Gravity {
  enum Towards { kStart, kEnd };
  Axis along;
  Towards first_half, second_half;
};

struct BoardRules {
  static constexpr int kAnyTurns = 4 * kMostCells;

  int max_turns;
  bool outside;
  std::optional<Gravity> gravity;
};

}  // namespace meldpath
