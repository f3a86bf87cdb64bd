// Looks for a way to clear a hard board with gravity, under the usual two turns.
//
// This is a beam search: breadth first, but it keeps only the best positions after each number of
// moves. It starts again with a wider beam until it wins. A beam that was never cut has seen every
// position, and so proves the board lost.
//
// The best positions tend to be variations of one game, and share its fatal mistake. So a position
// loses score unless one of its piles is in a state that few better positions have.
//
// These ideas won no more hard shuffles for the same work:
//   - Keeping the positions that were cut, and going on from them in place of a fresh start.
//   - Many narrow beams, each with a random liking for some tiles, or for those seldom taken.
//   - Further beams from points along the longest game so far.
//   - Random noise in the score, or crowding by the states of two piles together.
//   - Restarts that learn their order of moves from their longest games (nested rollout policy
//     adaptation). They win fewer in all, though a few on which the score misleads every beam.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <tuple>
#include <vector>

#include "clear/survey.hpp"

namespace meldpath {

class BeamSearch {
 public:
  // It looks at each pair of equal tiles in each position.
  static bool suits(const Board& board, const BoardRules& rules, const Tiles& tiles) {
    std::int64_t pairs = 0;
    for (int tile = 0; tile < tiles.size(); ++tile) pairs += tile - tiles.first[tiles.kind[tile]];
    return SmallField::suits(board, rules) && pairs <= kMostPairs;
  }

  BeamSearch(const Board& board, const BoardRules& rules, SlidingGame<SmallField>& game,
             Watch& watch)
      : game_(game),
        survey_(board, rules, game),
        watch_(watch),
        words_(int(game.position().size())),
        layer_(words_),
        next_layer_(words_),
        key_(words_) {
    for (int slot = 0; slot < survey_.size(); ++slot) tile_at_start_.push_back(game.tile_in(slot));
  }

  // It throws TooLarge, with the game at its start, when its memory is used up.
  std::optional<std::vector<Move>> run() {
    for (width_ = kFirstWidth;; width_ *= kGrowth) {
      was_cut_ = false;
      if (wins()) return moves_to(arrivals_.front());
      if (!was_cut_) return std::nullopt;
    }
  }

 private:
  static constexpr int kMostPairs = 10'000;
  static constexpr int kFirstWidth = 8, kGrowth = 2;
  static constexpr int kCrowding = 32;  // The score lost for each quarter of a doubling of a crowd.
  static constexpr int kCrowded = 65535;  // Counts stop here.

  // A move, and the step before it in `trail_`.
  struct Step {
    std::int32_t before;
    std::uint16_t a, b;
  };
  static constexpr int kNoStep = -1;

  struct Candidate {
    int score;
    std::uint32_t number;                    // In the layer.
    bool operator<(Candidate other) const {  // The best comes first.
      return std::tie(other.score, number) < std::tie(score, other.number);
    }
  };

  bool wins() {
    for (int moves = open(); next_layer_.size() > 0; ++moves) {
      std::swap(layer_, next_layer_);
      std::swap(arrivals_, next_arrivals_);
      if (2 * moves == survey_.size()) return true;
      survey_layer();
      if (candidates_.size() > width_) cut();
      expand();
    }
    return false;
  }

  // Makes the first layer, and returns the moves that it is from the start.
  int open() {
    trail_.clear();
    next_layer_.clear();
    next_arrivals_.clear();
    const PositionSet::Key start(words_);
    game_.at_each_opening([&] {
      std::vector<int> gone;
      for (int slot = 0; slot < survey_.size(); ++slot)
        if (game_.gone(tile_at_start_[slot])) gone.push_back(slot);
      reach(start.data(), gone.empty()
                              ? Step{kNoStep, 0, 0}
                              : Step{kNoStep, std::uint16_t(gone[0]), std::uint16_t(gone[1])});
    });
    return game_.settled() ? 0 : 1;
  }

  // At the start there is no move, so the step's two tiles are the same and cancel.
  void reach(const Word* position, Step step) {
    for (int i = 0; i < words_; ++i) key_[i] = position[i];
    for (const int tile : {step.a, step.b}) key_[tile / 64] ^= bit(tile % 64);
    if (next_layer_.insert(key_.data()) == next_arrivals_.size()) next_arrivals_.push_back(step);
  }

  // The candidates are the positions that have a move.
  void survey_layer() {
    const std::size_t pairs = survey_.pairs().size();
    candidates_.clear();
    links_.clear();
    for (std::uint32_t first = 0; first < layer_.size(); first += kBatchSize) {
      spend(pairs);
      links_.resize(links_.size() + pairs);
      Word* const links = &links_[links_.size() - pairs];
      survey_.look(layer_[first], words_, std::min<int>(kBatchSize, layer_.size() - first), links);
      Word alive = 0;
      for (std::size_t pair = 0; pair < pairs; ++pair) alive |= links[pair];
      for (; alive; alive &= alive - 1)
        candidates_.push_back({survey_.score(lowest_bit(alive)), first + lowest_bit(alive)});
    }
  }

