// A hash table from a hand to a row of numbers, by open addressing. The rows lie in blocks, in the
// order in which they came, so that growing moves none of them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "common/bits.hpp"

namespace meldpath::chance {

// A hand's counts as the digits of two numbers. No two hands of one search have the same.
struct Key {
  Word low = 0, high = 0;

  Key operator+(Key other) const { return {low + other.low, high + other.high}; }
  Key operator-(Key other) const { return {low - other.low, high - other.high}; }
  bool operator==(Key other) const { return low == other.low && high == other.high; }
};

class Memo {
 public:
  explicit Memo(int width) : width_(std::size_t(width)), slots_(std::size_t{1} << bits_) {}

  const double* find(Key key) const { return slots_[place_of(key)].row; }

  // The key must be new, and the row must outlast the memo. Gives the row.
  const double* add(Key key, const double* row) {
    if (2 * ++size_ > slots_.size()) grow();
    slots_[place_of(key)] = {key, row};
    return row;
  }

  // The same, with a copy of the row.
  const double* add_copy(Key key, const double* row) {
    const std::size_t in_block = copies_++ % kRowsInBlock;
    if (in_block == 0) blocks_.emplace_back(new double[kRowsInBlock * width_]);
    double* const copy = blocks_.back().get() + in_block * width_;
    std::copy_n(row, width_, copy);
    return add(key, copy);
  }

  std::size_t size() const { return size_; }

  // At most, with the moment at which the old slots and the new ones are both there.
  static std::size_t bytes_for_each(int width) { return width * sizeof(double) + 6 * sizeof(Slot); }

 private:
  static constexpr std::size_t kRowsInBlock = 128;

  struct Slot {
    Key key;
    const double* row = nullptr;
  };

  // Where the key is, or else the free slot where it belongs.
  std::size_t place_of(Key key) const {
    Word mixed = key.low * 0x9E3779B97F4A7C15 + key.high * 0xC2B2AE3D27D4EB4F;
    mixed = (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15;
    std::size_t place = std::size_t(mixed >> (64 - bits_));
    while (slots_[place].row && !(slots_[place].key == key))
      place = (place + 1) & bits_below(bits_);
    return place;
  }

  void grow() {
    const auto old = std::exchange(slots_, std::vector<Slot>(std::size_t{1} << ++bits_));
    for (const Slot& slot : old)
      if (slot.row) slots_[place_of(slot.key)] = slot;
  }

  int bits_ = 5;
  std::size_t width_, size_ = 0, copies_ = 0;
  std::vector<Slot> slots_;
  std::vector<std::unique_ptr<double[]>> blocks_;
};

}  // namespace meldpath::chance
