// A hash set of equally long bitsets, by linear probing. It compares whole keys: a hit is a proof.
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

  explicit PositionSet(std::size_t words) : words_(words), slots_(kFirstSlots) {}

  // A full set, of about 400 MB, ignores new keys.
  bool full() const { return keys_.size() + 2 * size_ >= kMostWords; }
  bool contains(const Key& key) const { return slots_[find(key, hash_of(key))].number != 0; }

  void insert(const Key& key) {
    if (full()) return;
    const std::uint32_t hash = hash_of(key);
    keys_.insert(keys_.end(), key.begin(), key.end());
    slots_[find(key, hash)] = {hash, ++size_};
    if (2 * std::size_t{size_} >= slots_.size()) grow();
  }

 private:
  static constexpr std::size_t kFirstSlots = 1024, kMostWords = std::size_t{1} << 25;
  static constexpr Word kGoldenRatio = 0x9E3779B97F4A7C15;  // Of 2^64: it scatters bits well.

  // With the hash at hand, a miss and a growth read no keys, which are seldom in the cache.
  struct Slot {
    std::uint32_t hash;
    std::uint32_t number;  // Keys are numbered from 1; 0 is an empty slot.
  };

  static std::uint32_t hash_of(const Key& key) {
    Word hash = 0;
    for (const Word word : key) {
      hash = (hash ^ word ^ (word >> 32)) * kGoldenRatio;
      hash ^= hash >> 32;
    }
    return std::uint32_t(hash);
  }

  // The slot that holds the key, or the empty one where it belongs.
  std::size_t find(const Key& key, std::uint32_t hash) const {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
      const Slot slot = slots_[at];
      if (slot.number == 0) return at;
      const Word* stored = keys_.data() + (slot.number - 1) * words_;
      if (slot.hash == hash && std::equal(key.begin(), key.end(), stored)) return at;
    }
  }

  void grow() {
    std::vector<Slot> wider(2 * slots_.size());
    const std::size_t mask = wider.size() - 1;
    for (const Slot slot : slots_) {
      if (slot.number == 0) continue;
      std::size_t at = slot.hash & mask;
      while (wider[at].number != 0) at = (at + 1) & mask;
      wider[at] = slot;
    }
    slots_.swap(wider);
  }

  std::size_t words_;
  std::uint32_t size_ = 0;
  std::vector<Word> keys_;
  std::vector<Slot> slots_;
};

}  // namespace meldpath
