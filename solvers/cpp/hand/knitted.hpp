// The knitted forms, by bit masks and the tables. A *knit* is 147, 258 and 369, each from another
// suit. It wins beside a meld and a pair; and so do any 14 different tiles of a knit and honours.
#pragma once

#include <algorithm>
#include <cstdint>

#include "hand/hand.hpp"

namespace meldpath {

constexpr Word knit(int first_of_m, int first_of_p, int first_of_s) {
  constexpr Word kOneFourSeven = 0b001001001;
  return kOneFourSeven << first_of_m | kOneFourSeven << (kRanks + first_of_p) |
         kOneFourSeven << (2 * kRanks + first_of_s);
}

constexpr Word kKnits[] = {knit(0, 1, 2), knit(0, 2, 1), knit(1, 0, 2),
                           knit(1, 2, 0), knit(2, 0, 1), knit(2, 1, 0)};

class KnittedForms {
 public:
  // For a winning hand of 3n+2 tiles, where n is 3 or 4.
  KnittedForms(const Hand& hand, int n)
      : hand_(hand), n_(n), held_(hand.held()), honours_(count_bits(held_ & kEveryHonour)) {}

  // The tiles missing from the nearest of the forms, or `bound` if that is less.
  int missing(int bound) const {
    for (const Word knit : kKnits) {
      const int absent = count_bits(knit & ~held_);
      bound = std::min(bound, missing_for_singles(absent));
      if (absent < bound) bound = std::min(bound, absent + beside(knit).missing(n_ - 3));
    }
    return bound;
  }

  // The draws that help a form which is `now` tiles away. No form may be nearer.
  Word useful_tiles(int now) const {
    Word found = 0;
    for (const Word knit : kKnits) {
      const int absent = count_bits(knit & ~held_);
      if (missing_for_singles(absent) == now) found |= (knit | kEveryHonour) & ~held_;
      if (absent > now) continue;
      const Hand rest = beside(knit);
      if (absent + rest.missing(n_ - 3) > now) continue;
      found |= knit & ~held_;
      if (absent < now) found |= rest.useful_tiles(n_ - 3, now - absent);
    }
    return found;
  }

 private:
  static constexpr int kInKnit = 9, kSingles = 14;

  int missing_for_singles(int absent) const {
    return n_ == 4 ? kSingles - (kInKnit - absent) - honours_ : Hand::kNever;
  }

  // A meld and a pair never need four of a tile, so the copy that the knit takes is never missed.
  Hand beside(Word knit) const {
    Hand rest = hand_;
    for (Word tiles = knit & held_; tiles; tiles &= tiles - 1) rest.change(lowest_bit(tiles), -1);
    return rest;
  }

  const Hand& hand_;
  int n_;
  Word held_;
  int honours_;
};

}  // namespace meldpath
