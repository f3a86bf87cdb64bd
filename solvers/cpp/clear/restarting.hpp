// Clears a board with gravity, under any rules. Complete; exponential at worst.
//
// Sliding tiles can close a path, so the order of moves matters. This is a depth-first search with
// random restarts and a transposition table. One bad early move can hide a vast lost subtree, so
// it restarts often; the table of lost positions grows with every round, which keeps it complete.
//
// `deal` keeps a shuffle that this clears within a budget of work. So a change to the order of the
// search, or to the work that it counts, changes the board that a seed gives.
#pragma once

#include <algorithm>
#include <optional>
#include <random>
#include <vector>

#include "clear/sliding_game.hpp"

namespace meldpath {

template <class Field>
class RestartingSearch {
 public:
  RestartingSearch(SlidingGame<Field>& game, Watch& watch)
      : game_(game), tiles_(game.tiles()), watch_(watch), lost_(game.position().size()) {}

  std::optional<std::vector<Move>> run() {
    std::vector<Cursor> earlier;  // One for each move played.
    Cursor cursor = fresh_cursor();
    int losses = 0;
    while (!game_.cleared()) {
      if (advance(cursor)) {
        game_.play({cursor.a, cursor.b});
        earlier.push_back(cursor);
        cursor = fresh_cursor();
        continue;
      }
      if (earlier.empty()) return std::nullopt;
      const bool has_room = lost_.bytes() < kMostBytes;
      if (has_room) lost_.insert(game_.position().data());
      if (has_room && ++losses == kLossesPerRound) {
        losses = 0;
        game_.restart();
        earlier.clear();
        cursor = fresh_cursor();
      } else {
        game_.undo();
        cursor = earlier.back();
        earlier.pop_back();
      }
    }
    return game_.moves();
  }

 private:
  static constexpr int kLossesPerRound = 200;

  // Runs over the pairs of one position. `a` goes once round the tiles, from a random one, and `b`
  // over its later mates.
  struct Cursor {
    int a, b, tiles_left;
  };

  Cursor fresh_cursor() {
    const int a = int(random_() % std::max(1, tiles_.size()));
    return {a, a, tiles_.size()};
  }

  // Finds the next legal move that is not known to lose.
  bool advance(Cursor& cursor) {
    auto& [a, b, tiles_left] = cursor;
    for (; tiles_left > 0; --tiles_left) {
      const int end = game_.gone(a) ? 0 : tiles_.first[tiles_.kind[a] + 1];
      watch_.spend(std::max(1, end - b));
      while (++b < end)
        if (!game_.gone(b) && game_.links(a, b) && !game_.leads_into({a, b}, lost_)) return true;
      a = a + 1 < tiles_.size() ? a + 1 : 0;
      b = a;
    }
    return false;
  }

  SlidingGame<Field>& game_;
  const Tiles& tiles_;
  Watch& watch_;
  PositionSet lost_;
  std::mt19937 random_{1};
};

}  // namespace meldpath
