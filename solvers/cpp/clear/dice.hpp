// Random numbers by SplitMix64. Unlike the standard distributions, they are alike on every machine.
#pragma once

#include <cstdint>
#include <vector>

namespace meldpath {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  // From 0 to count - 1. Each has its fair chance to within 2^-32.
  std::uint32_t below(std::uint32_t count) { return std::uint32_t((next() >> 32) * count >> 32); }

  int one_of(const std::vector<int>& items) { return items[below(std::uint32_t(items.size()))]; }

 private:
  std::uint64_t next() {
    std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
    return mixed ^ mixed >> 31;
  }

  std::uint64_t state_;
};

}  // namespace meldpath
