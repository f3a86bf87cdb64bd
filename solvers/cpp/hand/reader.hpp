// Reads clean compact text, such as "123m406p 55z [777z]", in which 0 is a red five, by
// recursive descent. It words no error: the Python reader defines the notation, and gets whatever
// this one does not take.
#pragma once

#include <cstddef>
#include <string_view>

#include "hand/tiles.hpp"

namespace meldpath {

struct GivenTiles {
  Counts concealed{}, called{};
  int melds = 0, red_fives = 0;
};

class CompactReader {
 public:
  // So short that no count can pass 255, and that the Python reader never finds it too long.
  static constexpr std::size_t kLongestText = 255;

  // Adds to `tiles`, and says whether the whole text was clean.
  static bool read(std::string_view text, GivenTiles& tiles) {
    if (text.size() > kLongestText) return false;
    CompactReader reader(text);
    while (reader.at_ < text.size()) {
      if (reader.skip(' ')) continue;
      const bool clean = reader.skip('[') ? reader.meld(tiles) : reader.run(tiles.concealed);
      if (!clean) return false;
    }
    tiles.red_fives += reader.red_fives_;
    return true;
  }

  // From a rank that is not 0, and the letter of its suit; or -1.
  static int tile_of(char digit, char letter) {
    const int suit = suit_of(letter), rank = digit - '1';
    return suit >= 0 && 0 <= rank && rank < ranks_of(suit) ? kRanks * suit + rank : -1;
  }

 private:
  explicit CompactReader(std::string_view text) : text_(text) {}

  static int suit_of(char letter) {
    for (int suit = 0; suit < kSuits; ++suit)
      if (letter == "mpsz"[suit]) return suit;
    return -1;
  }

  bool skip(char mark) {
    if (at_ == text_.size() || text_[at_] != mark) return false;
    ++at_;
    return true;
  }

  // Some digits and their suit.
  bool run(Counts& counts) {
    const std::size_t first = at_;
    while (at_ < text_.size() && text_[at_] >= '0' && text_[at_] <= '9') ++at_;
    if (at_ == first || at_ == text_.size()) return false;
    const int suit = suit_of(text_[at_]);
    if (suit < 0) return false;
    const int reds_before = red_fives_;
    for (std::size_t digit = first; digit < at_; ++digit) {
      int rank = text_[digit] - '0';
      if (rank == 0 && suit != kHonours) {
        rank = 5;
        ++red_fives_;
      }
      if (rank == 0 || rank > ranks_of(suit)) return false;
      ++counts[kRanks * suit + rank - 1];
    }
    ++at_;
    return red_fives_ - reds_before < 2;  // Some write a concealed kan as 0110m.
  }

  // A chow, a pung or a kan, and its closing bracket.
  bool meld(GivenTiles& tiles) {
    Counts meld{};
    const std::size_t first = at_;
    if (!run(meld)) return false;
    const int size = int(at_ - first) - 1;
    int low = 0;
    while (meld[low] == 0) ++low;
    const bool alike = meld[low] == size && (size == 3 || size == 4);
    const bool chow = size == 3 && starts_chow(low) && meld[low + 1] == 1 && meld[low + 2] == 1;
    for (int tile = 0; tile < kTileKinds; ++tile) tiles.called[tile] += meld[tile];
    ++tiles.melds;
    return (alike || chow) && skip(']');
  }

  std::string_view text_;
  std::size_t at_ = 0;
  int red_fives_ = 0;
};

}  // namespace meldpath
