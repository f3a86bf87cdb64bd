// The link questions on one fixed board. Every method is const, so threads may share a Links.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "link/bridges.hpp"
#include "link/far_moves.hpp"
#include "link/tiles.hpp"
#include "link/winding.hpp"

namespace meldpath {

inline bool reads_before(Cell a, Cell b) { return a < b; }

// Every cell of a path, from its ends and corners.
inline std::vector<Cell> cells_along(const std::vector<Cell>& outline) {
  if (outline.empty()) return {};
  std::vector<Cell> cells;
  cells.reserve(32);  // Most paths then need one allocation.
  cells.push_back(outline.front());
  for (const Cell corner : outline)
    for (Cell cell = cells.back(); cell != corner;) {
      cell.row += std::clamp(corner.row - cell.row, -1, 1);
      cell.column += std::clamp(corner.column - cell.column, -1, 1);
      cells.push_back(cell);
    }
  return cells;
}

class Links {
 public:
  using Scratch = std::optional<Flood>;  // Made on first need, and worth keeping between queries.

  Links(const Board& board, bool outside)
      : board_(board), blocked_(board, outside), bridges_(blocked_) {}

  const Board& board() const { return board_; }

  bool connects(Cell a, Cell b, int max_turns, Scratch& flood, Watch& watch) const {
    if (!equal_tiles(a, b)) return false;
    if (bridged(a, b, max_turns)) return true;
    if (max_turns <= 2) return false;
    if (!flood) flood.emplace(blocked_);
    return flood->links(blocked_, a, b, max_turns, watch);
  }

  // The ends and corners of a path with the fewest turns, then the fewest steps; or nothing.
  std::vector<Cell> find_path(Cell a, Cell b, int max_turns, Watch& watch) const {
    if (!equal_tiles(a, b)) return {};
    std::vector<Cell> best;
    std::pair<int, int> least{std::min(max_turns, 2) + 1, 0};  // Turns, then steps.
    bridges_.any(blocked_, a, b, [&](Cell p, Cell q) {
      const int steps = steps_apart(a, p) + steps_apart(p, q) + steps_apart(q, b);
      const std::pair<int, int> cost{turns(a, p, q, b), steps};
      if (cost < least) {
        least = cost;
        best = {a, p, q, b};
      }
      return false;
    });
    best.erase(std::unique(best.begin(), best.end()), best.end());
    if (!best.empty() || max_turns <= 2) return best;
    return Winding(blocked_).path(a, b, max_turns, watch);
  }

  // Every pair that links, in no order. Stops soon after it has more than `most`.
  std::vector<Move> moves(int max_turns, std::size_t most, Watch& watch) const {
    std::vector<Move> found;
    std::vector<Cell> undecided;
    const Tiles tiles(board_);
    for (int tile = 0; tile < tiles.size() && found.size() <= most; ++tile)
      if (!try_each_mate(tiles, tile, max_turns, found, watch))
        undecided.push_back(tiles.cell[tile]);
    if (!undecided.empty() && found.size() <= most)
      FarMoves(board_, blocked_, found, most).add_for(std::move(undecided), max_turns, watch);
    return found;
  }

 private:
  static constexpr int kFewMisses = 64;

  // Adds a tile's moves with its later mates, by a test of each. It gives up, and says so, once the
  // misses far outnumber the moves, or at a miss that a third turn might cure.
  bool try_each_mate(const Tiles& tiles, int tile, int max_turns, std::vector<Move>& found,
                     Watch& watch) const {
    const Cell a = tiles.cell[tile];
    const int end = tiles.first[tiles.kind[tile] + 1];
    const bool enclosed = blocked_.encloses(a);
    int misses_left = kFewMisses, mate = tile + 1;
    for (; mate < end && misses_left > 0; ++mate) {
      const Cell b = tiles.cell[mate];
      const bool must_touch = enclosed || blocked_.encloses(b);
      if (must_touch ? steps_apart(a, b) == 1 : bridged(a, b, max_turns)) {
        found.push_back({a, b});
        ++misses_left;
      } else if (max_turns > 2 && !must_touch) {
        break;
      } else {
        --misses_left;
      }
    }
    watch.spend(mate - tile);
    return mate == end;
  }

  bool bridged(Cell a, Cell b, int max_turns) const {
    const auto short_enough = [&](Cell p, Cell q) { return turns(a, p, q, b) <= max_turns; };
    return bridges_.any(blocked_, a, b, short_enough);
  }

  // Of a path over the bridge from `p` to `q`. A leg of no length makes no turn.
  static int turns(Cell a, Cell p, Cell q, Cell b) { return (p == a ? 0 : 1) + (q == b ? 0 : 1); }

  bool equal_tiles(Cell a, Cell b) const {
    return a != b && board_.at(a) > 0 && board_.at(a) == board_.at(b);
  }

  Board board_;
  Blocked blocked_;
  Bridges bridges_;
};

}  // namespace meldpath
