// Games in which each move is drawn uniformly from the legal ones.
//
// The moves are never listed. The pairs of equal tiles are tested in a random order, by a
// Fisher-Yates shuffle that stops early, and the first that links is as likely to be one legal move
// as another. So a move costs about (pairs / legal moves) tests.
#pragma once

#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "clear/dice.hpp"
#include "clear/sliding_game.hpp"

namespace meldpath {

// What RandomPlayer needs of a SlidingGame, for tiles that stay put.
template <class Field>
class StillGame {
 public:
  StillGame(const Tiles& tiles, Field& field) : tiles_(tiles), field_(field), gone_(tiles.size()) {}

  const Tiles& tiles() const { return tiles_; }
  bool gone(int tile) const { return gone_[tile]; }
  bool links(int a, int b) { return field_.links(tiles_.cell[a], tiles_.cell[b]); }

  void play(TilePair pair) {
    flip(pair.first);
    flip(pair.second);
  }

  void restart() {
    for (int tile = 0; tile < tiles_.size(); ++tile)
      if (gone_[tile]) flip(tile);
  }

 private:
  void flip(int tile) {
    gone_[tile] = !gone_[tile];
    field_.flip(tiles_.cell[tile]);
  }

  const Tiles& tiles_;
  Field& field_;
  std::vector<int> gone_;
};

// Spares the flood where a tile is enclosed, and so links only to a neighbour.
struct CrowdedField : AnyField {
  using AnyField::AnyField;

  bool links(Cell a, Cell b) {
    return encloses(a) || encloses(b) ? steps_apart(a, b) == 1 : AnyField::links(a, b);
  }
};

struct Losses {
  std::int64_t games = 0, tiles_left = 0;
};

// Tiles that are all alike have many pairs, so a pair is kept small.
using TileNumber = std::uint16_t;
constexpr int kMostTilesToPlay = std::numeric_limits<TileNumber>::max();

template <class Game>
class RandomPlayer {
 public:
  RandomPlayer(Game& game, std::uint64_t seed, Watch& watch)
      : game_(game), tiles_(game.tiles()), dice_(seed), watch_(watch) {}

  Losses play(int games) {
    Losses losses;
    for (int played = 0; played < games; ++played) {
      game_.restart();
      list_pairs();
      int left = tiles_.size();
      while (left > 0 && move()) left -= 2;
      losses.games += left > 0;
      losses.tiles_left += left;
    }
    return losses;
  }

 private:
  void list_pairs() {
    pairs_.clear();
    for (int a = 0; a < tiles_.size(); ++a) {
      const int end = tiles_.first[tiles_.kind[a] + 1];
      for (int b = a + 1; b < end; ++b) pairs_.push_back({TileNumber(a), TileNumber(b)});
      watch_.spend(end - a);
    }
  }

  // Says whether there was a move to make.
  bool move() {
    for (auto untested = std::uint32_t(pairs_.size()); untested > 0; --untested) {
      watch_.spend(1);
      auto& drawn = pairs_[untested - 1];
      std::swap(drawn, pairs_[dice_.below(untested)]);
      const auto [a, b] = drawn;
      if (game_.gone(a) || game_.gone(b)) {
        drawn = pairs_.back();
        pairs_.pop_back();
      } else if (game_.links(a, b)) {
        game_.play({a, b});
        return true;
      }
    }
    return false;
  }

  Game& game_;
  const Tiles& tiles_;
  Dice dice_;
  Watch& watch_;
  std::vector<std::pair<TileNumber, TileNumber>> pairs_;
};

inline Losses play_at_random(const Board& board, const BoardRules& rules, int games,
                             std::uint64_t seed, Watch& watch) {
  const Tiles tiles(board);
  const auto play = [&](auto field) {
    if (!rules.gravity) {
      StillGame game(tiles, field);
      return RandomPlayer(game, seed, watch).play(games);
    }
    SlidingGame game(board, *rules.gravity, tiles, field);
    return RandomPlayer(game, seed, watch).play(games);
  };
  if (SmallField::suits(board, rules)) return play(SmallField(board, rules));
  return play(CrowdedField(board, rules, watch));
}

}  // namespace meldpath
