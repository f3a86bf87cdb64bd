// The 34 kinds of tile, by index: 1-9m, 1-9p, 1-9s and the honours. A set of kinds is a Word.
#pragma once

#include <array>
#include <cstdint>

#include "common/bits.hpp"

namespace meldpath {

constexpr int kTileKinds = 34, kSuits = 4, kRanks = 9, kHonours = 3, kCopies = 4;
constexpr int kLargestHand = 128;  // MAX_SIZE in core/hand_rules.py.

using Counts = std::array<std::uint8_t, kTileKinds>;

constexpr Word kEveryTile = (Word{1} << kTileKinds) - 1;
constexpr Word kTerminals = 0b100000001, kEveryHonour = Word{0b1111111} << kHonours * kRanks;
constexpr Word kOrphans =
    kTerminals | kTerminals << kRanks | kTerminals << 2 * kRanks | kEveryHonour;

constexpr int ranks_of(int suit) { return suit == kHonours ? 7 : kRanks; }
constexpr bool starts_chow(int tile) { return tile / kRanks != kHonours && tile % kRanks < 7; }

// A set of sizes modulo 3.
enum HandSize { kWaiting = 1 << 1, kFull = 1 << 2, kAnySize = kWaiting | kFull };

constexpr bool is_one_of(int size, HandSize sizes) { return sizes >> size % 3 & 1; }

// Where five words begin that cover 34 counts. The last two overlap.
constexpr int kWordsOfCounts[] = {0, 8, 16, 24, kTileKinds - 8};

// The tiles that pass a test. It takes eight counts at a time, and answers in the lowest bit of
// each byte.
template <class Test>
Word tiles_where(const std::uint8_t* counts, Test test) {
  Word tiles = 0;
  for (const int first : kWordsOfCounts)
    tiles |= lowest_bits(test(load_bytes(counts + first))) << first;
  return tiles;
}

// Tests for tiles_where, of counts that are at most four.
constexpr auto holds_any = [](Word counts) { return counts | counts >> 1 | counts >> 2; };
constexpr auto holds_four = [](Word counts) { return counts >> 2; };

}  // namespace meldpath
