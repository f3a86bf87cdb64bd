// A hash set of equally long bitsets. It compares whole keys, so a hit is a proof.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/bits.hpp"

namespace meldpath {

class PositionSet {
 public:
  using Key = std::vector<Word>;

  explicit PositionSet(std::size_t words) : words_(words), slots_(1024) {}

  // A full set, of about 400 MB, ignores new keys.
  bool full() const { return keys_.size() + 2 * size_ >= std::size_t{1} << 25; }
  bool contains(const Key& key) const { return slots_[find(key.data())] != 0; }

  void insert(const Key& key) {
    if (full()) return;
    keys_.insert(keys_.end(), key.begin(), key.end());
    slots_[find(key.data())] = ++size_;
    if (2 * std::size_t{size_} < slots_.size()) return;
    slots_.assign(2 * slots_.size(), 0);
    for (std::uint32_t number = 1; number <= size_; ++number) slots_[find(stored(number))] = number;
  }

 private:
  const Word* stored(std::uint32_t number) const { return keys_.data() + (number - 1) * words_; }

  // The slot that holds the key, or the empty one where it belongs.
  std::size_t find(const Word* key) const {
    Word hash = 0;
    for (std::size_t i = 0; i < words_; ++i) {
      hash = (hash ^ key[i] ^ key[i] >> 32) * 0x9E3779B97F4A7C15;
      hash ^= hash >> 32;
    }
    std::size_t slot = hash & (slots_.size() - 1);
    while (slots_[slot] && !std::equal(key, key + words_, stored(slots_[slot])))
      slot = (slot + 1) & (slots_.size() - 1);
    return slot;
  }

  std::size_t words_;
  std::uint32_t size_ = 0;
  std::vector<Word> keys_;
  std::vector<std::uint32_t> slots_;  // Keys are numbered from 1; 0 is an empty slot.
};

}  // namespace meldpath
