// A hand with no called melds, from the whole set, under rules that have jokers or knitted forms.
// It answers by the tables, and asks AnyHand only where they leave a doubt.
//
// Jokers are set aside, and each stands for one of the tiles that the rest lack. A target may go
// past the four copies of a tile, but only by *borrowing* one of the set's jokers for each copy
// more. So the true distance lies between two that are tabled: with four copies, and with any
// number. Those differ only for a hand that holds a quad. The second is right if the set has jokers
// enough for all that is missing.
#pragma once

#include <cstdint>
#include <utility>

#include "hand/knitted.hpp"
#include "hand/questions.hpp"

namespace meldpath {

class ConcealedHand {
 public:
  // It answers only if the rules are `whole_set`. Takes any 34 counts, which must outlive it.
  ConcealedHand(const std::uint8_t* counts, const std::uint8_t*, const HandRules& rules)
      : rules_(rules),
        counts_(counts),
        hand_(counts, rules.forms, rules.wild ? tables::kUnlimitedClass : tables::kClass),
        size_(hand_.size()),
        n_(size_ / 3) {
    if (!hand_.in_tables()) return;
    for (Word wild = rules.wild; wild; wild &= wild - 1) {
      const int joker = lowest_bit(wild);
      hand_.set_aside(joker);
      jokers_ += counts[joker];
      jokers_in_set_ += kCopies;
    }
  }

  bool legal(HandSize sizes) const { return size_ <= rules_.most_tiles && is_one_of(size_, sizes); }
  int size() const { return size_; }
  bool wins() const { return missing(hand_, jokers_ + 1) == jokers_; }

  int shanten() const {
    const int now = missing(hand_);
    const bool sure = !rules_.wild || now <= jokers_in_set_ || hand_.quads() == 0 ||
                      now == missing(hand_.by(tables::kClass));
    return sure ? now - jokers_ - 1 : AnyHand(counts_, nullptr, rules_).shanten();
  }

  // After the draw only the hand's own jokers stand in, and the set always has those.
  Word waits() const {
    if (rules_.wild) {
      if (missing(hand_, jokers_ + 2) != jokers_ + 1) return 0;
      return (natural_draws(hand_, jokers_ + 1) | rules_.wild) & hand_.drawable();
    }
    const Word usual = hand_.waits();
    return has_knits() ? usual | KnittedForms(hand_, n_).useful_tiles(1) : usual;
  }

  Word useful_tiles() const {
    const int now = missing(hand_);
    const Word useful = natural_draws(hand_, now);
    if (!rules_.wild || is_sure(now, useful)) return useful | (rules_.wild & hand_.drawable());
    return AnyHand(counts_, nullptr, rules_).useful_tiles();
  }

 private:
  bool has_knits() const { return rules_.knitted && n_ >= 3; }

  // Exact if it is below `bound`.
  int missing(const Hand& hand, int bound = Hand::kNever) const {
    const int usual = std::min(bound, hand.missing(n_));
    return has_knits() ? KnittedForms(hand, n_).missing(usual) : usual;
  }

  Word natural_draws(const Hand& hand, int now) const {
    Word useful = hand.useful_tiles(n_, now);
    if (has_knits()) useful |= KnittedForms(hand, n_).useful_tiles(now);
    return useful & hand_.drawable() & ~rules_.wild;
  }

  // Whether what the unlimited table gave holds with the jokers that the set has.
  bool is_sure(int now, Word useful) const {
    if (now <= jokers_in_set_ || (useful && now - 1 <= jokers_in_set_)) return true;
    const auto holds_three = [](Word counts) { return counts & counts >> 1; };
    if (hand_.quads() == 0 && !(useful & tiles_where(counts_, holds_three))) return true;
    const Hand limited = hand_.by(tables::kClass);
    return missing(limited) == now && natural_draws(limited, now) == useful;
  }

  const HandRules& rules_;
  const std::uint8_t* counts_;
  Hand hand_;  // Without the jokers.
  int size_, n_;
  int jokers_ = 0, jokers_in_set_ = 0;
};

}  // namespace meldpath