  void cut() {
    was_cut_ = true;
    const std::vector<Candidate> sorted = best_first();
    const int hash_bits = highest_bit(sorted.size()) + 3;
    std::vector<std::uint16_t> seen(std::size_t{1} << hash_bits);
    candidates_.clear();
    for (const Candidate& candidate : sorted) {
      watch_.spend(1);
      if (candidates_.size() == 2 * width_) {
        keep_the_best();
        if (candidates_.back() < candidate) return;  // Crowding can only make the rest worse.
      }
      const int score = candidate.score - crowding(layer_[candidate.number], seen, hash_bits);
      candidates_.push_back({score, candidate.number});
    }
    keep_the_best();
  }

  // Leaves the worst of those last.
  void keep_the_best() {
    std::nth_element(candidates_.begin(), candidates_.begin() + width_ - 1, candidates_.end());
    candidates_.resize(width_);
  }

  // A counting sort, since the candidates are many and their scores few.
  std::vector<Candidate> best_first() const {
    const auto [best, worst] = std::minmax_element(candidates_.begin(), candidates_.end());
    std::vector<std::uint32_t> better(best->score - worst->score + 2);
    for (const Candidate& candidate : candidates_) ++better[best->score - candidate.score + 1];
    std::partial_sum(better.begin(), better.end(), better.begin());
    std::vector<Candidate> sorted(candidates_.size());
    for (const Candidate& candidate : candidates_)
      sorted[better[best->score - candidate.score]++] = candidate;
    return sorted;
  }

  // The score that a position loses. It also counts the states of its piles, by their hashes.
  int crowding(const Word* position, std::vector<std::uint16_t>& seen, int hash_bits) const {
    Word fewest = kCrowded;
    for (const Survey::Pile& pile : survey_.piles()) {
      auto& count = seen[mixed(0, state_of(pile, position)) >> (64 - hash_bits)];
      count += count < kCrowded;
      fewest = std::min<Word>(fewest, count);
    }
    return kCrowding * highest_bit(fewest * fewest * fewest * fewest);
  }

  // The pile's bits of a position, marked with which pile it is.
  static Word state_of(const Survey::Pile& pile, const Word* position) {
    const int word = pile.first / 64, shift = pile.first % 64, size = pile.end - pile.first;
    Word bits = position[word] >> shift;
    if (shift + size > 64) bits |= position[word + 1] << (64 - shift);
    return (bits & bits_below(size)) ^ Word(pile.end) << 48;
  }

  void expand() {
    next_layer_.clear();
    next_arrivals_.clear();
    std::vector<Word> kept((layer_.size() + kBatchSize - 1) / kBatchSize);
    for (const Candidate& candidate : candidates_)
      kept[candidate.number / kBatchSize] |= bit(candidate.number % kBatchSize);

    const Word* links = links_.data();
    for (std::uint32_t batch = 0; batch < kept.size(); ++batch) {
      spend(survey_.pairs().size());
      int steps[kBatchSize];
      for (Word left = kept[batch]; left; left &= left - 1) {
        steps[lowest_bit(left)] = int(trail_.size());
        trail_.push_back(arrivals_[batch * kBatchSize + lowest_bit(left)]);
      }
      for (const auto& [a, b] : survey_.pairs())
        for (Word left = *links++ & kept[batch]; left; left &= left - 1) {
          const int i = lowest_bit(left);
          reach(layer_[batch * kBatchSize + i], {steps[i], std::uint16_t(a), std::uint16_t(b)});
        }
    }
  }

  void spend(std::size_t pairs) {
    watch_.spend(std::int64_t(8 * pairs));
    const std::size_t steps = trail_.size() + arrivals_.size() + next_arrivals_.size();
    if (layer_.bytes() + next_layer_.bytes() + (steps + links_.size()) * sizeof(Word) > kMostBytes)
      throw TooLarge{};
  }

  std::vector<Move> moves_to(Step last) {
    std::vector<Step> steps{last};
    while (steps.back().before != kNoStep) steps.push_back(trail_[steps.back().before]);
    for (auto step = steps.rbegin(); step != steps.rend(); ++step)
      if (step->a != step->b) game_.play({tile_at_start_[step->a], tile_at_start_[step->b]});
    return game_.moves();
  }

  SlidingGame<SmallField>& game_;
  Survey survey_;
  Watch& watch_;
  int words_;
  std::vector<int> tile_at_start_;  // From the survey's number for a tile to the game's.
  std::size_t width_ = 0;
  bool was_cut_ = false;

  PositionSet layer_, next_layer_;
  std::vector<Step> arrivals_, next_arrivals_;  // By position: the step that first reached it.
  std::vector<Step> trail_;                     // Those of the positions that were kept.
  std::vector<Word> links_;                     // By batch of the layer, and pair.
  std::vector<Candidate> candidates_;
  PositionSet::Key key_;
};

}  // namespace meldpath
