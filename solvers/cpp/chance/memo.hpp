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

// A hand's counts as the digits of two numbers, each times an odd constant. That loses nothing, so
// no two hands of one search have the same key, and it spreads them over all the bits.
struct Key {
  Word low = 0, high = 0;

  Key operator+(Key other) const { return {low + other.low, high + other.high}; }
  Key operator-(Key other) const { return {low - other.low, high - other.high}; }
  bool operator==(Key other) const { return low == other.low && high == other.high; }
};

class Memo {
 public:
  explicit Memo(int width) : width_(std::size_t(width)), slots_(bit(bits_)) {}

  const double* find(Key key) const { return slots_[place_of(key)].row; }

  // Starts to load what `find` will need, so that the waits for several keys overlap.
  void expect([[maybe_unused]] Key key) const {
#ifdef __GNUC__
    __builtin_prefetch(&slots_[home_of(key)]);
#endif
  }

  // The key must be new, and the row must outlast the memo. Gives the row.
  const double* add(Key key, const double* row) {
    if (2 * ++size_ > bit(bits_)) grow();
    slots_[place_of(key)] = {key, row};
    return row;
  }

  // The same, with a copy of the row.
  const double* add_copy(Key key, const double* row) {
    const std::size_t in_block = copies_++ % kRowsInBlock;
    if (in_block == 0) blocks_.push_back(Block(new double[kRowsInBlock * width_]));
    double* const copy = blocks_.back().get() + in_block * width_;
    std::copy_n(row, width_, copy);
    return add(key, copy);
  }

  std::size_t size() const { return size_; }

  // At most, with the moment at which the old slots and the new ones are both there.
  static std::size_t bytes_for_each(int width) { return width * sizeof(double) + 6 * sizeof(Slot); }

 private:
  static constexpr std::size_t kRowsInBlock = 128;

  using Block = std::unique_ptr<double[]>;

  struct Slot {
    Key key;
    const double* row = nullptr;
  };

  std::size_t home_of(Key key) const {
    const Word sum = key.low + key.high;
    return std::size_t((sum ^ sum >> 32) * 0x9E3779B97F4A7C15 >> (64 - bits_));
  }

  // Where the key is, or else the free slot where it belongs.
  std::size_t place_of(Key key) const {
    std::size_t place = home_of(key);
    while (slots_[place].row && !(slots_[place].key == key))
      place = (place + 1) & bits_below(bits_);
    return place;
  }

  void grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(bit(++bits_))))
      if (slot.row) slots_[place_of(slot.key)] = slot;
  }

  int bits_ = 5;
  std::size_t width_, size_ = 0, copies_ = 0;
  std::vector<Slot> slots_;
  std::vector<Block> blocks_;
};

}  // namespace meldpath::chance
