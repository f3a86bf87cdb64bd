// A hand that claims a win under riichi rules, and how it came about.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "hand/tiles.hpp"

namespace meldpath::scoring {

constexpr int kMelds = 4, kEast = 27, kWhite = 31, kGreen = 32, kRed = 33;
constexpr Word kWinds = Word{0b1111} << kEast, kDragons = Word{0b111} << kWhite;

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

// Where the winning tile came from, if that earns a yaku.
enum class Source { usual, rinshan, chankan, haitei, houtei, tenhou, chiihou };

struct Win {
  static constexpr int kMostIndicators = 5;  // Riichi turns up as many hidden ones.

  Counts concealed{};
  Few<Meld, kMelds> declared;  // Concealed kans too.
  Word red_fives = 0;
  int tile = 0, seat = kEast + 1, round = kEast;
  Few<std::uint8_t, 2 * kMostIndicators> indicators;
  bool self_drawn = false, riichi = false, double_riichi = false, ippatsu = false;
  Source source = Source::usual;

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
    if (indicators.size() > kMostIndicators && !riichi && !double_riichi) return false;
    Counts visible = every_tile();
    for (const int indicator : indicators) ++visible[indicator];
    if (source == Source::chankan && visible[tile] > 1) return false;
    return !tiles_where(visible.data(),
                        [](Word counts) { return bytes_above(counts, kCopies) >> 7; });
  }

  bool riichi_can_occur() const {
    if (!riichi && !double_riichi) return !ippatsu;
    if (!closed()) return false;
    if (!ippatsu) return true;
    if (double_riichi) return declared.size() == 0 && source == Source::usual;
    return source != Source::rinshan && source != Source::houtei;
  }

  bool source_can_occur() const {
    const bool first_draw = self_drawn && declared.size() == 0 && !riichi && !double_riichi;
    switch (source) {
      case Source::rinshan:
        return self_drawn && kans() > 0;
      case Source::haitei:
        return self_drawn;
      case Source::chankan:
      case Source::houtei:
        return !self_drawn;
      case Source::tenhou:
        return first_draw && seat == kEast;
      case Source::chiihou:
        return first_draw && seat != kEast;
      default:
        return true;
    }
  }
};

}  // namespace meldpath::scoring
