// A concealed hand of up to 17 tiles, as the tables see it: every tile has four copies, and none
// is wild. Each suit looks up its distances, and a min-plus convolution, itself tabled, merges
// them. Wins, waits and shanten each take a dozen or so look-ups.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "common/bits.hpp"
#include "hand/suit.hpp"
#include "hand/tables.hpp"
#include "hand/tiles.hpp"

// The look-ups are so short that a call, and the stores that it needs, would add a fifth to them.
#ifdef _MSC_VER
#define MELDPATH_INLINE __forceinline
#else
#define MELDPATH_INLINE inline __attribute__((always_inline))
#endif

namespace meldpath {

// The special forms that the tables know, beside melds and a pair.
struct TabledForms {
  bool seven_pairs = false;
  bool quad_is_two_pairs = false;
  bool thirteen_orphans = false;
};

template <int most_tiles>
class TabledHand {
 public:
  static constexpr int kMostTiles = most_tiles;
  static constexpr int kNever = 99;  // The tiles missing from a form that does not win.

  // Takes any 34 bytes, which must outlive it. Nothing else may be asked unless in_tables().
  MELDPATH_INLINE explicit TabledHand(const std::uint8_t* counts,
                                      const std::uint8_t* classes = tables::kClass)
      : counts_(counts), classes_(classes) {
    Word eights[kSuits], ninths[kSuits] = {};
    Word too_many = 0;
    for (int suit = 0; suit < kSuits; ++suit) {
      if (suit == kHonours) {
        eights[suit] = load_bytes(counts + kTileKinds - 8) >> 8;  // There are only seven.
      } else {
        eights[suit] = load_bytes(counts + kRanks * suit);
        ninths[suit] = counts[kRanks * suit + 8];
      }
      too_many |= bytes_above(eights[suit], kCopies) | bytes_above(ninths[suit], kCopies);
    }
    if (too_many) return;
    total_ = 0;
    for (int suit = 0; suit < kSuits; ++suit) {
      // Eight counts become four base-25 digits, then two base-625 digits.
      const Word twos = (eights[suit] * 5 + (eights[suit] >> 8)) & kEvenBytes;
      const Word fours = (twos * 25 + (twos >> 16)) & kEvenBytePairs;
      const int head = int(fours & 0xFFFF);
      const int tail = int((fours >> 32) * 5 + ninths[suit]);
      suits_[suit] = Suit::at(suit, head, tail);
      total_ += suits_[suit].fields;
    }
  }

  int size() const { return tables::kTiles.of(total_); }
  bool in_tables() const { return size() <= kMostTiles; }
  bool legal(HandSize sizes) const { return in_tables() && is_one_of(size(), sizes); }
  int quads() const { return tables::kQuads.of(total_); }
  Word held() const { return tiles_where(holds_any) & ~aside_; }

  // The same hand, as another table of classes sees it.
  TabledHand by(const std::uint8_t* classes) const {
    TabledHand other = *this;
    other.classes_ = classes;
    return other;
  }

  // Takes out every copy of a tile. It is then no answer to say whether that tile is useful.
  void set_aside(int tile) {
    add(tile, -counts_[tile]);
    aside_ |= bit(tile);
  }

  // Of the result, only missing() and useful_for_melds() may be asked.
  TabledHand less_one_of_each(Word tiles) const {
    TabledHand rest = *this;
    rest.total_ = suits_[kHonours].fields;
    for (int suit = 0; suit < kHonours; ++suit) {
      rest.suits_[suit] = suits_[suit].less_one_of_each(suit, tiles >> kRanks * suit);
      rest.total_ += rest.suits_[suit].fields;
    }
    return rest;
  }

  // The tiles missing from the nearest winning hand of 3n+2 tiles, for n up to 5.
  MELDPATH_INLINE int missing(int n, TabledForms forms) const {
    const int standard = tables::kMissing[n][half(0)][half(1)];
    if (n != 4) return standard;
    return std::min(standard, missing_for_special_forms(total_, forms));
  }

  MELDPATH_INLINE int shanten(TabledForms forms) const { return missing(size() / 3, forms) - 1; }

  // Bit t is set when tile t completes a hand of 3n+1 tiles.
  MELDPATH_INLINE Word waits(TabledForms forms) const {
    using namespace tables;
    Word entry[kSuits];
    Word remainders = 0;
    for (int suit = 0; suit < kSuits; ++suit) {
      entry[suit] = kWaits[suits_[suit].shape()];
      remainders += entry[suit] >> kRemainderShift;
    }
    Word found = 0;
    for (int suit = 0; suit < kSuits; ++suit) {
      const Word others = entry[suit ^ 1] & entry[suit ^ 2] & entry[suit ^ 3];
      // A mask in place of a branch, which could not be predicted.
      const Word if_others_complete = Word{0} - (others >> kCompleteBit & 1);
      found |= (entry[suit] & bits_below(kRanks) & if_others_complete) << kRanks * suit;
    }
    if (remainders > 4) found = 0;  // The suits would bring more than one pair between them.
    if (size() == 13 && missing_for_special_forms(total_, forms) == 1)
      found |= useful_for_special_forms(1, forms);
    return found;
  }

