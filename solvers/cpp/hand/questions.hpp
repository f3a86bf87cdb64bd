// The questions about a hand, under any rules. Each asks the tables where their answer is sure to
// hold, in nanoseconds, and the dynamic programme of nearest.hpp otherwise, in microseconds.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "hand/hand.hpp"
#include "hand/nearest.hpp"
#include "hand/readings.hpp"
#include "hand/rules.hpp"

namespace meldpath {

enum class Question { is_win, decompositions, waits, shanten, useful_tiles, discards };

constexpr HandSize sizes_for(Question question) {
  if (question == Question::shanten) return kAnySize;
  return question == Question::waits || question == Question::useful_tiles ? kWaiting : kFull;
}

// The shanten of a hand for which the rules allow no winning hand of that size.
constexpr int kNoWinningHand = kUnreachable - 1;

// A concealed hand under the usual rules. It answers as AnyHand does, with the tables alone.
class UsualHand {
 public:
  UsualHand(const std::uint8_t* counts, const std::uint8_t*, const HandRules& rules)
      : hand_(counts), forms_(rules.forms) {}

  bool legal(HandSize sizes) const { return hand_.legal(sizes); }
  int size() const { return hand_.size(); }
  bool wins() const { return shanten() < 0; }
  int shanten() const { return hand_.shanten(forms_); }
  Word waits() const { return hand_.waits(forms_); }
  Word useful_tiles() const { return hand_.useful_tiles(forms_); }

 private:
  Hand hand_;
  TabledForms forms_;
};

class AnyHand {
 public:
  // Takes any 34 counts, and those of the called tiles or null. Ask legal() before all else.
  AnyHand(const std::uint8_t* counts, const std::uint8_t* called, const HandRules& rules)
      : rules_(rules), limits_(rules.copies) {
    std::copy_n(counts, kTileKinds, natural_.begin());
    if (called) count_called(called);
    std::uint8_t excess = 0;
    for (int tile = 0; tile < kTileKinds; ++tile) {
      size_ += natural_[tile];
      excess |= std::max(natural_[tile], limits_[tile]) ^ limits_[tile];
    }
    if (excess) holdable_ = false;
    for (Word wild = rules.wild; wild; wild &= wild - 1) {
      const int joker = lowest_bit(wild);
      if (natural_[joker] < limits_[joker]) drawable_jokers_ |= bit(joker);
      jokers_ += std::exchange(natural_[joker], std::uint8_t{0});
      jokers_in_set_ += std::exchange(limits_[joker], std::uint8_t{0});
    }
  }

  bool legal(HandSize sizes) const {
    return holdable_ && size_ <= rules_.most_tiles() && is_one_of(size_, sizes);
  }
  int size() const { return size_; }

  bool wins() const {
    const Hand hand(natural_.data());
    if (tables_bound(hand)) {
      if (hand.missing(size_ / 3, rules_.forms) > jokers_) return false;
      // Real tiles are within the limits, and a joker may be any tile of the set.
      if (jokers_ == 0 || rules_.kinds == kEveryTile) return true;
    }
    return missing_by_programme() == 0;
  }

  int shanten() const {
    const Hand hand(natural_.data());
    const int n = size_ / 3;
    if (tables_bound(hand) && hand.nearest_is_within(limits_, scarce(), n, rules_.forms))
      return hand.missing(n, rules_.forms) - jokers_ - 1;
    return missing_by_programme() - 1;
  }

  Word waits() const {
    const Hand hand(natural_.data());
    if (tables_bound(hand) && !rules_.wild) return hand.waits(rules_.forms) & drawable();
    if (shanten() != 0) return 0;
    return draws_where([](const AnyHand& drawn) { return drawn.wins(); });
  }

  // None at all just when there is no winning hand.
  Word useful_tiles() const {
    const int now = shanten();
    if (now == kNoWinningHand) return 0;
    return draws_where([now](const AnyHand& drawn) { return drawn.shanten() < now; });
  }

