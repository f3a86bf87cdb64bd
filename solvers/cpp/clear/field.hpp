// Boards that change as tiles leave. Both offer flip(cell) and links(a, b), where `a` holds a tile
// and `b` may or may not.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "link/links.hpp"
#include "link/rules.hpp"

namespace meldpath {

// The usual game: two turns, and each line fits in one word.
class SmallField {
 public:
  static constexpr int kSide = 64;  // With the margins.

  static bool suits(const Board& board, const BoardRules& rules) {
    return rules.max_turns == 2 && std::max(board.rows, board.columns) + 2 * kMargin <= kSide;
  }

  SmallField(const Board& board, const BoardRules& rules) {
    const Blocked blocked(board, rules.outside);
    for (const Axis axis : {kRow, kColumn})
      for (int line = 0; line < blocked[axis].count(); ++line)
        lines_[axis][line] = *blocked[axis][line];
  }

  void flip(Cell cell) {
    lines_[kRow][cell.row] ^= bit(cell.column);
    lines_[kColumn][cell.column] ^= bit(cell.row);
  }

  bool links(Cell a, Cell b) const { return bridged(kRow, a, b) || bridged(kColumn, a, b); }

  // Whether all four neighbours of a cell of the board are blocked.
  bool encloses(Cell cell) const {
    const Word beside = lines_[kRow][cell.row] >> (cell.column - 1);
    const Word above_and_below = lines_[kColumn][cell.column] >> (cell.row - 1);
    return (beside & above_and_below & 0b101) == 0b101;
  }

  // The places of the nearest blocked cells, before and after a cell in its line.
  Span stops(Axis axis, Cell cell) const {
    const Word line = lines_[axis][cell.line(axis)];
    const int place = cell.place(axis);
    return {highest_bit(line & bits_below(place)), lowest_bit(line & bits_above(place))};
  }

 private:
  // The places between the two stops, as bits.
  Word reach(Axis axis, Cell cell) const {
    const Word line = lines_[axis][cell.line(axis)];
    const int stop_before = highest_bit(line & bits_below(cell.place(axis)));
    const Word blocked_after = line & bits_above(cell.place(axis));
    const Word below_stop_after = (blocked_after - 1) & ~blocked_after;
    return bits_above(stop_before) & below_stop_after;
  }

  // Whether a clear bridge joins a leg from `a` to a parallel leg from `b`; see link/bridges.hpp.
  bool bridged(Axis legs, Cell a, Cell b) const {
    Word places = reach(legs, a) & reach(legs, b);
    if (!places || a.line(legs) == b.line(legs)) return false;
    const int low = std::min(a.line(legs), b.line(legs));
    const int high = std::max(a.line(legs), b.line(legs));
    const Word between = bits_above(low) & bits_below(high);
    for (; places; places &= places - 1)
      if (!(lines_[other(legs)][lowest_bit(places)] & between)) return true;
    return false;
  }

  Word lines_[2][kSide] = {};
};

// Any size and any number of turns.
class AnyField {
 public:
  AnyField(const Board& board, const BoardRules& rules, Watch& watch)
      : blocked_(board, rules.outside),
        flood_(blocked_),
        max_turns_(rules.max_turns),
        watch_(watch) {}

  void flip(Cell cell) { blocked_.flip(cell); }
  bool links(Cell a, Cell b) { return flood_.links(blocked_, a, b, max_turns_, watch_); }
  bool encloses(Cell cell) const { return blocked_.encloses(cell); }

 private:
  Blocked blocked_;
  Flood flood_;
  int max_turns_;
  Watch& watch_;
};

// Calls use(field) with the field that suits a board and its rules.
template <class Use>
auto with_field(const Board& board, const BoardRules& rules, Watch& watch, Use use) {
  if (SmallField::suits(board, rules)) return use(SmallField(board, rules));
  return use(AnyField(board, rules, watch));
}

using TilePair = std::pair<int, int>;

}  // namespace meldpath
