// The blocked cells of a board, as one bitset for each row and one for each column.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <tuple>
#include <utility>
#include <vector>

#include "common/bits.hpp"

namespace meldpath {

// The same as in core/limits.py.
constexpr std::int64_t kMostCells = 25'000'000, kLongestSide = 1'000'000;

inline bool is_allowed_shape(std::int64_t rows, std::int64_t columns) {
  return std::min(rows, columns) > 0 && std::max(rows, columns) <= kLongestSide &&
         rows * columns <= kMostCells;
}

enum Axis { kRow, kColumn };
inline Axis other(Axis axis) { return Axis(1 - axis); }

// Cells are shifted by kMargin: past the board lies the outside ring, and past that a fence that
// is always blocked, so that no scan needs a bounds check.
constexpr int kMargin = 2;

struct Cell {
  int row, column;
  int line(Axis axis) const { return axis == kRow ? row : column; }
  int place(Axis axis) const { return axis == kRow ? column : row; }
  static Cell on(Axis axis, int line, int place) {
    return axis == kRow ? Cell{line, place} : Cell{place, line};
  }
  bool operator==(Cell cell) const { return row == cell.row && column == cell.column; }
  bool operator!=(Cell cell) const { return !(*this == cell); }
  // In reading order.
  bool operator<(Cell cell) const {
    return std::tie(row, column) < std::tie(cell.row, cell.column);
  }
};

using Move = std::pair<Cell, Cell>;

inline int steps_apart(Cell a, Cell b) {
  return std::abs(a.row - b.row) + std::abs(a.column - b.column);
}

// A board in someone else's memory, row by row: 0 is empty, -1 a wall, and above 0 a kind of tile.
struct Board {
  const std::int32_t* cells;
  int rows, columns;

  bool holds(Cell cell) const {
    return unsigned(cell.row - kMargin) < unsigned(rows) &&
           unsigned(cell.column - kMargin) < unsigned(columns);
  }
  std::size_t index(Cell cell) const {
    return std::size_t(cell.row - kMargin) * columns + (cell.column - kMargin);
  }
  std::int32_t at(Cell cell) const { return cells[index(cell)]; }
  std::int32_t kind_at(Cell cell) const { return holds(cell) ? at(cell) : 0; }
};

struct Span {
  int first, last;
};

class Lines {
 public:
  Lines(int count, int length)
      : count_(count), words_((length + 63) / 64), bits_(std::size_t(count) * words_) {}

  int count() const { return count_; }
  int words() const { return words_; }
  Word* operator[](int line) { return &bits_[std::size_t(line) * words_]; }
  const Word* operator[](int line) const { return &bits_[std::size_t(line) * words_]; }

  bool test(int line, int place) const { return (*this)[line][place >> 6] & bit(place & 63); }
  void flip(int line, int place) { (*this)[line][place >> 6] ^= bit(place & 63); }
  void flip(int line, Span span) {
    for (int word = span.first >> 6; word <= span.last >> 6; ++word)
      (*this)[line][word] ^= part(span, word);
  }

  // `place` and the clear places on both sides of it. O(length / 64).
  Span reach(int line, int place) const {
    const Word* words = (*this)[line];
    int low = place >> 6, high = low;
    Word before = words[low] & bits_below(place & 63);
    Word after = words[high] & bits_above(place & 63);
    while (!before) before = words[--low];
    while (!after) after = words[++high];
    return {64 * low + highest_bit(before) + 1, 64 * high + lowest_bit(after) - 1};
  }

  // The bits of a span that fall in one of the words that it meets.
  static Word part(Span span, int word) {
    const Word before = word == span.first >> 6 ? bits_below(span.first & 63) : 0;
    const Word after = word == span.last >> 6 ? bits_above(span.last & 63) : 0;
    return ~(before | after);
  }

 private:
  int count_, words_;
  std::vector<Word> bits_;
};

class Blocked {
 public:
  // No cell is set, not even the fence.
  Blocked(int height, int width) : lines_{{height, width}, {width, height}} {}

  Blocked(const Board& board, bool outside)
      : Blocked(board.rows + 2 * kMargin, board.columns + 2 * kMargin) {
    Lines &rows = lines_[kRow], &columns = lines_[kColumn];
    const int fence = outside ? kMargin - 1 : kMargin;
    const int height = rows.count(), width = columns.count();
    for (int row = 0; row < height; ++row) {
      if (row < fence || row >= height - fence) {
        rows.flip(row, Span{0, width - 1});
      } else {
        rows.flip(row, Span{0, fence - 1});
        rows.flip(row, Span{width - fence, width - 1});
      }
    }
    for (int row = 0; row < board.rows; ++row)
      mark(board.cells + std::size_t(row) * board.columns, board.columns, rows[row + kMargin]);
    // The columns are the rows mirrored, a block of 64 x 64 at a time.
    for (int top = 0; top < height; top += 64)
      for (int left = 0; left < width; left += 64) {
        Word block[64] = {};
        for (int i = 0; i < 64 && top + i < height; ++i) block[i] = rows[top + i][left >> 6];
        if (std::max(height, width) <= 32)
          transpose<32>(block);
        else
          transpose<64>(block);
        for (int i = 0; i < 64 && left + i < width; ++i) columns[left + i][top >> 6] = block[i];
      }
  }

  Lines& operator[](Axis axis) { return lines_[axis]; }
  const Lines& operator[](Axis axis) const { return lines_[axis]; }

  Span reach(Axis axis, Cell cell) const {
    return lines_[axis].reach(cell.line(axis), cell.place(axis));
  }
  // Whether all four neighbours of a cell of the board are blocked.
  bool encloses(Cell cell) const {
    const Lines& rows = lines_[kRow];
    return rows.test(cell.row, cell.column - 1) && rows.test(cell.row, cell.column + 1) &&
           rows.test(cell.row - 1, cell.column) && rows.test(cell.row + 1, cell.column);
  }
  void flip(Cell cell) {
    lines_[kRow].flip(cell.row, cell.column);
    lines_[kColumn].flip(cell.column, cell.row);
  }

 private:
  static void mark(const std::int32_t* cells, int count, Word* line) {
    for (int first = 0; first < count; first += 64, ++line) {
      // Bytes first, which the compiler does in vector registers; then eight bytes to eight bits.
      std::uint8_t filled[64] = {};
      const int size = std::min(64, count - first);
      for (int i = 0; i < size; ++i) filled[i] = cells[first + i] != 0;
      Word word = 0;
      for (int i = 0; i < 64; i += 8) word |= lowest_bits(load_bytes(filled + i)) << i;
      line[0] |= word << kMargin;
      const Word carried = word >> (64 - kMargin);
      if (carried) line[1] |= carried;  // With nothing carried, there may be no next word.
    }
  }

  Lines lines_[2];
};

}  // namespace meldpath
