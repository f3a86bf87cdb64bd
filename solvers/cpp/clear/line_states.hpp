// What a line along the gravity can come to hold, as tiles leave it and the others slide.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "clear/diagram.hpp"
#include "clear/lanes.hpp"

namespace meldpath {

using Places = std::uint32_t;  // A set of places in a line, with its margins.

inline Places only(int place) { return Places{1} << place; }
inline bool several(Places places) { return places & (places - 1); }

// The places from the lowest of these to the highest.
inline Places hull(Places places) {
  return Places(bit(highest_bit(places) + 1) - bit(lowest_bit(places)));
}

struct LineState {
  struct Tile {
    unsigned kind;
    int place;
    Places span;  // Its own place, and the free ones that it sees along the line.
  };

  // A place, and the free ones on both sides of it.
  Places span(int place) const {
    const Word blocked = ~Word{free};
    return Places(bit(lowest_bit(blocked & bits_above(place))) -
                  bit(highest_bit(blocked & bits_below(place)) + 1));
  }

  std::vector<std::int32_t> cells;  // As in a Board, but a tile is 1 more than its kind's number.
  std::vector<Tile> tiles;
  Word kinds = 0;  // Their numbers, modulo 64.
  Places free = 0;
  std::vector<Places> runs;                  // The free places, split where they are not adjacent.
  std::vector<std::pair<Tile, Tile>> pairs;  // Of equal tiles.
};

// Numbers the states, so that one with more tiles has a greater number.
class LineStates {
 public:
  static constexpr int kLongest = 32 - 2 * kMargin;

  explicit LineStates(const BoardRules& rules)
      : gravity_{kRow, rules.gravity->first_half, rules.gravity->second_half},
        outside_(rules.outside) {}

  std::size_t bytes() const { return states_.size() * kBytesEach + after_.bytes(); }
  std::size_t size() const { return states_.size(); }
  static std::uint32_t index(std::uint32_t number) { return number & bits_below(kIndexBits); }
  const LineState& operator[](std::uint32_t number) const { return *states_[index(number)]; }

  std::uint32_t number_of(const std::vector<std::int32_t>& cells) {
    const auto [entry, is_new] = numbers_.try_emplace(cells);
    if (is_new) {
      states_.push_back(std::make_unique<LineState>(described(cells)));
      entry->second = std::uint32_t(states_.back()->tiles.size() << kIndexBits | (size() - 1));
    }
    return entry->second;
  }

  // The state once the tiles at some places have gone.
  std::uint32_t without(std::uint32_t number, Places gone) {
    return after_.get(number, gone, [&] {
      std::vector<std::int32_t> cells = (*this)[number].cells;
      for (; gone; gone &= gone - 1) cells[lowest_bit(gone) - kMargin] = 0;
      settle({cells.data(), 1, int(cells.size())}, gravity_, cells.data());
      return number_of(cells);
    });
  }

 private:
  static constexpr int kIndexBits = 26;
  static constexpr std::size_t kBytesEach = 1000;  // Roughly.

  LineState described(const std::vector<std::int32_t>& cells) const {
    LineState state;
    state.cells = cells;
    const int length = int(cells.size());
    if (outside_) state.free = only(kMargin - 1) | only(kMargin + length);
    for (int i = 0; i < length; ++i)
      if (cells[i] == 0) state.free |= only(kMargin + i);
    for (Places left = state.free; left; left &= ~state.runs.back())
      state.runs.push_back(state.span(lowest_bit(left)));

    for (int i = 0; i < length; ++i) {
      if (cells[i] <= 0) continue;
      const LineState::Tile tile{unsigned(cells[i] - 1), kMargin + i, state.span(kMargin + i)};
      for (const LineState::Tile& earlier : state.tiles)
        if (earlier.kind == tile.kind) state.pairs.push_back({earlier, tile});
      state.tiles.push_back(tile);
      state.kinds |= bit(tile.kind % 64);
    }
    return state;
  }

  Gravity gravity_;
  bool outside_;
  std::vector<std::unique_ptr<LineState>> states_;
  std::map<std::vector<std::int32_t>, std::uint32_t> numbers_;
  PairMemo after_;
};

}  // namespace meldpath
