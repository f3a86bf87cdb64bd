// Clears a board with gravity. Complete; exponential at worst.
//
// Falling tiles can close a path, so the order of moves matters. This is a depth-first search in a
// seeded random order. One bad early move can hide a vast lost subtree, so it restarts often; the
// memo of lost positions is kept and grows with every round, which keeps it complete.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <random>
#include <vector>

#include "clear/field.hpp"
#include "clear/position_set.hpp"
#include "link/links.hpp"

namespace meldpath {

// Cells in a straight line. Its tiles slide towards the first.
struct Lane {
  Cell first, step;
  int length;

  Cell at(int place) const {
    return {first.row + place * step.row, first.column + place * step.column};
  }
};

template <class Field>
class GravitySearch {
 public:
  GravitySearch(const Board& board, const std::vector<Lane>& lanes, Field& field,
                const Tiles& tiles, Watch& watch)
      : field_(field),
        tiles_(tiles),
        watch_(watch),
        now_(tiles.cell),
        pile_of_(tiles.size()),
        gone_(tiles.size() / 64 + 1),
        lost_(gone_.size()) {
    std::map<std::pair<int, int>, int> tile_at;
    for (int tile = 0; tile < tiles.size(); ++tile)
      tile_at[{now_[tile].row, now_[tile].column}] = tile;
    for (const Lane& lane : lanes) {
      Pile pile;
      for (int place = 0; place <= lane.length; ++place) {
        const Cell cell = lane.at(place);
        if (place == lane.length || board.at(cell) < 0) {
          if (!pile.tiles.empty()) piles_.push_back(pile);
          pile = {};
          continue;
        }
        pile.cells.push_back(cell);
        if (board.at(cell) == 0) continue;
        pile.tiles.push_back(tile_at[{cell.row, cell.column}]);
        pile_of_[pile.tiles.back()] = int(piles_.size());
      }
    }
  }

  std::optional<std::vector<Move>> run() {
    int losses = 0;
    for (Step step = fresh_step(); 2 * int(path_.size()) < tiles_.size();) {
      if (advance(step)) {
        play(step);
        step = fresh_step();
        continue;
      }
      if (path_.empty()) return std::nullopt;
      lost_.insert(gone_);
      step = undo();
      if (++losses % kLossesPerRound == 0 && !lost_.full()) {
        while (!path_.empty()) undo();
        step = fresh_step();
      }
    }
    std::vector<Move> order;
    for (const Step& step : path_) order.push_back(step.move);
    return order;
  }

 private:
  static constexpr int kLossesPerRound = 200;

  // The tiles that rest on one wall, or on the bottom, from the lowest up.
  struct Pile {
    std::vector<Cell> cells;
    std::vector<int> tiles;
  };

  // A cursor over the pairs of one position. It goes once round the tiles, from a random one.
  struct Step {
    int a, b, tiles_left;
    Move move;
  };

  Step fresh_step() {
    const int a = int(random_() % std::max(1, tiles_.size()));
    return {a, a, tiles_.size(), {}};
  }

  bool gone(int tile) const { return gone_[tile >> 6] & bit(tile & 63); }
  void toggle(const Step& step) {
    for (const int tile : {step.a, step.b}) gone_[tile >> 6] ^= bit(tile & 63);
  }

  // Finds the next legal move that is not known to lose.
  bool advance(Step& step) {
    for (; step.tiles_left > 0; --step.tiles_left) {
      const int end = gone(step.a) ? 0 : tiles_.first[tiles_.kind[step.a] + 1];
      watch_.spend(std::max(1, end - step.b));
      while (++step.b < end) {
        if (gone(step.b) || !field_.links(now_[step.a], now_[step.b])) continue;
        toggle(step);
        const bool lost = lost_.contains(gone_);
        toggle(step);
        if (!lost) return true;
      }
      step.a = step.b = step.a + 1 < tiles_.size() ? step.a + 1 : 0;
    }
    return false;
  }

  void play(Step step) {
    step.move = {now_[step.a], now_[step.b]};
    path_.push_back(step);
    shift(step, path_.size() == 1);
  }

  Step undo() {
    const Step step = path_.back();
    path_.pop_back();
    shift(step, path_.empty());
    return step;
  }

  // Takes or returns a pair, and puts its piles where they belong. The board may start with tiles
  // in mid-air, so the first move shifts every pile.
  void shift(const Step& step, bool first_move) {
    field_.flip(now_[step.a]);
    field_.flip(now_[step.b]);
    toggle(step);
    if (first_move) {
      for (const Pile& pile : piles_) lay(pile);
    } else {
      lay(piles_[pile_of_[step.a]]);
      lay(piles_[pile_of_[step.b]]);
    }
  }

  void lay(const Pile& pile) {
    auto next = pile.cells.begin();
    for (const int tile : pile.tiles) {
      if (gone(tile)) continue;
      const Cell to = path_.empty() ? tiles_.cell[tile] : *next;
      if (to != now_[tile]) field_.flip(now_[tile]), field_.flip(now_[tile] = to);
      ++next;
    }
  }

  Field& field_;
  const Tiles& tiles_;
  Watch& watch_;
  std::vector<Cell> now_;
  std::vector<Pile> piles_;
  std::vector<int> pile_of_;
  PositionSet::Key gone_;  // Which tiles have gone decides where all the others lie.
  PositionSet lost_;
  std::vector<Step> path_;
  std::mt19937 random_{1};
};

}  // namespace meldpath
