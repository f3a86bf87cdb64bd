// Boards that change as tiles leave. Both offer flip(cell) and links(a, b), where `a` holds a tile
// and `b` may or may not.
#pragma once

#include <algorithm>

#include "link/flood.hpp"

namespace meldpath {

// The usual game: two turns, and each line fits in one word.
class SmallField {
 public:
  static bool suits(const Board& board, int max_turns) {
    return max_turns == 2 && std::max(board.rows, board.columns) + 2 * kMargin <= 64;
  }

  SmallField(const Board& board, bool outside) {
    const Blocked blocked(board, outside);
    for (const Axis axis : {kRow, kColumn})
      for (int line = 0; line < blocked[axis].count(); ++line)
        lines_[axis][line] = *blocked[axis][line];
  }

  void flip(Cell cell) {
    lines_[kRow][cell.row] ^= bit(cell.column);
    lines_[kColumn][cell.column] ^= bit(cell.row);
  }

  bool links(Cell a, Cell b) const { return bridged(kRow, a, b) || bridged(kColumn, a, b); }

 private:
  Word reach(Axis axis, Cell cell) const {
    const Word line = lines_[axis][cell.line(axis)];
    const Word after = line & bits_above(cell.place(axis));
    return (after - 1) & ~after & bits_above(highest_bit(line & bits_below(cell.place(axis))));
  }

  bool bridged(Axis legs, Cell a, Cell b) const {
    Word places = reach(legs, a) & reach(legs, b);
    if (!places || a.line(legs) == b.line(legs)) return false;
    const int low = std::min(a.line(legs), b.line(legs)), high = a.line(legs) + b.line(legs) - low;
    const Word between = bits_above(low) & bits_below(high);
    for (; places; places &= places - 1)
      if (!(lines_[other(legs)][lowest_bit(places)] & between)) return true;
    return false;
  }

  Word lines_[2][64] = {};
};

// Any size and any number of turns.
class AnyField {
 public:
  AnyField(const Board& board, bool outside, int max_turns, Watch& watch)
      : blocked_(board, outside), flood_(blocked_), max_turns_(max_turns), watch_(watch) {}

  void flip(Cell cell) { blocked_.flip(cell); }
  bool links(Cell a, Cell b) { return flood_.links(blocked_, a, b, max_turns_, watch_); }

 private:
  Blocked blocked_;
  Flood flood_;
  int max_turns_;
  Watch& watch_;
};

// The tiles of a board, numbered so that each kind is a range.
struct Tiles {
  std::vector<Cell> cell;
  std::vector<int> kind;
  std::vector<int> first{0};  // Kind k is the tiles from first[k] up to first[k + 1].

  explicit Tiles(const std::vector<std::vector<Cell>>& kinds) {
    for (const auto& cells : kinds) {
      cell.insert(cell.end(), cells.begin(), cells.end());
      kind.resize(cell.size(), int(first.size()) - 1);
      first.push_back(size());
    }
  }
  int size() const { return int(cell.size()); }
  int kinds() const { return int(first.size()) - 1; }
};

}  // namespace meldpath
