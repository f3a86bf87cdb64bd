// Wins, waits and shanten of a concealed hand, each in a dozen or so table look-ups.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "common/bits.hpp"
#include "hand/tables.hpp"

namespace meldpath {

constexpr int kTileKinds = 34;
using Counts = std::array<std::uint8_t, kTileKinds>;

// The same bits as in core/hand_rules.py.
enum HandRule { kSevenPairs = 1, kQuadIsTwoPairs = 2, kThirteenOrphans = 4, kCountMelded = 8 };

// A set of sizes modulo 3.
enum HandSize { kWaiting = 1 << 1, kFull = 1 << 2, kAnySize = kWaiting | kFull };

class Hand {
 public:
  // Takes any 34 bytes. Nothing but legal() may be asked until legal() has said yes.
  explicit Hand(const std::uint8_t* counts) : counts_(counts) {
    Word over = 0, words[4], ninths[4] = {};
    for (int suit = 0; suit < 4; ++suit) {
      words[suit] = suit < 3 ? load_bytes(counts + 9 * suit) : load_bytes(counts + 26) >> 8;
      if (suit < 3) ninths[suit] = counts[9 * suit + 8];
      over |= words[suit] | (words[suit] + 123 * kEveryByte) | ninths[suit] | (ninths[suit] + 123);
    }
    if (over & 128 * kEveryByte) return;  // A count above 4 leaves the size at 0.
    for (int suit = 0; suit < 4; ++suit) {
      // Eight counts become four base-25 digits, then two base-625 digits.
      const Word twos = (words[suit] * 5 + (words[suit] >> 8)) & 0x00FF00FF00FF00FF;
      const Word fours = (twos * 25 + (twos >> 16)) & 0x0000FFFF0000FFFF;
      const Word fields = tables::kHead[suit == 3][fours & 0xFFFF] +
                          tables::kTail[suit == 3][(fours >> 32) * 5 + ninths[suit]];
      shape_[suit] = tables::kShape.of(fields);
      total_ += fields;
    }
  }

  int size() const { return tables::kTiles.of(total_); }
  bool legal(HandSize sizes) const { return size() <= 14 && (sizes >> size() % 3 & 1); }

  // The tiles missing from the nearest winning hand, less one.
  int shanten(int rules) const {
    using namespace tables;
    const int left = kMerged[kClass[shape_[0]]][kClass[shape_[1]]];
    const int right = kMerged[kClass[shape_[2]]][kClass[shape_[3]]];
    const int standard = kMissing[size() / 3][left][right];
    return std::min({standard, missing_for_pairs(rules), missing_for_orphans(rules)}) - 1;
  }

  bool wins(int rules) const { return shanten(rules) < 0; }

  // Bit t is set when tile t completes a hand of 3n+1 tiles.
  Word waits(int rules) const {
    using namespace tables;
    Word entry[4], remainders = 0, found = 0;
    for (int suit = 0; suit < 4; ++suit) {
      entry[suit] = kWaits[shape_[suit]];
      remainders += entry[suit] >> kRemainderShift;
    }
    for (int suit = 0; suit < 4; ++suit) {
      const Word others = entry[suit ^ 1] & entry[suit ^ 2] & entry[suit ^ 3];
      found |= (entry[suit] & 511) * (others >> kCompleteBit & 1) << 9 * suit;
    }
    if (remainders > 4) found = 0;  // The suits would bring more than one pair between them.
    if (missing_for_pairs(rules) == 1) found |= tiles_where([](Word n) { return n; });
    if (missing_for_orphans(rules) == 1) {
      const Word absent = kOrphans & tiles_where([](Word n) { return ~(n | n >> 1 | n >> 2); });
      found |= absent ? absent : kOrphans;
    }
    return found;
  }

  int missing_for_pairs(int rules) const {
    if (size() < 13 || !(rules & kSevenPairs)) return kNever;
    const int pairs = tables::kPairs.of(total_);
    if (rules & kQuadIsTwoPairs) return 7 - pairs - tables::kQuads.of(total_);
    return 7 - pairs + std::max(0, 7 - tables::kKinds.of(total_));
  }

  int missing_for_orphans(int rules) const {
    if (size() < 13 || !(rules & kThirteenOrphans)) return kNever;
    return 14 - tables::kOrphanKinds.of(total_) - (tables::kOrphanPairs.of(total_) > 0);
  }

 private:
  static constexpr int kNever = 99;
  static constexpr Word kOrphans = 0x101 | 0x101 << 9 | 0x101 << 18 | Word{0x7F} << 27;

  // `test` takes eight counts at a time, and answers in the lowest bit of each byte.
  template <class Test>
  Word tiles_where(Test test) const {
    Word tiles = 0;
    for (const int first : {0, 8, 16, 24, 26})
      tiles |= lowest_bits(test(load_bytes(counts_ + first))) << first;
    return tiles;
  }

  const std::uint8_t* counts_;
  int shape_[4] = {};
  Word total_ = 0;
};

}  // namespace meldpath
