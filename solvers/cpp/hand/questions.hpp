// The questions about a hand, under any rules. Each asks the tables where their answer is sure to
// hold, in nanoseconds, and the dynamic programme of nearest.hpp otherwise, in microseconds.
//
// The tables give every tile four copies. Fewer can only take a hand further from a win. More can
// bring it nearer, but by one tile at most for each quad that it holds (see make_tables.cpp).
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "hand/hand.hpp"
#include "hand/readings.hpp"

namespace meldpath {

enum class Question { is_win, decompositions, waits, shanten, useful_tiles, discards };

constexpr HandSize sizes_for(Question question) {
  if (question == Question::shanten) return kAnySize;
  return question == Question::waits || question == Question::useful_tiles ? kWaiting : kFull;
}

// The shanten of a hand for which the rules allow no winning hand of that size.
constexpr int kNoWinningHand = kUnreachable;

// A concealed hand under the usual rules. It answers as AnyHand does, with the tables alone.
class UsualHand : public Hand {
 public:
  MELDPATH_INLINE UsualHand(const std::uint8_t* counts, const std::uint8_t*, const HandRules& rules)
      : Hand(counts, rules.forms), most_tiles_(rules.most_tiles) {}

  bool legal(HandSize sizes) const { return size() <= most_tiles_ && is_one_of(size(), sizes); }

 private:
  int most_tiles_;
};

// The same beside called melds, which use up copies and leave no room for a special form. It knows
// only its shanten.
class OpenHand {
 public:
  MELDPATH_INLINE OpenHand(const std::uint8_t* counts, const std::uint8_t* called, const HandRules&)
      : hand_(counts, {}), counts_(counts), called_(called) {
    for (const int first : kWordsOfCounts) {
      const Word melded = load_bytes(called + first);
      too_many_ |= bytes_above(melded, kCopies);
      too_many_ |= bytes_above(melded + load_bytes(counts + first), kCopies);
    }
  }

  bool legal(HandSize sizes) const {
    return hand_.in_tables() && is_one_of(size(), sizes) && !too_many_;
  }
  int size() const { return hand_.size(); }

  MELDPATH_INLINE int shanten() const {
    const int n = size() / 3, missing = hand_.missing(n);
    const auto limit = [this](int tile) { return kCopies - called_[tile]; };
    return (hand_.can_draw(missing, limit, may_run_out(missing), n) ? missing : by_suits(n)) - 1;
  }

 private:
  // The tiles missing from n melds and a pair. The tables serve for a suit with no called tile.
  int by_suits(int n) const {
    Counts limits;
    for (int tile = 0; tile < kTileKinds; ++tile) limits[tile] = kCopies - called_[tile];
    const Word called = tiles_where(called_, holds_any);
    Distances all{};
    for (int suit = 0; suit < kSuits; ++suit) {
      const int first = kRanks * suit;
      const Distances own = called >> first & bits_below(kRanks)
                                ? suit_distances(counts_ + first, &limits[first], suit)
                                : hand_.distances(suit);
      all = suit == 0 ? own : merge(all, own);
    }
    return all[tables::entry(n, 1)];
  }

  // The called tiles that would run out, if every missing tile were of their kind.
  Word may_run_out(int missing) const {
    Word tiles = 0;
    for (const int first : kWordsOfCounts) {
      const Word melded = load_bytes(called_ + first);
      const Word wanted = melded + load_bytes(counts_ + first) + missing * kEveryByte;
      tiles |= lowest_bits((bytes_above(melded, 0) & bytes_above(wanted, kCopies)) >> 7) << first;
    }
    return tiles;
  }

  Hand hand_;
  const std::uint8_t *counts_, *called_;
  Word too_many_ = 0;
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
    return holdable_ && size_ <= rules_.most_tiles && is_one_of(size_, sizes);
  }
  int size() const { return size_; }

  // The real tiles are within the limits already, so none of those matters here.
  bool wins() const {
    const Hand hand(natural_.data(), rules_.forms);
    bool tabled_forms_fail = false;
    if (fits_tables(hand)) {
      const int missing = hand.missing(size_ / 3);
      if (missing == jokers_ && (jokers_ == 0 || rules_.kinds == kEveryTile)) return true;
      tabled_forms_fail = missing - std::min(jokers_, hand.quads()) > jokers_;
    }
    for (const Blueprint& plan : blueprints()) {
      if ((plan.tabled() && tabled_forms_fail) || fewest_possible(plan) > jokers_) continue;
      if (fewest_missing(plan, natural_, nullptr, 0) == jokers_) return true;
    }
    return false;
  }

  int shanten() const {
    int best = missing_by_tables();
    const bool by_tables = best != kUnreachable;
    for (const Blueprint& plan : blueprints()) {
      if ((plan.tabled() && by_tables) || fewest_possible(plan) >= best) continue;
      best = std::min(best, missing_by_programme(plan));
    }
    // Each joker in the hand stands for one of the tiles that the natural ones lack.
    return best == kUnreachable ? kNoWinningHand : best - jokers_ - 1;
  }

  Word waits() const {
    const Hand hand(natural_.data(), rules_.forms);
    const bool beyond_tables = rules_.wild || rules_.knitted || rules_.other_forms ||
                               (rules_.fifth_copy && hand.quads() > 0);
    if (fits_tables(hand) && !beyond_tables) return hand.waits() & drawable();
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
    for (const Blueprint& plan : blueprints()) {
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

  const std::vector<Blueprint>& blueprints() const { return rules_.blueprints[size_ / 3]; }

  bool fits_tables(const Hand& hand) const {
    return hand.in_tables() && size_ <= tables::kMostTiles;
  }

  // For the forms that the tables know; or kUnreachable, where they cannot be sure.
  int missing_by_tables() const {
    const Hand hand(natural_.data(), rules_.forms);
    if (!fits_tables(hand)) return kUnreachable;
    if ((rules_.wild || rules_.fifth_copy) && hand.quads() > 0) return kUnreachable;
    const int n = size_ / 3;
    const int missing = hand.missing(n);
    const auto limit = [this](int tile) { return int{limits_[tile]}; };
    return hand.can_draw(missing, limit, scarce(), n) ? missing : kUnreachable;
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

  int missing_by_programme(const Blueprint& plan) const {
    if (rules_.fifth_copy) return fewest_missing(plan, natural_, nullptr, 0);
    if (jokers_in_set_ > 0) {
      // If there are jokers enough for all that is missing, then no limit stands in the way.
      const int unlimited = fewest_missing(plan, natural_, nullptr, 0);
      if (unlimited <= jokers_in_set_ || unlimited == kUnreachable) return unlimited;
    }
    return fewest_missing(plan, natural_, limits_.data(), jokers_in_set_);
  }

  const HandRules& rules_;
  Counts natural_;  // The concealed tiles other than jokers.
  Counts limits_;   // The most of each that a target may hold, with none for a joker.
  int size_ = 0, jokers_ = 0, jokers_in_set_ = 0;
  Word drawable_jokers_ = 0;
  bool holdable_ = true;
};

}  // namespace meldpath