  // Bit t is set when drawing tile t lowers the shanten of a hand of 3n+1 tiles.
  Word useful_tiles(TabledForms forms) const {
    return useful_tiles(size() / 3, missing(size() / 3, forms), forms);
  }

  // The draws that help a form of 3n+2 tiles which is `now` tiles away. No form may be nearer.
  Word useful_tiles(int n, int now, TabledForms forms) const {
    return useful_for_melds(n, now) | (n == 4 ? useful_for_special_forms(now, forms) : 0);
  }

  Word useful_for_melds(int n, int now) const {
    using namespace tables;
    if (kMissing[n][half(0)][half(1)] > now) return 0;
    const Word drawable = ~tiles_where(holds_four);
    Word found = 0;
    for (int suit = 0; suit < kSuits; ++suit) {
      // Merging is symmetric, so the rest of the hand picks a row of each table.
      const std::uint16_t* with_partner = kMerged[classes_[suits_[suit ^ 1].shape()]];
      const std::uint8_t* with_other_half = kMissing[n][half(1 - suit / 2)];
      for (int rank = 0; rank < ranks_of(suit); ++rank) {
        const int tile = kRanks * suit + rank;
        const Suit drawn = suits_[suit].with(suit, rank, int(drawable >> tile & 1));
        const int after = with_other_half[with_partner[classes_[drawn.shape()]]];
        found |= Word(now - after) << tile;
      }
    }
    return found;
  }

  // Whether some winning hand that is `to_draw` tiles away, and so nearest, keeps within
  // `limit(tile)`. That is below four only for the `scarce` tiles. "No" proves nothing.
  template <class Limit>
  bool can_draw(int to_draw, Limit limit, Word scarce, int n, TabledForms forms) const {
    // Mostly none of the nearest hands goes past a limit.
    bool some_go_past = false;
    for (; scarce; scarce &= scarce - 1) {
      const int tile = lowest_bit(scarce);
      const int too_many = limit(tile) + 1 - counts_[tile];
      some_go_past |=
          !has_room(tile, too_many) || missing_with(tile, too_many, n, forms) == to_draw - too_many;
    }
    if (!some_go_past) return true;

    // Draw greedily. A tile that is not useful now never becomes so, and so one pass is enough.
    TabledHand hand = *this;
    for (int tile = 0; tile < kTileKinds && to_draw > 0; ++tile)
      for (int copies = counts_[tile]; copies < std::min(limit(tile), kCopies); ++copies) {
        if (!hand.has_room(tile, 1) || hand.missing_with(tile, 1, n, forms) == to_draw) break;
        hand.add(tile, 1);
        --to_draw;
      }
    return to_draw == 0;
  }

  // The tiles missing from n melds and a pair, within the same limits; kFar if none fit.
  template <class Limit>
  int missing_within(Limit limit, Word scarce, int n) const {
    Distances all{};
    for (int suit = 0; suit < kSuits; ++suit) {
      Distances own;
      if (scarce >> kRanks * suit & bits_below(kRanks)) {
        std::uint8_t limits[kRanks];
        for (int rank = 0; rank < ranks_of(suit); ++rank)
          limits[rank] = std::uint8_t(limit(kRanks * suit + rank));
        own = suit_distances(counts_ + kRanks * suit, limits, suit == kHonours);
      } else {
        const auto& tabled = tables::kDistances[classes_[suits_[suit].shape()]];
        std::copy_n(tabled, own.size(), own.begin());
      }
      all = suit == 0 ? own : merge(all, own);
    }
    return all[entry(n, 1)];
  }

 private:
  // From a set of five ranks, the first in the lowest bit, to one copy of each as a base-5 number.
  static constexpr std::array<int, 32> kOneOfEach = [] {
    std::array<int, 32> numbers{};
    for (int ranks = 0; ranks < 32; ++ranks)
      for (int rank = 0; rank < 5; ++rank)
        numbers[ranks] = 5 * numbers[ranks] + (ranks >> rank & 1);
    return numbers;
  }();

  // The counts of the first four ranks and of the last five, each read as a base-5 number.
  struct Suit {
    std::uint16_t head, tail;
    int honours;
    Word fields;

