// A hand that changes by one tile at a time. `copies` is 1 for a draw and -1 for a discard, and a
// change must leave it legal, with 3n+1 or 3n+2 tiles.
//
// leaving(tiles, copies, wanted) gives those of the tiles whose change would leave that shanten,
// which must be the lowest that such a change could leave.
#pragma once

#include <algorithm>

#include "hand/questions.hpp"
#include "hand/tables.hpp"

namespace meldpath::chance {

// Under any rules. SomeHand is a class that answers for them, and it starts afresh each time.
template <class SomeHand>
class ChangingHand {
 public:
  static constexpr int kWork = 2048;  // For a Watch: what it may cost to try every tile.

  ChangingHand(const Counts& counts, const Counts& called, const HandRules& rules)
      : counts_(counts), called_(called), rules_(rules) {}

  void change(int tile, int copies) { counts_[tile] = std::uint8_t(counts_[tile] + copies); }
  int count(int tile) const { return counts_[tile]; }
  int shanten() const { return SomeHand(counts_.data(), called_.data(), rules_).shanten(); }

  Word leaving(Word tiles, int copies, int wanted) {
    Word found = 0;
    for (; tiles; tiles &= tiles - 1) {
      const int tile = lowest_bit(tiles);
      change(tile, copies);
      if (shanten() == wanted) found |= bit(tile);
      change(tile, -copies);
    }
    return found;
  }

 private:
  Counts counts_, called_;
  const HandRules& rules_;
};

// With no called melds, under the usual rules. Only the suit that changes is looked up again.
class ChangingUsualHand {
 public:
  static constexpr int kWork = 16;

  ChangingUsualHand(const Counts& counts, const Counts&, const HandRules& rules) {
    for (int suit = 0; suit < kSuits; ++suit) {
      suits_[suit] = look_up(suit, 0, 0);
      total_ += suits_[suit].fields;
    }
    for (int tile = 0; tile < kTileKinds; ++tile) change(tile, counts[tile]);
    melds_ = tables::kTiles.of(total_) / 3;
    if (melds_ == 4) forms_ = rules.forms;
  }

  MELDPATH_INLINE void change(int tile, int copies) {
    const Suit after = suit_after(tile, copies);
    Suit& suit = suits_[kPlaces[tile].suit];
    total_ += after.fields - suit.fields;
    suit = after;
    counts_[tile] += copies;
  }

  int count(int tile) const { return counts_[tile]; }

  int shanten() const {
    const int for_melds = tables::kMissing[melds_][half(0)][half(1)];
    return std::min(for_melds, for_special_forms(total_)) - 1;
  }

  MELDPATH_INLINE Word leaving(Word tiles, int copies, int wanted) const {
    using namespace tables;
    const int missing = wanted + 1;
    // Merging is symmetric, so the half of the hand that stays as it is picks a row.
    const std::uint8_t* const rows[] = {kMissing[melds_][half(1)], kMissing[melds_][half(0)]};
    const bool special_is_near = for_special_forms(total_) <= missing + std::max(copies, 0);
    Word found = 0;
    for (; tiles; tiles &= tiles - 1) {
      const int tile = lowest_bit(tiles), suit = kPlaces[tile].suit;
      const Suit after = suit_after(tile, copies);
      int best = rows[suit >> 1][kMerged[suits_[suit ^ 1].of_class][after.of_class]];
      if (special_is_near)
        best = std::min(best, for_special_forms(total_ + after.fields - suits_[suit].fields));
      found |= Word{best == missing} << tile;
    }
    return found;
  }

 private:
  struct Suit {
    int head, tail, of_class;
    Word fields;
  };

  // What one copy of a tile adds to its suit's two base-5 numbers.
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

  MELDPATH_INLINE static Suit look_up(int suit, int head, int tail) {
    using namespace tables;
    const Word fields = kHead[suit == kHonours][head] + kTail[suit == kHonours][tail];
    return {head, tail, kClass[kShape.of(fields)], fields};
  }

  MELDPATH_INLINE Suit suit_after(int tile, int copies) const {
    const Place& place = kPlaces[tile];
    const Suit& now = suits_[place.suit];
    return look_up(place.suit, now.head + copies * place.in_head,
                   now.tail + copies * place.in_tail);
  }

  // The class of the first two suits together, or of the last two.
  int half(int which) const {
    return tables::kMerged[suits_[2 * which].of_class][suits_[2 * which + 1].of_class];
  }

  // The tiles that are missing: 14, less those that the better form keeps.
  MELDPATH_INLINE int for_special_forms(Word total) const {
    using namespace tables;
    int kept = 0;
    if (forms_.seven_pairs) {
      const bool any = forms_.quad_is_two_pairs;
      const int pairs = kPairs.of(total) + (any ? kQuads.of(total) : 0);
      kept = pairs + std::min(7, any ? kTiles.of(total) - pairs : kKinds.of(total));
    }
    if (forms_.thirteen_orphans)
      kept = std::max(kept, kOrphanKinds.of(total) + std::min(1, kOrphanPairs.of(total)));
    return 14 - kept;
  }

  int counts_[kTileKinds] = {};
  Suit suits_[kSuits];
  Word total_ = 0;
  int melds_ = 0;
  TabledForms forms_;
};

}  // namespace meldpath::chance
