// The tiles of a board, grouped by kind with a radix sort. Linear in the cells.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <vector>

#include "link/lines.hpp"

namespace meldpath {

// The numbers of the cells that hold a tile: by kind, and then in reading order.
inline std::vector<int> sorted_tiles(const Board& board) {
  const int cells = board.rows * board.columns;
  int count = 0;
  std::int32_t every_bit = 0;
  for (int at = 0; at < cells; ++at) {
    count += board.cells[at] > 0;
    every_bit |= std::max(board.cells[at], std::int32_t{0});
  }
  std::vector<int> tiles(count);
  for (int at = 0, found = 0; found < count; ++at) {
    tiles[found] = at;  // With no branch: the next cell overwrites one that holds no tile.
    found += board.cells[at] > 0;
  }

  // A radix sort, which has no comparison to mispredict. Most boards need one pass.
  std::vector<int> sorted(count);
  for (int shift = 0; shift < 32 && every_bit >> shift != 0; shift += 6) {
    const auto digit = [&](int at) { return board.cells[at] >> shift & 63; };
    int starts[64 + 1] = {};
    for (const int at : tiles) ++starts[digit(at) + 1];
    std::partial_sum(std::begin(starts), std::end(starts), starts);
    for (const int at : tiles) sorted[starts[digit(at)]++] = at;
    tiles.swap(sorted);
  }
  return tiles;
}

// The tiles of a board, numbered so that each kind is a range, in reading order.
struct Tiles {
  std::vector<Cell> cell;
  std::vector<int> kind;
  std::vector<int> first;  // Kind k is the tiles from first[k] up to first[k + 1].

  explicit Tiles(const Board& board) {
    const std::vector<int> sorted = sorted_tiles(board);
    cell.resize(sorted.size());
    kind.resize(sorted.size());
    for (int tile = 0; tile < size(); ++tile) {
      const int at = sorted[tile];
      if (tile == 0 || board.cells[at] != board.cells[sorted[tile - 1]]) first.push_back(tile);
      cell[tile] = {kMargin + at / board.columns, kMargin + at % board.columns};
      kind[tile] = int(first.size()) - 1;
    }
    first.push_back(size());
  }
  int size() const { return int(cell.size()); }
  int kinds() const { return int(first.size()) - 1; }
};

}  // namespace meldpath