    static Suit at(int suit, int head, int tail) {
      const int honours = suit == kHonours;
      return {std::uint16_t(head), std::uint16_t(tail), honours,
              tables::kHead[honours][head] + tables::kTail[honours][tail]};
    }
    Suit with(int suit, int rank, int copies) const {
      static constexpr int kInHead[] = {125, 25, 5, 1, 0, 0, 0, 0, 0};  // A rank's place value.
      static constexpr int kInTail[] = {0, 0, 0, 0, 625, 125, 25, 5, 1};
      return at(suit, head + copies * kInHead[rank], tail + copies * kInTail[rank]);
    }
    Suit less_one_of_each(int suit, Word ranks) const {
      return at(suit, head - kOneOfEach[ranks & 0b1111] / 5,
                tail - kOneOfEach[ranks >> 4 & 0b11111]);
    }
    int shape() const {
      const int place = tables::kShape.of(fields);
      if (kMostTiles <= tables::kMostShortTiles) return place;
      return size() <= tables::kMostShortTiles ? place
                                               : place + tables::kToLongShape[honours][tail];
    }
    int size() const { return tables::kTiles.of(fields); }
  };

  // The class of the first two suits together, or of the last two.
  int half(int which) const {
    using namespace tables;
    return kMerged[classes_[suits_[2 * which].shape()]][classes_[suits_[2 * which + 1].shape()]];
  }

  // counts_ stays as it was.
  void add(int tile, int copies) {
    Suit& suit = suits_[tile / kRanks];
    total_ -= suit.fields;
    suit = suit.with(tile / kRanks, tile % kRanks, copies);
    total_ += suit.fields;
  }

  bool has_room(int tile, int copies) const {
    return suits_[tile / kRanks].size() + copies <= kMostTiles;
  }

  int missing_with(int tile, int copies, int n, TabledForms forms) const {
    using namespace tables;
    const int suit = tile / kRanks;
    const Suit drawn = suits_[suit].with(suit, tile % kRanks, copies);
    const int own = kMerged[classes_[drawn.shape()]][classes_[suits_[suit ^ 1].shape()]];
    const int standard = kMissing[n][own][half(1 - suit / 2)];
    if (n != 4) return standard;
    const Word total = total_ - suits_[suit].fields + drawn.fields;
    return std::min(standard, missing_for_special_forms(total, forms));
  }

  static int missing_for_special_forms(Word total, TabledForms forms) {
    return std::min(missing_for_pairs(total, forms), missing_for_orphans(total, forms));
  }

  // Each of the seven keeps a first tile of the hand if there is one, and a second if it can.
  static int missing_for_pairs(Word total, TabledForms forms) {
    if (!forms.seven_pairs) return kNever;
    const int firsts = first_tiles_of_pairs(total, forms);
    return 14 - std::min(firsts, 7) - std::min(second_tiles_of_pairs(total, forms), 7);
  }

  static int first_tiles_of_pairs(Word total, TabledForms forms) {
    if (!forms.quad_is_two_pairs) return tables::kKinds.of(total);
    return tables::kTiles.of(total) - second_tiles_of_pairs(total, forms);
  }

  static int second_tiles_of_pairs(Word total, TabledForms forms) {
    return tables::kPairs.of(total) + (forms.quad_is_two_pairs ? tables::kQuads.of(total) : 0);
  }

  static int missing_for_orphans(Word total, TabledForms forms) {
    if (!forms.thirteen_orphans) return kNever;
    const int pair = std::min(tables::kOrphanPairs.of(total), 1);
    return 14 - tables::kOrphanKinds.of(total) - pair;
  }

  // The draws that help a special form which is `now` tiles away.
  Word useful_for_special_forms(int now, TabledForms forms) const {
    const auto odd = [](Word counts) { return counts; };
    const auto one = [](Word counts) { return counts & ~(counts >> 1); };
    Word found = 0;
    if (missing_for_pairs(total_, forms) == now) {
      found |= forms.quad_is_two_pairs ? tiles_where(odd) : tiles_where(one);
      if (first_tiles_of_pairs(total_, forms) < 7)
        found |= kEveryTile & ~(forms.quad_is_two_pairs ? tiles_where(odd) : held());
    }
    if (missing_for_orphans(total_, forms) == now) {
      const bool has_pair = tables::kOrphanPairs.of(total_) > 0;
      found |= has_pair ? kOrphans & ~held() : kOrphans;
    }
    return found;
  }

  // `test` takes eight counts at a time, and answers in the lowest bit of each byte.
  template <class Test>
  Word tiles_where(Test test) const {
    return meldpath::tiles_where(counts_, test);
  }

  const std::uint8_t *counts_, *classes_;
  Word aside_ = 0;
  Suit suits_[kSuits] = {};
  Word total_ = tables::kTiles.times(255);  // Stays out of the tables if a count is above four.
};

using Hand = TabledHand<tables::kMostShortTiles>;
using LongHand = TabledHand<tables::kMostTiles>;  // A little slower.

}  // namespace meldpath
