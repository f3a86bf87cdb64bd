// The chance to win, or to get ready, in solo play: expectimax over the hands, with a memo.
//
// A hand needs some number of *steps*, each a draw that lowers its shanten. Its *odds* are a row of
// chances, by how many draws it can afford to miss. Three facts keep the search small:
//
// - After a step, the nearest winning hands are among those that were nearest before. So only tiles
//   that were useful can be useful, and only tiles that were spare can be spare.
// - One step from the goal, the odds depend only on the copies of useful tiles, and rise with them.
// - A hand that needs more steps than there are draws has no chance.
//
// Time grows ten to twenty times with each step. Memory is bounded: a full memo forgets, and what
// it forgot is worked out again.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <type_traits>
#include <vector>

#include "chance/memo.hpp"
#include "common/watch.hpp"
#include "hand/concealed.hpp"

namespace meldpath::chance {

constexpr int kMostDraws = kCopies * kTileKinds;
constexpr int kNoDiscard = -1;

struct Game {
  Counts hand{}, called{};
  Counts wall{};  // The copies, up to four, that the hand leaves to be drawn.
  int draws = 0;  // At most the tiles in the wall.
  int goal = -1;  // The shanten to reach: -1 or 0.
  std::size_t memory = std::size_t{256} << 20;  // In bytes.
};

// Nothing else here may be given a game that fails this.
inline bool can_play(const Game& game, const HandRules& rules, const std::vector<int>& discards) {
  const AnyHand hand(game.hand.data(), game.called.data(), rules);
  if (!hand.legal(kAnySize) || hand.shanten() == kNoWinningHand) return false;
  int in_wall = 0;
  for (int tile = 0; tile < kTileKinds; ++tile) {
    const int held = game.hand[tile] + game.called[tile];
    if (game.wall[tile] > (has(rules.kinds, tile) ? std::max(0, kCopies - held) : 0)) return false;
    in_wall += game.wall[tile];
  }
  for (const int tile : discards) {
    const bool is_held = tile >= 0 && tile < kTileKinds && game.hand[tile] > 0;
    if (hand.legal(kFull) ? !is_held : tile != kNoDiscard) return false;
  }
  return game.draws >= 0 && game.draws <= in_wall;
}

// What a discard leaves.
struct Outcome {
  int shanten;
  double chance;
};

using Progress = std::function<void(double)>;  // Is told the share of the work that is done.

// Gives any class of hand the change() and leaving() of UsualHand, by starting afresh each time.
template <class SomeHand>
class Afresh {
 public:
  Afresh(const std::uint8_t* counts, const std::uint8_t* called, const HandRules& rules)
      : called_(called), rules_(rules) {
    std::copy_n(counts, kTileKinds, counts_.begin());
  }

  void change(int tile, int copies) { counts_[tile] = std::uint8_t(counts_[tile] + copies); }
  int shanten() const { return SomeHand(counts_.data(), called_, rules_).shanten(); }

  Word leaving(Word tiles, int copies, int wanted) {
    Word found = 0;
    while (tiles) {
      const int tile = take_lowest(tiles);
      change(tile, copies);
      if (shanten() == wanted) found |= bit(tile);
      change(tile, -copies);
    }
    return found;
  }

 private:
  Counts counts_;
  const std::uint8_t* called_;
  const HandRules& rules_;
};

// Changing is UsualHand or an Afresh, as suits the hand and the rules.
template <class Changing>
class Solo {
 public:
  Solo(const Game& game, const HandRules& rules, Watch& watch, const Progress& progress)
      : game_(game),
        watch_(watch),
        progress_(progress),
        hand_(game.hand.data(), game.called.data(), rules) {
    Word place[2] = {0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F};
    for (int tile = 0; tile < kTileKinds; ++tile) {
      const int half = tile % 2;
      one_of_[tile] = half ? Key{0, place[half]} : Key{place[half], 0};
      place[half] *= game.hand[tile] + game.wall[tile] + 1;  // (128 / 17 + 5)^17 is below 2^64.
      in_wall_ += game.wall[tile];
    }
    // No hand that follows can afford more misses than the first.
    width_ = game.draws - std::max(1, hand_.shanten() - game.goal) + 1;
  }

