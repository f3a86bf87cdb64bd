// Picks the field and the search that suit a board and its rules.
#pragma once

#include <optional>
#include <vector>

#include "clear/gravity.hpp"
#include "clear/pairing.hpp"

namespace meldpath {

// An order of moves that clears the board, or nothing when there is none.
inline std::optional<std::vector<Move>> clear(const Board& board, int max_turns, bool outside,
                                              const std::vector<Lane>& lanes, Watch& watch) {
  const auto kinds = tiles_by_kind(board);
  for (const auto& cells : kinds)
    if (cells.size() % 2) return std::nullopt;
  const Tiles tiles(kinds);
  const auto search = [&](auto field) {
    return !lanes.empty() ? GravitySearch(board, lanes, field, tiles, watch).run()
                          : PairingSearch(field, tiles, watch).run();
  };
  if (SmallField::suits(board, max_turns)) return search(SmallField(board, outside));
  return search(AnyField(board, outside, max_turns, watch));
}

}  // namespace meldpath
