// Portable operations on 64-bit words. Those on eight bytes at once are SIMD within a register.
#pragma once

#include <cstdint>
#include <cstring>
#include <utility>

#ifdef _MSC_VER
#include <intrin.h>
#endif

namespace meldpath {

using Word = std::uint64_t;

constexpr Word kEveryByte = 0x0101010101010101;
constexpr Word kEvenBytes = 0x00FF00FF00FF00FF, kEvenBytePairs = 0x0000FFFF0000FFFF;

// The positions of the lowest and the highest set bit. The word must not be zero.
#ifdef _MSC_VER
inline int lowest_bit(Word word) {
  unsigned long at;
  _BitScanForward64(&at, word);
  return int(at);
}
inline int highest_bit(Word word) {
  unsigned long at;
  _BitScanReverse64(&at, word);
  return int(at);
}
#else
inline int lowest_bit(Word word) { return __builtin_ctzll(word); }
inline int highest_bit(Word word) { return 63 - __builtin_clzll(word); }
#endif

// Clears the lowest set bit, and gives its position.
inline int take_lowest(Word& word) { return lowest_bit(std::exchange(word, word & (word - 1))); }

// Masks of one word, for 0 <= at < 64.
inline Word bit(int at) { return Word{1} << at; }
inline bool has(Word bits, int at) { return bits >> at & 1; }
inline Word bits_below(int at) { return bit(at) - 1; }
inline Word bits_above(int at) { return ~Word{1} << at; }

inline int count_bits(Word word) {
  word -= word >> 1 & 0x55 * kEveryByte;  // Each two bits count themselves,
  word = (word & 0x33 * kEveryByte) + (word >> 2 & 0x33 * kEveryByte);  // then each four,
  word = (word + (word >> 4)) & 0x0F * kEveryByte;                      // then each byte.
  return int(word * kEveryByte >> 56);
}

// The top bit of each byte that is above `most`, which is below 128. After a byte that is 128 or
// more, others may be marked too.
inline Word bytes_above(Word bytes, int most) {
  // What takes `most` to 127 takes any more into the top bit, unless that was set already.
  const Word raised = bytes + Word(127 - most) * kEveryByte;
  return (raised | bytes) & 0x80 * kEveryByte;
}

// The lowest bit of each byte, gathered into one byte.
inline Word lowest_bits(Word bytes) { return (bytes & kEveryByte) * 0x0102040810204080 >> 56; }

// Mirrors a square of bits, by swapping ever smaller blocks across its diagonal. Its `side` is 32
// or 64, and no bit may be set outside it.
template <int side>
void transpose(Word* square) {
  Word low = side == 64 ? 0x00000000FFFFFFFF : kEvenBytePairs;
  for (int size = side / 2; size > 0; size /= 2) {
    for (int first = 0; first < side; first += 2 * size)
      for (int row = first; row < first + size; ++row) {
        const Word differ = (square[row] >> size ^ square[row + size]) & low;
        square[row] ^= differ << size;
        square[row + size] ^= differ;
      }
    low ^= low << size / 2;
  }
}

// Eight bytes, with the first in the lowest bits on any machine.
inline Word load_bytes(const void* from) {
  Word word;
  std::memcpy(&word, from, sizeof word);
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
  word = __builtin_bswap64(word);
#endif
  return word;
}

}  // namespace meldpath
