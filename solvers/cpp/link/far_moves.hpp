// The moves of tiles whose mates are too many, or too many turns away, to be tested one by one.
//
// If there are turns enough to cross each region of empty cells, then equal tiles link just when
// they touch, or border one region. That takes one flood of the board in all. Otherwise one flood
// serves 64 tiles, and goes only as far as their turns do.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "link/spread.hpp"

namespace meldpath {

class FarMoves {
 public:
  FarMoves(const Board& board, const Blocked& blocked, std::vector<Move>& found, std::size_t most)
      : board_(board), blocked_(blocked), spread_(blocked), found_(found), most_(most) {}

  // Adds the moves of these tiles with their later mates, or stops once there are too many.
  void add_for(std::vector<Cell> tiles, int max_turns, Watch& watch) {
    for (const Cell tile : tiles)
      for (const auto& [axis, beside] : sides_of(tile)) add(tile, beside);
    if (!by_regions(tiles, max_turns, watch)) by_batches(tiles, max_turns, watch);
    drop_repeats(found_);
  }

 private:
  bool by_regions(const std::vector<Cell>& tiles, int max_turns, Watch& watch) {
    std::vector<std::pair<std::int32_t, Cell>> border;
    const auto meet = [&](Cell cell, Word) {
      if (board_.kind_at(cell) > 0) border.push_back({board_.at(cell), cell});
    };
    for (const Cell tile : tiles)
      for (const auto& [axis, beside] : sides_of(tile)) {
        border.clear();
        enter(axis, beside, 1);
        // Any two runs are joined by way of the first, so each must be within half of the turns.
        if (!spread_.flood(max_turns / 2, watch, meet)) return false;
        drop_repeats(border);
        for (auto a = border.begin(); a != border.end() && !full_; ++a)
          for (auto b = a + 1; b != border.end() && b->first == a->first; ++b)
            add(a->second, b->second);
      }
    return true;
  }

  void by_batches(std::vector<Cell>& tiles, int max_turns, Watch& watch) {
    // Tiles that are near each other share most of their flood, so a batch is roughly a square.
    const int side = 1 + int(std::sqrt(64.0 * board_.rows * board_.columns / tiles.size()));
    std::sort(tiles.begin(), tiles.end(), [side](Cell a, Cell b) {
      return Cell{a.row / side, a.column} < Cell{b.row / side, b.column};
    });
    for (std::size_t first = 0; first < tiles.size() && !full_; first += 64) {
      spread_.forget();
      Word of_kind[256] = {};  // The sources, by the lowest byte of their kind.
      for (int at = 0; at < 64 && first + at < tiles.size(); ++at) {
        of_kind[std::uint8_t(board_.at(tiles[first + at]))] |= bit(at);
        for (const auto& [axis, beside] : sides_of(tiles[first + at])) enter(axis, beside, bit(at));
      }
      spread_.flood(max_turns, watch, [&](Cell cell, Word sources) {
        for (sources &= of_kind[std::uint8_t(board_.kind_at(cell))]; sources;)
          add(tiles[first + take_lowest(sources)], cell);
      });
    }
  }

  static std::array<std::pair<Axis, Cell>, 4> sides_of(Cell cell) {
    const auto [row, column] = cell;
    return {{{kRow, {row, column - 1}},
             {kRow, {row, column + 1}},
             {kColumn, {row - 1, column}},
             {kColumn, {row + 1, column}}}};
  }

  void enter(Axis axis, Cell cell, Word sources) {
    if (!blocked_[kRow].test(cell.row, cell.column)) spread_.enter(axis, cell, sources);
  }

  // A move may be met from each side of a tile, so only a count without repeats can be too high.
  void add(Cell a, Cell b) {
    if (full_ || !(a < b) || board_.at(a) != board_.kind_at(b)) return;
    found_.push_back({a, b});
    if (found_.size() / 2 <= most_) return;
    drop_repeats(found_);
    full_ = found_.size() > most_;
  }

  template <class Item>
  static void drop_repeats(std::vector<Item>& items) {
    std::sort(items.begin(), items.end());
    items.erase(std::unique(items.begin(), items.end()), items.end());
  }

  const Board& board_;
  const Blocked& blocked_;
  Spread spread_;
  std::vector<Move>& found_;
  std::size_t most_;
  bool full_ = false;
};

}  // namespace meldpath
