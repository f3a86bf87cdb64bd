// The per-suit tables, about 5 MB. make_tables.cpp computes them during the build.
//
// A *shape* is the counts of one suit, with at most 17 tiles. Its first four ranks and its last
// five each look up a word of fields, and the sum of the two words describes the whole shape.
// One field is a minimal perfect hash of the shape, which is its place in the other tables.
#pragma once

#include <array>
#include <cstdint>

#include "hand/tiles.hpp"

namespace meldpath::tables {

constexpr int kMostMelds = 5, kMostTiles = 3 * kMostMelds + 2;
constexpr int kShapes = 886400 + 64200;  // Numbered suits, then honours.
constexpr int kHeads = 5 * 5 * 5 * 5, kTails = 5 * kHeads;
constexpr int kClasses = 256, kMergedClasses = 328;

// At each entry, the fewest tiles that a shape must draw to hold that many melds and pairs (0-1).
constexpr int entry(int melds, int pairs) { return 2 * melds + pairs; }
constexpr int kEntries = entry(kMostMelds, 1) + 1;
using Distances = std::array<std::uint8_t, kEntries>;

// A field of the word. Sums over all four suits fit too.
struct Field {
  int shift, width;
  constexpr int of(Word word) const { return int(word >> shift & ((Word{1} << width) - 1)); }
  constexpr Word times(int value) const { return Word(value) << shift; }
};
constexpr Field kShape{0, 24}, kTiles{24, 8}, kKinds{32, 8}, kPairs{40, 8};
constexpr Field kOrphanKinds{48, 4}, kOrphanPairs{52, 4}, kQuads{56, 8};

// Indexed by [is honours][the counts read as a base-5 number].
extern const Word kHead[2][kHeads], kTail[2][kTails];

// Bits 0-8: the ranks that make the shape complete, that is, melds and at most one pair.
// Bit 9: it is complete already. Bits 10-11: its number of tiles modulo 3.
extern const std::uint16_t kWaits[kShapes];
constexpr int kCompleteBit = 9, kRemainderShift = 10;

// Shapes have under 256 different Distances, and a shape's *class* is the number of its own. In
// kClass a winning hand holds at most four of a tile, and in kUnlimitedClass any number.
extern const std::uint8_t kClass[kShapes], kUnlimitedClass[kShapes];
extern const Distances kDistances[kClasses];

// Two suits merged have few Distances too. With these numbered, merging is a look-up, and
// kMissing[melds] gives the last merge's distance to a whole hand.
extern const std::uint16_t kMerged[kClasses][kClasses];
extern const std::uint8_t kMissing[kMostMelds + 1][kMergedClasses][kMergedClasses];

// Pulls a table into the cache in order, which for a long batch is cheaper than missing at random.
template <class Entry>
void warm(const Entry (&table)[kShapes]) {
  static constexpr int kCacheLine = 64;
  const volatile Entry* entries = table;
  for (int i = 0; i < kShapes; i += kCacheLine / sizeof(Entry))
    static_cast<void>(Entry{entries[i]});
}

}  // namespace meldpath::tables
