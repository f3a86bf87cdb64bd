// Links of at most two turns, 64 candidates at a time.
//
// Such a path is a *bridge* between two parallel legs, either of which may have length zero. The
// legs give a span of places for the bridge, and a segment tree of bitwise ORs tells at which of
// them something lies between the legs. O(size / 64 * log size) a query.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "link/lines.hpp"

namespace meldpath {

class Bridges {
 public:
  explicit Bridges(const Blocked& blocked) {
    for (const Axis axis : {kRow, kColumn}) {
      const Lines& lines = blocked[axis];
      const int count = lines.count();
      trees_[axis].resize(std::size_t(2) * count * lines.words());
      for (int word = 0; word < lines.words(); ++word) {
        Word* tree = &trees_[axis][std::size_t(2) * count * word];
        for (int line = 0; line < count; ++line) tree[count + line] = lines[line][word];
        for (int node = count - 1; node > 0; --node)
          tree[node] = tree[2 * node] | tree[2 * node + 1];
      }
    }
  }

  // Calls visit(corner by a, corner by b) on each clear path until it returns true.
  template <class Visit>
  bool any(const Blocked& blocked, Cell a, Cell b, Visit visit) const {
    return any(blocked, kRow, a, b, visit) || any(blocked, kColumn, a, b, visit);
  }

 private:
  // A mask in place of a branch, which would be mispredicted half the time.
  static Word all_if_odd(int number) { return 0 - Word(number & 1); }

  template <class Visit>
  bool any(const Blocked& blocked, Axis legs, Cell a, Cell b, Visit& visit) const {
    const int from = a.line(legs), to = b.line(legs), count = blocked[legs].count();
    if (from == to) return false;
    const Span of_a = blocked.reach(legs, a), of_b = blocked.reach(legs, b);
    const Span both{std::max(of_a.first, of_b.first), std::min(of_a.last, of_b.last)};
    if (both.first > both.last) return false;

    for (int word = both.first >> 6; word <= both.last >> 6; ++word) {
      const Word* tree = &trees_[legs][std::size_t(2) * count * word];
      Word open = Lines::part(both, word);
      int low = count + std::min(from, to) + 1, high = count + std::max(from, to);
      while (low < high) {
        // Going up, an odd end leaves out a node that its parent does not cover.
        const Word left_out = (tree[low] & all_if_odd(low)) | (tree[high - 1] & all_if_odd(high));
        open &= ~left_out;
        low = (low + 1) >> 1;
        high >>= 1;
      }
      for (; open; open &= open - 1) {
        const int place = 64 * word + lowest_bit(open);
        if (visit(Cell::on(legs, from, place), Cell::on(legs, to, place))) return true;
      }
    }
    return false;
  }

  std::vector<Word> trees_[2];
};

}  // namespace meldpath
