// A small number for each of 64 positions. The compiler turns each operation into a few vector
// instructions, so code that reads as if for one position runs on all of them, with no branch.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

#include "common/bits.hpp"

namespace meldpath {

constexpr int kBatchSize = 64;

// Arithmetic is modulo 256. As a truth value a byte is 255 or 0, so `&` selects by it.
struct alignas(16) Batch {
  Batch() = default;
  Batch(int value) { std::fill_n(at, kBatchSize, std::uint8_t(value)); }

  // The truth values, as bits.
  Word bits() const {
    Word word = 0;
    for (int i = 0; i < kBatchSize; i += 8) word |= lowest_bits(load_bytes(at + i)) << i;
    return word;
  }

  template <class Operation>
  static Batch each(const Batch& a, const Batch& b, Operation operation) {
    Batch result;
    for (int i = 0; i < kBatchSize; ++i) result.at[i] = std::uint8_t(operation(a.at[i], b.at[i]));
    return result;
  }

  friend Batch operator+(const Batch& a, const Batch& b) { return each(a, b, std::plus()); }
  friend Batch operator-(const Batch& a, const Batch& b) { return each(a, b, std::minus()); }
  friend Batch operator&(const Batch& a, const Batch& b) { return each(a, b, std::bit_and()); }
  friend Batch operator|(const Batch& a, const Batch& b) { return each(a, b, std::bit_or()); }
  friend Batch operator==(const Batch& a, const Batch& b) {
    return each(a, b, [](auto x, auto y) { return x == y ? 255 : 0; });
  }
  friend Batch min(const Batch& a, const Batch& b) {
    return each(a, b, [](auto x, auto y) { return x < y ? x : y; });
  }
  friend Batch max(const Batch& a, const Batch& b) {
    return each(a, b, [](auto x, auto y) { return x > y ? x : y; });
  }
  // By how much `a` is above `b`, if it is.
  friend Batch excess(const Batch& a, const Batch& b) { return max(a, b) - b; }

  std::uint8_t at[kBatchSize];
};

}  // namespace meldpath
