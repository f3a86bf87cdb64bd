// The link questions on one fixed board. Every method is const, so threads may share a Links.
#pragma once

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "link/bridges.hpp"
#include "link/flood.hpp"
#include "link/tiles.hpp"
#include "link/winding.hpp"

namespace meldpath {

using Move = std::pair<Cell, Cell>;

inline bool reads_before(Cell a, Cell b) {
  return std::tie(a.row, a.column) < std::tie(b.row, b.column);
}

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
    const auto short_enough = [&](Cell p, Cell q) { return turns(a, p, q, b) <= max_turns; };
    if (bridges_.any(blocked_, a, b, short_enough)) return true;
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
    Scratch flood;
    const Tiles tiles(board_);
    for (int tile = 0; tile < tiles.size() && found.size() <= most; ++tile) {
      const Cell a = tiles.cell[tile];
      const int end = tiles.first[tiles.kind[tile] + 1], mates = end - tile - 1;
      if (mates == 0) continue;
      if (max_turns > 2 || mates >= kFewMates) {
        if (!flood) flood.emplace(blocked_);
        for (const Cell b : later_mates(a, max_turns, *flood, watch)) found.push_back({a, b});
        continue;
      }
      watch.spend(mates + 1);
      const bool enclosed = blocked_.encloses(a);
      for (int mate = tile + 1; mate < end; ++mate) {
        const Cell b = tiles.cell[mate];
        const bool must_touch = enclosed || blocked_.encloses(b);
        if (must_touch ? steps_apart(a, b) == 1 : connects(a, b, max_turns, flood, watch))
          found.push_back({a, b});
      }
    }
    return found;
  }

 private:
  // Testing each mate beats one flood while the mates are few.
  static constexpr int kFewMates = 64;

  // Of a path over the bridge from `p` to `q`. A leg of no length makes no turn.
  static int turns(Cell a, Cell p, Cell q, Cell b) { return (p == a ? 0 : 1) + (q == b ? 0 : 1); }

  bool equal_tiles(Cell a, Cell b) const {
    return a != b && board_.at(a) > 0 && board_.at(a) == board_.at(b);
  }

  std::vector<Cell> later_mates(Cell a, int max_turns, Flood& flood, Watch& watch) const {
    std::vector<Cell> mates;
    flood.any_layer(blocked_, a, max_turns, watch, [&](const Run* run, const Run* end) {
      for (; run != end; ++run)
        for (const Cell b : {run->at(run->span.first - 1), run->at(run->span.last + 1)})
          if (board_.holds(b) && reads_before(a, b) && equal_tiles(a, b)) mates.push_back(b);
      return false;
    });
    std::sort(mates.begin(), mates.end(), reads_before);
    mates.erase(std::unique(mates.begin(), mates.end()), mates.end());
    return mates;
  }

  Board board_;
  Blocked blocked_;
  Bridges bridges_;
};

}  // namespace meldpath
