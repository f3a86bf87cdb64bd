// Clears a hard board with gravity, under the usual two turns. Complete; exponential at worst.
//
// This too is a depth-first search that restarts, and keeps its memo of lost positions. But it
// draws each move by a weight, and between rounds it shifts the weights towards the longest game
// so far. That is nested rollout policy adaptation (Rosin, IJCAI 2011): each level of nesting tries
// the level below several times, and learns from its best try. The weights only order the moves,
// so they cannot change the verdict.
//
// These ideas are sound, but on hard shuffles they cost more than they save:
//   - Pruning by a relaxed game, in which a tile may lie at any height that it could slide to, or
//     in which a pair leaves the tops at once and its mates link to their ghosts. Either game
//     clears on most lost boards too.
//   - Skipping the other moves when one that loses is shown to spoil none of them. That leaves
//     several times fewer positions, but the test costs more than that.
//   - A beam or best-first search on the number of moves, of pairs left or of open tiles. It finds
//     no more wins than restarts do.
//   - Favouring the moves that finish a kind, or that slide the most or the fewest tiles.
#pragma once

#include <cmath>
#include <optional>
#include <random>
#include <utility>
#include <vector>

#include "clear/options.hpp"

namespace meldpath {

class LearningSearch {
 public:
  // It keeps the options of every turn, which for equal tiles grow faster than their square.
  static constexpr int kMostTiles = 1024;

  LearningSearch(SlidingGame<SmallField>& game, Watch& watch)
      : game_(game),
        lister_(game, watch),
        lost_(game.position().size()),
        turns_(game.tiles().size() / 2 + 1) {}

  std::optional<std::vector<Move>> run() {
    const Weights even(kWeightsPerTile * game_.tiles().size(), 1.0);
    while (!finished_) best_try(kLevels, even);
    if (!game_.cleared()) return std::nullopt;
    return game_.moves();
  }

 private:
  static constexpr int kLevels = 2;
  static constexpr int kTries = 30;
  static constexpr int kLossesPerRound = 150;
  static constexpr double kRate = 1;

  // With up to four copies each pair has its own weight. With more, some share one.
  static constexpr int kWeightsPerTile = 4;
  using Weights = std::vector<double>;
  static int weight_of(const Option& option) {
    return kWeightsPerTile * option.pair.first + option.pair.second % kWeightsPerTile;
  }

  struct Turn {
    std::vector<Option> options;
    std::size_t chosen;
  };
  using Record = std::vector<Turn>;

  Record best_try(int level, Weights weights) {
    Record best;
    for (int tries = 0; tries < kTries && !finished_; ++tries) {
      Record record = level > 1 ? best_try(level - 1, weights) : play_round(weights);
      if (record.size() >= best.size()) best = std::move(record);
      learn(best, weights);
    }
    return best;
  }

  // One step of gradient ascent on the chance of playing this game, in the weights' logarithms.
  static void learn(const Record& record, Weights& weights) {
    std::vector<double> slope(weights.size());
    for (const Turn& turn : record) {
      double total = 0;
      for (const Option& option : turn.options)
        if (!option.loses) total += weights[weight_of(option)];
      for (const Option& option : turn.options)
        if (!option.loses) slope[weight_of(option)] -= weights[weight_of(option)] / total;
      slope[weight_of(turn.options[turn.chosen])] += 1;
    }
    for (std::size_t i = 0; i < weights.size(); ++i)
      if (slope[i] != 0) weights[i] *= std::exp(kRate * slope[i]);
  }

  // Searches from the start until it has met enough losses, and returns its longest game.
  Record play_round(const Weights& weights) {
    game_.restart();
    lister_.list_afresh(turns_[0].options);
    Record longest;
    for (int losses = 0; losses < kLossesPerRound || lost_.full();) {
      const std::size_t depth = game_.moves().size();
      Turn& turn = turns_[depth];
      if (choose(turn, weights)) {
        lister_.play(turn.options[turn.chosen].pair, turn.options, turns_[depth + 1].options);
        continue;
      }
      finished_ = game_.cleared() || depth == 0;
      if (finished_) break;
      if (depth > longest.size()) longest.assign(turns_.begin(), turns_.begin() + depth);
      lost_.insert(game_.position());
      ++losses;
      game_.undo();
      Turn& last = turns_[depth - 1];
      last.options[last.chosen].loses = true;
    }
    return longest;
  }

  // Chooses an option that is not known to lose, if there is one.
  bool choose(Turn& turn, const Weights& weights) {
    while (draw(turn, weights)) {
      Option& option = turn.options[turn.chosen];
      option.loses = game_.leads_into(option.pair, lost_);
      if (!option.loses) return true;
    }
    return false;
  }

  // In one pass: each option takes over with a chance of its share of the weights so far.
  bool draw(Turn& turn, const Weights& weights) {
    bool drawn = false;
    double total = 0;
    for (std::size_t i = 0; i < turn.options.size(); ++i) {
      if (turn.options[i].loses) continue;
      const double weight = weights[weight_of(turn.options[i])];
      total += weight;
      if (!drawn || total * random_() < weight * random_.max()) turn.chosen = i;
      drawn = true;
    }
    return drawn;
  }

  SlidingGame<SmallField>& game_;
  OptionLister lister_;
  PositionSet lost_;
  std::vector<Turn> turns_;  // By the number of moves before each.
  bool finished_ = false;
  std::minstd_rand random_{1};
};

}  // namespace meldpath
