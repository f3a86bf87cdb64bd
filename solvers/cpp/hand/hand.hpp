// A concealed hand of up to 17 tiles, as the tables see it: every tile has four copies, and none
// is wild. Each suit looks up its distances, and a min-plus convolution, itself tabled, merges
// them. Wins, waits and shanten each take a dozen or so look-ups.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "hand/suit.hpp"

// The look-ups are so short that a call, and the stores that it needs, would add a fifth to them.
#ifdef _MSC_VER
#define MELDPATH_INLINE __forceinline
#else
#define MELDPATH_INLINE inline __attribute__((always_inline))
#endif

namespace meldpath {

class Hand {
 public:
  static constexpr int kNever = 99;  // The tiles missing from a form that does not win.

  // Takes any 34 bytes, which must outlive it. Nothing else may be asked unless in_tables().
  MELDPATH_INLINE Hand(const std::uint8_t* counts, TabledForms forms,
                       const std::uint8_t* classes = tables::kClass)
      : counts_(counts), classes_(classes), forms_(forms) {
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
  bool in_tables() const { return size() <= tables::kMostTiles; }
  int quads() const { return tables::kQuads.of(total_); }
  Word held() const { return tiles_where(counts_, holds_any) & ~aside_; }
  Word drawable() const { return kEveryTile & ~tiles_where(counts_, holds_four); }
  const Distances& distances(int suit) const { return tables::kDistances[class_of(suits_[suit])]; }

  // The same hand, as another table of classes sees it.
  Hand by(const std::uint8_t* classes) const {
    Hand other = *this;
    other.classes_ = classes;
    return other;
  }

  // Draws or, if `copies` is negative, discards. The counts that it was given stay as they were, so
  // afterwards only sizes and missing tiles may be asked.
  MELDPATH_INLINE void change(int tile, int copies) {
    const Suit after = suit_after(tile, copies);
    Suit& suit = suits_[kPlaces[tile].suit];
    total_ += after.fields - suit.fields;
    suit = after;
  }

  // Takes out every copy of a tile. It is then no answer to say whether that tile is useful.
  void set_aside(int tile) {
    change(tile, -counts_[tile]);
    aside_ |= bit(tile);
  }

  // The tiles missing from the nearest winning hand of 3n+2 tiles, for n up to 5.
  MELDPATH_INLINE int missing(int n) const {
    const int standard = tables::kMissing[n][half(0)][half(1)];
    return n == 4 ? std::min(standard, missing_for_special_forms(total_)) : standard;
  }

  MELDPATH_INLINE int shanten() const { return missing(size() / 3) - 1; }
  bool wins() const { return shanten() < 0; }

  // Those of the tiles whose change would leave this shanten. No such change may leave a lower one.
  MELDPATH_INLINE Word leaving(Word tiles, int copies, int shanten) const {
    const int n = size() / 3, missing = shanten + 1;
    const bool special_is_near =
        n == 4 && missing_for_special_forms(total_) <= missing + std::max(copies, 0);
    const std::uint8_t* const rows[] = {row_beside(0, n), row_beside(2, n)};
    Word found = 0;
    while (tiles) {
      const int tile = take_lowest(tiles);
      const int after = missing_after(tile, copies, rows[kPlaces[tile].suit / 2], special_is_near);
      found |= Word{after == missing} << tile;
    }
    return found;
  }

  // Bit t is set when tile t completes a hand of 3n+1 tiles.
  MELDPATH_INLINE Word waits() const {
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
    if (size() == 13 && missing_for_special_forms(total_) == 1)
      found |= useful_for_special_forms(1);
    return found;
  }

  // Bit t is set when drawing tile t lowers the shanten of a hand of 3n+1 tiles.
  Word useful_tiles() const { return useful_tiles(size() / 3, missing(size() / 3)); }

  // The draws that help a form of 3n+2 tiles which is `now` tiles away. No form may be nearer.
  Word useful_tiles(int n, int now) const {
    Word found = n == 4 ? useful_for_special_forms(now) : 0;
    if (tables::kMissing[n][half(0)][half(1)] > now) return found;
    const Word left = drawable();
    const std::uint8_t* const rows[] = {row_beside(0, n), row_beside(2, n)};
#ifdef __GNUC__
#pragma GCC unroll 34  // So that each tile's place is a constant.
#endif
    for (int tile = 0; tile < kTileKinds; ++tile) {
      const int after = missing_after(tile, has(left, tile), rows[kPlaces[tile].suit / 2], false);
      found |= Word(now - after) << tile;
    }
    return found;
  }

  // Whether some winning hand that is `to_draw` tiles away, and so nearest, keeps within
  // `limit(tile)`. That is too few only for the `scarce` tiles. "No" proves nothing.
  template <class Limit>
  MELDPATH_INLINE bool can_draw(int to_draw, Limit limit, Word scarce, int n) const {
    // Mostly none of the nearest hands goes past a limit.
    bool some_go_past = false;
    for (; scarce; scarce &= scarce - 1) {
      const int tile = lowest_bit(scarce);
      const int too_many = limit(tile) + 1 - counts_[tile];
      const std::uint8_t* const row = row_beside(kPlaces[tile].suit, n);
      some_go_past |= !has_room(tile, too_many) ||
                      missing_after(tile, too_many, row, n == 4) == to_draw - too_many;
    }
    if (!some_go_past) return true;

    // Draw greedily. A tile that is not useful now never becomes so, and so one pass is enough.
    Hand hand = *this;
    for (int suit = 0; suit < kSuits && to_draw > 0; ++suit) {
      const std::uint8_t* const row = hand.row_beside(suit, n);
      for (int tile = kRanks * suit; tile < kRanks * suit + ranks_of(suit); ++tile)
        for (int copies = counts_[tile]; copies < std::min(limit(tile), kCopies); ++copies) {
          if (!hand.has_room(tile, 1) || hand.missing_after(tile, 1, row, n == 4) == to_draw) break;
          hand.change(tile, 1);
          --to_draw;
        }
    }
    return to_draw == 0;
  }

 private:
  // The counts of the first four ranks and of the last five, each read as a base-5 number.
  struct Suit {
    int head, tail;
    Word fields;

    static Suit at(int suit, int head, int tail) {
      const bool honours = suit == kHonours;
      return {head, tail, tables::kHead[honours][head] + tables::kTail[honours][tail]};
    }
    int shape() const { return tables::kShape.of(fields); }
  };

  // What one copy of a tile adds to its suit's two numbers.
  struct Place {
    int suit, in_head, in_tail;
  };

  static constexpr std::array<Place, kTileKinds> kPlaces = [] {
    std::array<Place, kTileKinds> places{};
    for (int tile = 0; tile < kTileKinds; ++tile) {
      int value = 1;
      for (int later = tile % kRanks + 1; later < kRanks; ++later) value *= 5;
      places[tile] = {tile / kRanks, value / tables::kTails, value % tables::kTails};
    }
    return places;
  }();

  MELDPATH_INLINE Suit suit_after(int tile, int copies) const {
    const auto& [suit, in_head, in_tail] = kPlaces[tile];
    return Suit::at(suit, suits_[suit].head + copies * in_head,
                    suits_[suit].tail + copies * in_tail);
  }

  int class_of(const Suit& suit) const { return classes_[suit.shape()]; }

  // The class of the first two suits together, or of the last two.
  int half(int which) const {
    return tables::kMerged[class_of(suits_[2 * which])][class_of(suits_[2 * which + 1])];
  }

  // Merging is symmetric, so the half of the hand that a suit is not in picks a row of kMissing.
  const std::uint8_t* row_beside(int suit, int n) const {
    return tables::kMissing[n][half(1 - suit / 2)];
  }

  // The tiles that a change would leave missing. Only its suit is looked up again.
  MELDPATH_INLINE int missing_after(int tile, int copies, const std::uint8_t* row,
                                    bool special) const {
    const int suit = kPlaces[tile].suit;
    const Suit after = suit_after(tile, copies);
    const int standard = row[tables::kMerged[class_of(suits_[suit ^ 1])][class_of(after)]];
    if (!special) return standard;
    return std::min(standard,
                    missing_for_special_forms(total_ + after.fields - suits_[suit].fields));
  }

  bool has_room(int tile, int copies) const {
    return tables::kTiles.of(suits_[kPlaces[tile].suit].fields) + copies <= tables::kMostTiles;
  }

  MELDPATH_INLINE int missing_for_special_forms(Word total) const {
    return std::min(missing_for_pairs(total), missing_for_orphans(total));
  }

  // Each of the seven keeps a first tile of the hand if there is one, and a second if it can.
  int missing_for_pairs(Word total) const {
    if (!forms_.seven_pairs) return kNever;
    const int firsts = first_tiles_of_pairs(total);
    return 14 - std::min(firsts, 7) - std::min(second_tiles_of_pairs(total), 7);
  }

  int first_tiles_of_pairs(Word total) const {
    if (!forms_.quad_is_two_pairs) return tables::kKinds.of(total);
    return tables::kTiles.of(total) - second_tiles_of_pairs(total);
  }

  int second_tiles_of_pairs(Word total) const {
    return tables::kPairs.of(total) + (forms_.quad_is_two_pairs ? tables::kQuads.of(total) : 0);
  }

  int missing_for_orphans(Word total) const {
    if (!forms_.thirteen_orphans) return kNever;
    const int pair = std::min(tables::kOrphanPairs.of(total), 1);
    return 14 - tables::kOrphanKinds.of(total) - pair;
  }

  // The draws that help a special form which is `now` tiles away.
  Word useful_for_special_forms(int now) const {
    const auto odd = [](Word counts) { return counts; };
    const auto one = [](Word counts) { return counts & ~(counts >> 1); };
    Word found = 0;
    if (missing_for_pairs(total_) == now) {
      found |= forms_.quad_is_two_pairs ? tiles_where(counts_, odd) : tiles_where(counts_, one);
      if (first_tiles_of_pairs(total_) < 7)
        found |= kEveryTile & ~(forms_.quad_is_two_pairs ? tiles_where(counts_, odd) : held());
    }
    if (missing_for_orphans(total_) == now) {
      const bool has_pair = tables::kOrphanPairs.of(total_) > 0;
      found |= has_pair ? kOrphans & ~held() : kOrphans;
    }
    return found;
  }

  const std::uint8_t *counts_, *classes_;
  TabledForms forms_;
  Word aside_ = 0;
  Suit suits_[kSuits] = {};
  Word total_ = tables::kTiles.times(255);  // Stays out of the tables if a count is above four.
};

}  // namespace meldpath