  // For each blueprint in turn, and at most `most` in all.
  std::vector<std::vector<Reading>> readings(std::size_t most) const {
    std::vector<std::vector<Reading>> found;
    for (const Blueprint& plan : rules_.blueprints[size_ / 3]) {
      found.push_back(Readings::of(plan, natural_, jokers_, most));
      most -= found.back().size();
    }
    return found;
  }

 private:
  void count_called(const std::uint8_t* called) {
    Counts taken;
    std::copy_n(called, kTileKinds, taken.begin());
    std::uint8_t excess = 0;
    for (int tile = 0; tile < kTileKinds; ++tile)
      excess |= std::max(taken[tile], limits_[tile]) ^ limits_[tile];
    if (excess) holdable_ = false;
    if (!rules_.count_melded || rules_.fifth_copy) return;
    for (int tile = 0; tile < kTileKinds; ++tile) limits_[tile] -= taken[tile];
  }

  // Whether no target is nearer than the tables say. They know four copies of each tile; a fifth
  // helps only a hand that holds the other four, which make_tables.cpp checks.
  bool tables_bound(const Hand& hand) const {
    if (!rules_.all_forms_tabled || !hand.in_tables() || size_ > Hand::kMostTiles) return false;
    return !hand.has_quad() || !(rules_.wild || rules_.fifth_copy);
  }

  // The tiles of which a target may hold fewer than four real copies.
  Word scarce() const {
    return kEveryTile & ~tiles_where(limits_.data(), [](Word limits) { return limits >> 2; });
  }

  Word drawable() const {
    Word tiles = 0;
    for (int tile = 0; tile < kTileKinds; ++tile)
      tiles |= Word{natural_[tile] < limits_[tile]} << tile;
    return tiles;
  }

  // For a hand that some draw helps. A joker then helps too, by standing for that tile.
  template <class Helps>
  Word draws_where(Helps helps) const {
    Word found = drawable_jokers_;
    AnyHand drawn = *this;
    ++drawn.size_;
    for (Word tiles = drawable(); tiles; tiles &= tiles - 1) {
      const int tile = lowest_bit(tiles);
      ++drawn.natural_[tile];
      if (helps(drawn)) found |= bit(tile);
      --drawn.natural_[tile];
    }
    return found;
  }

  int missing_by_programme() const {
    int best = kUnreachable;
    for (const Blueprint& plan : rules_.blueprints[size_ / 3])
      if (best > jokers_ && fewest_possible(plan) < best) best = std::min(best, missing_for(plan));
    // Each joker in the hand stands for one of the tiles that the natural ones lack.
    return best == kUnreachable ? best : best - jokers_;
  }

  // A quick bound: the fixed tiles that are absent, or the held tiles that have no place.
  int fewest_possible(const Blueprint& plan) const {
    const Word placeable = plan.sets | plan.pairs | plan.chows | plan.chows << 1 | plan.chows << 2;
    int absent = 0, useless = 0;
    for (int tile = 0; tile < kTileKinds; ++tile) {
      absent += std::max(0, plan.fixed[tile] - natural_[tile]);
      if (!has(placeable, tile)) useless += std::max(0, natural_[tile] - plan.fixed[tile]);
    }
    return std::max(absent, useless + jokers_);
  }

  int missing_for(const Blueprint& plan) const {
    if (rules_.fifth_copy) return fewest_missing(plan, natural_, nullptr, 0);
    if (jokers_in_set_ > 0) {
      // If there are jokers enough for all that is missing, then no limit stands in the way.
      const int unlimited = fewest_missing(plan, natural_, nullptr, 0);
      if (unlimited <= jokers_in_set_ || unlimited == kUnreachable) return unlimited;
    }
    return fewest_missing(plan, natural_, &limits_, jokers_in_set_);
  }

  const HandRules& rules_;
  Counts natural_;  // The concealed tiles other than jokers.
  Counts limits_;   // The most of each that a target may hold, with none for a joker.
  int size_ = 0, jokers_ = 0, jokers_in_set_ = 0;
  Word drawable_jokers_ = 0;
  bool holdable_ = true;
};

}  // namespace meldpath
