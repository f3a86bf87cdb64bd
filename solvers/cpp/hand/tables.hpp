// The per-suit tables, about 1.7 MB. make_tables.cpp computes them during the build.
//
// A *shape* is the counts of one suit, with at most 14 tiles. Its first four ranks and its last
// five each look up a word of fields, and the sum of the two words describes the whole shape.
#pragma once

#include <cstdint>

#include "common/bits.hpp"

namespace meldpath::tables {

constexpr int kShapes = 405350 + 43130;  // Numbered suits, then honours.

// A field of the word. Sums over all four suits fit too.
struct Field {
  int shift, width;
  constexpr int of(Word word) const { return int(word >> shift & ((Word{1} << width) - 1)); }
  constexpr Word times(int value) const { return Word(value) << shift; }
};
constexpr Field kShape{0, 24}, kTiles{24, 8}, kKinds{32, 8}, kPairs{40, 8};
constexpr Field kOrphanKinds{48, 4}, kOrphanPairs{52, 4}, kQuads{56, 8};

// Indexed by [is honours][the counts read as a base-5 number].
extern const Word kHead[2][625], kTail[2][3125];

// Bits 0-8: the ranks that make the shape complete, that is, melds and at most one pair.
// Bit 9: it is complete already. Bits 10-11: its number of tiles modulo 3.
extern const std::uint16_t kWaits[kShapes];
constexpr int kCompleteBit = 9, kRemainderShift = 10;

// Shapes have under 256 different Distances, and so have two suits merged. With these numbered,
// merging is a look-up, and kMissing[melds] gives the last merge's distance to a whole hand.
extern const std::uint8_t kClass[kShapes], kMerged[256][256], kMissing[5][256][256];

// Pulls a table into the cache in order, which for a long batch is cheaper than missing at random.
template <class Entry>
void warm(const Entry (&table)[kShapes]) {
  const volatile Entry* entries = table;
  for (int i = 0; i < kShapes; i += 64 / sizeof(Entry)) static_cast<void>(Entry{entries[i]});
}

}  // namespace meldpath::tables