  // After each discard; or, for kNoDiscard, of the hand as it is.
  std::vector<Outcome> outcomes(const std::vector<int>& discards) {
    std::vector<Outcome> found;
    for (const int discard : discards) {
      done_ = double(found.size()) / double(discards.size());
      if (discard != kNoDiscard) remove(discard);
      const double found_chance = chance(1.0 / double(discards.size()));
      found.push_back({hand_.shanten(), std::min(1.0, found_chance)});  // Rounding may pass 1.
      if (discard != kNoDiscard) add(discard);
    }
    return found;
  }

 private:
  static constexpr int kStepsOfLongWork = 4;
  // For the Watch: what it may cost to try every tile.
  static constexpr int kWork = std::is_same_v<Changing, UsualHand> ? 16 : 2048;

  using Odds = std::array<double, kMostDraws>;

  // The tiles in the wall that may still be useful, and those held that may still be spare.
  struct Candidates {
    Word useful, spare;
  };

  // `share` is the part of the whole work that this counts for.
  double chance(double share) {
    const int steps = hand_.shanten() - game_.goal;
    if (steps <= 0) return 1;
    if (steps > game_.draws) return 0;
    if (steps == 1) return last_step(copies_of_useful(every_candidate().useful))[game_.draws - 1];
    while (int(memos_.size()) < 2 * steps) memos_.emplace_back(width_);
    Odds odds;
    work_out_draw(steps, every_candidate(), odds, share);
    return odds[game_.draws - steps];
  }

  // These two give odds that last until the next call of either. `steps` are those then needed.
  const double* after_discard(int thrown, int steps, Candidates candidates) {
    const Key key = key_ - one_of_[thrown];
    if (const double* known = memos_[2 * steps].find(key)) return known;
    Odds odds;
    remove(thrown);
    candidates.spare &= ~(Word{game_.hand[thrown] + gained_[thrown] == 0} << thrown);
    work_out_draw(steps, candidates, odds, 0);
    add(thrown);
    return roomy_memo(2 * steps).add_copy(key, odds.data());
  }

  const double* after_draw(int drawn, int steps, Candidates candidates) {
    const Key key = key_ + one_of_[drawn];
    if (const double* known = memos_[2 * steps + 1].find(key)) return known;
    add(drawn);
    candidates.useful &= ~(Word{left(drawn) == 0} << drawn);
    candidates.spare = hand_.leaving(candidates.spare, -1, game_.goal + steps);
    const double* best = steps == 1 ? widest_discard(candidates) : best_discard(steps, candidates);
    remove(drawn);
    return best;
  }

  const double* best_discard(int steps, Candidates candidates) {
    for (Word tiles = candidates.spare; tiles; tiles &= tiles - 1)
      memos_[2 * steps].expect(key_ - one_of_[lowest_bit(tiles)]);
    Odds best;
    std::fill_n(best.begin(), width_, 0.0);
    for (Word tiles = candidates.spare; tiles; tiles &= tiles - 1) {
      const double* odds = after_discard(lowest_bit(tiles), steps, candidates);
      for (int misses = 0; misses < width_; ++misses)
        best[misses] = std::max(best[misses], odds[misses]);
    }
    return roomy_memo(2 * steps + 1).add_copy(key_, best.data());
  }

  // The same, one step from the goal.
  const double* widest_discard(Candidates candidates) {
    int most = 0;
    for (Word tiles = candidates.spare; tiles; tiles &= tiles - 1) {
      const int tile = lowest_bit(tiles);
      hand_.change(tile, -1);
      most = std::max(most, copies_of_useful(candidates.useful));
      hand_.change(tile, 1);
    }
    return roomy_memo(2 * 1 + 1).add(key_, last_step(most));
  }

