// Everything that a tile reaches with two turns, 64 bridges at a time; see link/bridges.hpp.
//
// A bridge leaves from every place of the tile's leg. They all advance together, a line at a time,
// as one bitset from which the blocked ones drop out. In each line, a bridge either meets a cell
// or turns into a run, and meets the cells at its ends. O(cells / 64 + runs met) for a tile, where
// a flood would look at every cell of every bridge.
#pragma once

#include <vector>

#include "common/watch.hpp"
#include "link/lines.hpp"

namespace meldpath {

// Calls visit(cell) on the blocked cells that are met, some of them twice. `step` is 1 or -1.
template <class Visit>
void sweep(const Blocked& blocked, Cell start, Axis legs, int step, Watch& watch, Visit visit) {
  const Lines& lines = blocked[legs];
  const Span leg = blocked.reach(legs, start);
  const int first = leg.first >> 6, words = (leg.last >> 6) - first + 1;
  std::vector<Word> bridges(words);
  for (int i = 0; i < words; ++i) bridges[i] = Lines::part(leg, first + i);

  int line = start.line(legs);
  for (Word alive = ~Word{0}; alive;) {
    line += step;
    alive = 0;
    int seen_up_to = -1;  // The end of the last run, which other bridges need not turn into.
    for (int i = 0; i < words; ++i) {
      const int offset = 64 * (first + i);
      const Word stopped = bridges[i] & lines[line][first + i];
      for (Word rest = stopped; rest; rest &= rest - 1)
        visit(Cell::on(legs, line, offset + lowest_bit(rest)));
      bridges[i] ^= stopped;
      alive |= bridges[i];
      for (Word rest = bridges[i]; seen_up_to < offset + 63;) {
        if (seen_up_to >= offset) rest &= bits_above(seen_up_to - offset);
        if (!rest) break;
        const Span run = lines.reach(line, offset + lowest_bit(rest));
        visit(Cell::on(legs, line, run.first - 1));
        visit(Cell::on(legs, line, run.last + 1));
        seen_up_to = run.last;
      }
    }
    watch.spend(words);
  }
}

}  // namespace meldpath
