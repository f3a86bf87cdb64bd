// A hash set of equally long bitsets, by linear probing. It compares whole keys: a hit is a proof.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

#include "common/bits.hpp"

namespace meldpath {

// What a search may store. Its vectors grow by doubling, so it can hold more for a moment.
constexpr std::size_t kMostBytes = 300'000'000;
struct TooLarge : std::bad_alloc {};

// Mixes one more word into a hash, whose top bits are then the best.
inline Word mixed(Word hash, Word word) {
  constexpr Word kGoldenRatio = 0x9E3779B97F4A7C15;  // Of 2^64: it scatters bits well.
  hash ^= word;
  return (hash ^ hash >> 32) * kGoldenRatio;
}

// The keys are numbered from 0 as they come, and lie in memory in that order.
class PositionSet {
 public:
  using Key = std::vector<Word>;

  explicit PositionSet(std::size_t words) : words_(words), slots_(kFirstSlots) {}

  std::uint32_t size() const { return size_; }
  std::size_t bytes() const { return keys_.size() * sizeof(Word) + slots_.size() * sizeof(Slot); }
  const Word* operator[](std::uint32_t number) const { return &keys_[number * words_]; }
  bool contains(const Word* key) const { return slots_[find(key, hash_of(key))].count != 0; }

  // Returns the key's number, which is the last if the key is new.
  std::uint32_t insert(const Word* key) {
    const std::uint32_t hash = hash_of(key);
    Slot& slot = slots_[find(key, hash)];
    if (slot.count != 0) return slot.count - 1;
    for (std::size_t i = 0; i < words_; ++i) keys_.push_back(key[i]);
    slot = {hash, ++size_};
    if (2 * std::size_t{size_} >= slots_.size()) grow();
    return size_ - 1;
  }

  void clear() {
    size_ = 0;
    keys_.clear();
    std::fill(slots_.begin(), slots_.end(), Slot{});
  }

 private:
  static constexpr std::size_t kFirstSlots = 1024;

  // With the hash at hand, a miss and a growth read no keys, which are seldom in the cache.
  struct Slot {
    std::uint32_t hash;
    std::uint32_t count;  // Of the keys up to this one; 0 in an empty slot.
  };

  std::uint32_t hash_of(const Word* key) const {
    Word hash = 0;
    for (std::size_t i = 0; i < words_; ++i) hash = mixed(hash, key[i]);
    return std::uint32_t(hash >> 32);
  }

  // A key is too short to be worth a call of memcmp.
  bool is_key(std::uint32_t number, const Word* key) const {
    Word differences = 0;
    for (std::size_t i = 0; i < words_; ++i) differences |= key[i] ^ (*this)[number][i];
    return differences == 0;
  }

  // The slot that holds the key, or the empty one where it belongs.
  std::size_t find(const Word* key, std::uint32_t hash) const {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
      const Slot slot = slots_[at];
      if (slot.count == 0) return at;
      if (slot.hash == hash && is_key(slot.count - 1, key)) return at;
    }
  }

  void grow() {
    std::vector<Slot> wider(2 * slots_.size());
    const std::size_t mask = wider.size() - 1;
    for (const Slot slot : slots_) {
      if (slot.count == 0) continue;
      std::size_t at = slot.hash & mask;
      while (wider[at].count != 0) at = (at + 1) & mask;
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