  void work_out_draw(int steps, Candidates candidates, Odds& odds, double share) {
    watch_.spend(kWork);
    if (steps >= kStepsOfLongWork) progress_(std::min(1.0, done_));
    candidates.useful = hand_.leaving(candidates.useful, 1, game_.goal + steps - 1);
    for (Word tiles = candidates.useful; tiles; tiles &= tiles - 1)
      memos_[2 * steps - 1].expect(key_ + one_of_[lowest_bit(tiles)]);
    std::fill_n(odds.begin(), width_, 0.0);
    int good = 0;
    for (Word tiles = candidates.useful; tiles; tiles &= tiles - 1) {
      const int tile = lowest_bit(tiles), copies = left(tile);
      const double* after = after_draw(tile, steps - 1, candidates);
      good += copies;
      if (share > 0) done_ += share / count_bits(candidates.useful);
      for (int misses = 0; misses < width_; ++misses) odds[misses] += copies * after[misses];
    }
    allow_for_misses(steps, good, odds.data());
  }

  // Turns the sum over the `good` tiles of their odds into the odds before the draw.
  void allow_for_misses(int steps, int good, double* odds) const {
    double after_a_miss = 0;
    for (int misses = 0; misses < width_; ++misses) {
      const int made = game_.draws - steps - misses;
      const int unseen = std::max(in_wall_ - made, good);
      const double each = 1.0 / unseen;
      after_a_miss = odds[misses] = odds[misses] * each + (unseen - good) * each * after_a_miss;
    }
  }

  const double* last_step(int good) {
    std::vector<double>& odds = last_steps_[good];
    if (odds.empty()) {
      odds.assign(width_, good);
      allow_for_misses(1, good, odds.data());
    }
    return odds.data();
  }

  // One step from the goal.
  int copies_of_useful(Word candidates) {
    watch_.spend(kWork);
    int copies = 0;
    for (Word tiles = hand_.leaving(candidates, 1, game_.goal); tiles; tiles &= tiles - 1)
      copies += left(lowest_bit(tiles));
    return copies;
  }

  // If the memos are full between them, the largest forgets all that it has.
  Memo& roomy_memo(int number) {
    if (remembered_ * Memo::bytes_for_each(width_) > game_.memory) {
      const auto smaller = [](const Memo& a, const Memo& b) { return a.size() < b.size(); };
      Memo& largest = *std::max_element(memos_.begin(), memos_.end(), smaller);
      remembered_ -= largest.size();
      largest = Memo(width_);
    }
    ++remembered_;
    return memos_[number];
  }

  Candidates every_candidate() const {
    Candidates all{0, 0};
    for (int tile = 0; tile < kTileKinds; ++tile) {
      if (left(tile) > 0) all.useful |= bit(tile);
      if (game_.hand[tile] + gained_[tile] > 0) all.spare |= bit(tile);
    }
    return all;
  }

  int left(int tile) const { return game_.wall[tile] - std::max(0, gained_[tile]); }

  void add(int tile) {
    hand_.change(tile, 1);
    ++gained_[tile];
    key_ = key_ + one_of_[tile];
  }

  void remove(int tile) {
    hand_.change(tile, -1);
    --gained_[tile];
    key_ = key_ - one_of_[tile];
  }

  const Game& game_;
  Watch& watch_;
  const Progress& progress_;
  double done_ = 0;
  Changing hand_;
  std::array<int, kTileKinds> gained_{};  // Since the first hand.
  Key key_;  // Of those gains. A sum may wrap round, which loses nothing.
  std::array<Key, kTileKinds> one_of_;
  int in_wall_ = 0, width_ = 0;
  std::vector<Memo> memos_;  // At 2 * steps before a draw, and at the next before a discard.
  std::size_t remembered_ = 0;
  std::array<std::vector<double>, kMostDraws + 1> last_steps_;  // By the copies of useful tiles.
};

inline std::vector<Outcome> outcomes(const Game& game, const HandRules& rules,
                                     const std::vector<int>& discards, Watch& watch,
                                     const Progress& progress) {
  const bool concealed = game.called == Counts{};
  if (concealed && rules.usual)
    return Solo<UsualHand>(game, rules, watch, progress).outcomes(discards);
  if (concealed && rules.whole_set)
    return Solo<Afresh<ConcealedHand>>(game, rules, watch, progress).outcomes(discards);
  return Solo<Afresh<AnyHand>>(game, rules, watch, progress).outcomes(discards);
}

}  // namespace meldpath::chance
