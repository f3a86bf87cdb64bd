// A hand that claims a win under riichi rules, and how it came about.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "score/yaku.hpp"

namespace meldpath::scoring {

constexpr int kMelds = 4;

// At most kMost items, with no allocation.
template <class Item, int kMost>
class Few {
 public:
  void push(const Item& item) { items_[size_++] = item; }
  void pop() { --size_; }
  int size() const { return size_; }
  bool full() const { return size_ == kMost; }
  const Item* begin() const { return items_.data(); }
  const Item* end() const { return items_.data() + size_; }

 private:
  std::array<Item, kMost> items_{};
  int size_ = 0;
};

struct Meld {
  enum Kind : std::uint8_t { kPung, kChow, kKan };
  Kind kind;
  std::uint8_t tile;  // The lowest.
  bool open;          // Called from another player.

  bool holds(int other) const { return other >= tile && other <= tile + (kind == kChow ? 2 : 0); }
};

// The yaku that say where the winning tile came from, for a tile that is self-drawn and for others.
constexpr Word kFirstDraws = Word{1} << kTenhou | Word{1} << kChiihou;
constexpr Word kDraws = kFirstDraws | Word{1} << kRinshan | Word{1} << kHaitei;
constexpr Word kClaims = Word{1} << kChankan | Word{1} << kHoutei;
// Those that `extra` may name.
constexpr Word kExtras = kDraws | kClaims | Word{1} << kDoubleRiichi | Word{1} << kIppatsu;

struct Win {
  static constexpr int kMostIndicators = 5;  // Riichi turns up as many hidden ones.

  Counts concealed{};
  Few<Meld, kMelds> declared;  // Concealed kans too.
  Word red_fives = 0;
  int tile = 0, seat = kEast + 1, round = kEast;
  Few<std::uint8_t, 2 * kMostIndicators> indicators;
  bool self_drawn = false;
  Word events = 0;  // Riichi, and any of kExtras.

  bool riichi() const { return has(events, kRiichi) || has(events, kDoubleRiichi); }

  bool closed() const {
    return std::none_of(declared.begin(), declared.end(), [](Meld meld) { return meld.open; });
  }

  int kans() const {
    const auto is_kan = [](Meld meld) { return meld.kind == Meld::kKan; };
    return int(std::count_if(declared.begin(), declared.end(), is_kan));
  }

  Counts every_tile() const {
    Counts counts = concealed;
    for (const Meld meld : declared) {
      if (meld.kind == Meld::kChow) {
        for (const int step : {0, 1, 2}) ++counts[meld.tile + step];
      } else {
        counts[meld.tile] += meld.kind == Meld::kKan ? 4 : 3;
      }
    }
    return counts;
  }

  // Nothing may be scored unless this holds. core/situation.py defines it, and words the errors.
  bool can_occur() const {
    const bool winds = has(kWinds, seat) && has(kWinds, round);
    return winds && tiles_can_occur() && riichi_can_occur() && source_can_occur();
  }

 private:
  bool tiles_can_occur() const {
    int size = 3 * declared.size();
    for (const std::uint8_t copies : concealed) size += copies;
    if (size != 3 * kMelds + 2 || concealed[tile] == 0) return false;
    if (indicators.size() > kMostIndicators && !riichi()) return false;
    Counts visible = every_tile();
    for (const int indicator : indicators) ++visible[indicator];
    if (has(events, kChankan) && visible[tile] > 1) return false;
    return !tiles_where(visible.data(),
                        [](Word counts) { return bytes_above(counts, kCopies) >> 7; });
  }

  Word sources() const { return events & (kDraws | kClaims); }

  bool riichi_can_occur() const {
    if (riichi() && !closed()) return false;
    if (!has(events, kIppatsu)) return true;
    if (has(events, kDoubleRiichi)) return declared.size() == 0 && !sources();
    return riichi() && !has(events, kRinshan) && !has(events, kHoutei);
  }

  bool source_can_occur() const {
    if (count_bits(sources()) > 1 || events & (self_drawn ? kClaims : kDraws)) return false;
    if (has(events, kRinshan)) return kans() > 0;
    if (!(events & kFirstDraws)) return true;
    return declared.size() == 0 && !riichi() && has(events, kTenhou) == (seat == kEast);
  }
};

}  // namespace meldpath::scoring
