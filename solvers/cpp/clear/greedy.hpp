// A player who always takes the first legal pair, and deals made to suit that player.
//
// On a large board with gravity, one move off a winning line shifts tiles that later moves need, so
// a search seldom finds the line that a deal was made along. This player's line needs no search.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "clear/dice.hpp"
#include "clear/sliding_game.hpp"

namespace meldpath {

template <class Field>
class GreedyGame {
 public:
  GreedyGame(const Board& board, const Gravity& gravity, Field field, Watch& watch)
      : tiles_(board),
        field_(std::move(field)),
        game_(board, gravity, tiles_, field_),
        watch_(watch) {}

  const SlidingGame<Field>& game() const { return game_; }
  const std::vector<TilePair>& played() const { return played_; }

  // Plays to the end.
  void play_on() {
    for (int kind = 0; kind < tiles_.kinds();) {
      const auto pair = first_link(kind);
      if (pair) play(*pair);
      kind = pair ? 0 : kind + 1;
    }
  }

  // Plays the moves of a game on a board that differed in the tiles of two kinds, for as long as
  // they are still the greedy ones. Only those two kinds can have a new link.
  void follow(const GreedyGame& other, int first_kind, int second_kind) {
    for (const auto& [a, b] : other.played_) {
      const int kind = tiles_.kind[a];
      const TilePair pair{same_tile(other, a), same_tile(other, b)};
      for (const int changed : {first_kind, second_kind}) {
        const auto link = changed <= kind ? first_link(changed) : std::nullopt;
        if (link && link != pair) return;
      }
      play(pair);
    }
  }

  // A tile of another kind to which this one would link, if there is one.
  std::optional<int> within_reach(int a, Dice& dice) {
    std::vector<int> reached;
    watch_.spend(tiles_.size());
    for (int b = 0; b < tiles_.size(); ++b)
      if (!game_.gone(b) && tiles_.kind[b] != tiles_.kind[a] && links(a, b)) reached.push_back(b);
    if (reached.empty()) return std::nullopt;
    return dice.one_of(reached);
  }

 private:
  void play(TilePair pair) {
    game_.play(pair);
    played_.push_back(pair);
  }

  bool links(int a, int b) {
    const Cell from = game_.cell(a), to = game_.cell(b);
    if (field_.encloses(from) || field_.encloses(to)) return steps_apart(from, to) == 1;
    return field_.links(from, to);
  }

  std::optional<TilePair> first_link(int kind) {
    for (int a = tiles_.first[kind], end = tiles_.first[kind + 1]; a < end; ++a) {
      if (game_.gone(a)) continue;
      watch_.spend(end - a);
      for (int b = a + 1; b < end; ++b)
        if (!game_.gone(b) && links(a, b)) return TilePair{a, b};
    }
    return std::nullopt;
  }

  // Our number for a tile whose kind has not changed.
  int same_tile(const GreedyGame& other, int tile) const {
    int ours = tiles_.first[tiles_.kind[tile]];
    while (tiles_.cell[ours] != other.tiles_.cell[tile]) ++ours;
    return ours;
  }

  Tiles tiles_;
  Field field_;
  SlidingGame<Field> game_;
  Watch& watch_;
  std::vector<TilePair> played_;
};

// Swaps tiles until the greedy player clears the board. Where that player is stuck, a swap makes a
// move, and is kept if it changes few of the earlier ones.
template <class Field>
class Mender {
 public:
  Mender(const Board& board, const Gravity& gravity, Field field, Watch& watch)
      : cells_(board.cells, board.cells + board.rows * board.columns),
        board_{cells_.data(), board.rows, board.columns},
        gravity_(gravity),
        field_(std::move(field)),
        watch_(watch) {}

  // The cells of the new board, or nothing if it has given up.
  std::optional<std::vector<std::int32_t>> run() {
    now_ = new_game();
    now_->play_on();
    const int most_tries = kTriesPerTile * now_->game().tiles().size();
    for (int tries = 0, failures = 0; !now_->game().cleared(); ++tries) {
      if (tries == most_tries) return std::nullopt;
      failures = try_swap(failures) ? 0 : failures + 1;
    }
    return cells_;
  }

 private:
  using Game = GreedyGame<Field>;
  static constexpr int kTriesPerTile = 20;
  // As failures in a row mount up, any tile is tried, and a swap may undo more of the last moves.
  static constexpr int kFailuresNearby = 20, kFailuresPerMoveUndone = 4;

  std::unique_ptr<Game> new_game() {
    return std::make_unique<Game>(board_, gravity_, field_, watch_);
  }

  bool try_swap(int failures) {
    const Tiles& tiles = now_->game().tiles();
    const int a = dice_.one_of(candidates(failures < kFailuresNearby));
    const auto b = now_->within_reach(a, dice_);
    if (!b) return false;
    std::vector<int> mates;
    for (int mate = tiles.first[tiles.kind[a]]; mate < tiles.first[tiles.kind[a] + 1]; ++mate)
      if (mate != a && !now_->game().gone(mate)) mates.push_back(mate);
    if (mates.empty()) return false;

    auto& first = cells_[board_.index(tiles.cell[*b])];
    auto& second = cells_[board_.index(tiles.cell[dice_.one_of(mates)])];
    std::swap(first, second);
    auto next = new_game();
    next->follow(*now_, tiles.kind[a], tiles.kind[*b]);
    const int undone = int(now_->played().size() - next->played().size());
    if (undone > failures / kFailuresPerMoveUndone) {
      std::swap(first, second);
      return false;
    }
    next->play_on();
    now_ = std::move(next);
    return true;
  }

  // The tiles that have just slid are the best, since their links are new.
  std::vector<int> candidates(bool nearby) const {
    const SlidingGame<Field>& game = now_->game();
    std::vector<int> found;
    if (nearby && !now_->played().empty())
      for (const int taken : {now_->played().back().first, now_->played().back().second})
        for (int slot = game.slot(taken); slot < game.slot_past_top(taken); ++slot)
          found.push_back(game.tile_in(slot));
    if (!found.empty()) return found;
    for (int tile = 0; tile < game.tiles().size(); ++tile)
      if (!game.gone(tile)) found.push_back(tile);
    return found;
  }

  std::vector<std::int32_t> cells_;
  Board board_;
  Gravity gravity_;
  Field field_;  // As at the start, which no swap changes.
  Watch& watch_;
  Dice dice_{1};
  std::unique_ptr<Game> now_;
};

// The greedy player's moves, if they clear the board. Nothing is no proof that it is lost.
inline std::optional<std::vector<Move>> clear_greedily(const Board& board, const BoardRules& rules,
                                                       Watch& watch) {
  return with_field(board, rules, watch, [&](auto field) -> std::optional<std::vector<Move>> {
    GreedyGame greedy(board, rules.gravity.value(), std::move(field), watch);
    greedy.play_on();
    if (!greedy.game().cleared()) return std::nullopt;
    return greedy.game().moves();
  });
}

inline std::optional<std::vector<std::int32_t>> mend(const Board& board, const BoardRules& rules,
                                                     Watch& watch) {
  return with_field(board, rules, watch, [&](auto field) {
    return Mender(board, rules.gravity.value(), std::move(field), watch).run();
  });
}

}  // namespace meldpath
