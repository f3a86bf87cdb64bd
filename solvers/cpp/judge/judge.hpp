// The fast path of `meldpath judge`: answers cases for as long as the input is clean, with one
// hand, row or query to a line. It words no error. At the first case that it doubts it stops, and
// the Python reader, which defines the formats, goes on from there.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hand/hand.hpp"
#include "judge/scanner.hpp"
#include "link/links.hpp"

namespace meldpath {

struct HandFormat {
  std::string_view suits;  // Their letters, in the order of the output.
  TabledForms forms;
  bool numbered;  // "Case k: ..." or "None", as against a count of waits or "Nooten".
};

class Judge {
 public:
  using Write = std::function<void(std::string_view)>;

  std::int64_t cases = 0;       // Answered so far.
  std::int32_t announced = -1;  // The count at the top of the input, once it has been read.

  Judge(Scanner::Read read, Write write)
      : write_(std::move(write)), in_([this, read](char* buffer, std::size_t size) {
          flush();  // Someone may be waiting for an answer before they send more.
          return read(buffer, size);
        }) {}

  const Scanner& input() const { return in_; }

  // Says whether the whole input was answered.
  bool run(std::string_view problem) {
    constexpr TabledForms kRiichiForms{true, false, true};
    bool finished = false;
    if (problem == "hdu4431") finished = hands({"mspc", kRiichiForms, false});
    if (problem == "hdu3391") finished = hands({"sbc", TabledForms{}, true});
    if (problem == "hdu1175") finished = boards();
    flush();
    return finished;
  }

 private:
  void flush() {
    if (!out_.empty()) write_(out_);
    out_.clear();
  }

  bool line_of(std::int32_t* values, int count) {
    return in_.next_line() && in_.numbers(values, count) && in_.end_line();
  }

  bool at_end() { return !in_.next_line() && in_.exhausted(); }

  bool hands(const HandFormat& format) {
    std::int32_t count;
    if (!line_of(&count, 1)) return false;
    announced = count;
    const FirstTiles first_tiles = first_tiles_of(format);
    for (in_.commit(); cases < announced; in_.commit()) {
      Counts counts{};
      if (!in_.next_line() || !thirteen_tiles(first_tiles, counts) || !in_.end_line()) return false;
      const Hand hand(counts.data(), format.forms);
      if (!hand.in_tables()) return false;
      ++cases;
      write_waits(format, hand.waits());
    }
    return at_end();
  }

  // From a character to the first tile of its suit, or to a number that is no tile.
  using FirstTiles = std::array<int, 256>;

  static FirstTiles first_tiles_of(const HandFormat& format) {
    FirstTiles first_tiles;
    first_tiles.fill(kTileKinds);
    for (int suit = 0; suit < int(format.suits.size()); ++suit) {
      const char letter = format.suits[suit];
      first_tiles[letter] = kRanks * suit;
      first_tiles[letter - 'a' + 'A'] = kRanks * suit;
    }
    return first_tiles;
  }

  bool thirteen_tiles(const FirstTiles& first_tiles, Counts& counts) {
    for (int i = 0; i < 13; ++i) {
      unsigned char rank, suit;
      if (!in_.two_characters(rank, suit) || rank < '1' || rank > '9') return false;
      const int tile = first_tiles[suit] + rank - '1';
      if (tile >= kTileKinds) return false;
      ++counts[tile];
    }
    return true;
  }

  void write_waits(const HandFormat& format, Word waits) {
    char names[3 * kTileKinds];
    int length = 0;
    for (; waits; waits &= waits - 1) {
      const int tile = lowest_bit(waits);
      names[length++] = ' ';
      names[length++] = char('1' + tile % kRanks);
      names[length++] = format.suits[tile / kRanks];
    }
    if (format.numbered)
      out_.append("Case ").append(std::to_string(cases)).append(length ? ":" : ": None");
    else
      out_.append(length ? std::to_string(length / 3) : "Nooten");
    out_.append(names, length).push_back('\n');
  }

  bool boards() {
    std::vector<std::int32_t> cells;
    std::string answers;  // Held back until the whole case has proved clean.
    while (in_.next_line()) {
      std::int32_t size[2];
      if (!line_of(size, 2)) return false;
      const auto [rows, columns] = size;
      if (rows == 0 && columns == 0) return at_end();
      if (!is_allowed_shape(rows, columns)) return false;
      const std::size_t area = std::size_t(rows) * columns;
      cells.reserve(area);
      for (std::size_t end = columns; end <= area; end += columns) {
        if (cells.size() < end) cells.resize(end);
        if (!line_of(&cells[end - columns], columns)) return false;
      }
      answers.clear();
      if (!queries({cells.data(), rows, columns}, answers)) return false;
      out_ += answers;
      ++cases;
      in_.commit();
    }
    return cases > 0 && in_.exhausted();
  }

  bool queries(const Board& board, std::string& answers) {
    std::int32_t count, ends[4];
    if (!line_of(&count, 1)) return false;
    const Links links(board, false);
    Links::Scratch scratch;
    Watch watch;
    for (int query = 0; query < count; ++query) {
      if (!line_of(ends, 4) || *std::max_element(ends, ends + 4) > kLongestSide) return false;
      const Cell a{ends[0] - 1 + kMargin, ends[1] - 1 + kMargin};
      const Cell b{ends[2] - 1 + kMargin, ends[3] - 1 + kMargin};
      if (!board.holds(a) || !board.holds(b)) return false;
      if (links.connects(a, b, 2, scratch, watch))
        answers.append("YES\n");
      else
        answers.append("NO\n");
    }
    return true;
  }

  Write write_;
  Scanner in_;
  std::string out_;
};

}  // namespace meldpath
