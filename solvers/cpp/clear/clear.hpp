// Picks the field and the search that suit a board and its rules.
#pragma once

#include <optional>
#include <vector>

#include "clear/learning.hpp"
#include "clear/pairing.hpp"
#include "clear/regions.hpp"
#include "clear/restarting.hpp"

namespace meldpath {

// An order of moves that clears the board, or nothing when there is none.
inline std::optional<std::vector<Move>> clear(const Board& board, const BoardRules& rules,
                                              Watch& watch) {
  if (!every_region_pairs_off(board, rules)) return std::nullopt;
  const Tiles tiles(board);
  return with_field(board, rules, watch, [&](auto field) {
    if (!rules.gravity) return PairingSearch(field, tiles, watch).run();
    SlidingGame game(board, *rules.gravity, tiles, field);
    return RestartingSearch(game, watch).run();
  });
}

// The same answer, for a board with gravity that `clear` has found hard.
inline std::optional<std::vector<Move>> clear_hard(const Board& board, const BoardRules& rules,
                                                   Watch& watch) {
  const Tiles tiles(board);
  const bool can_learn = rules.gravity && SmallField::suits(board, rules) &&
                         tiles.size() <= LearningSearch::kMostTiles;
  if (!can_learn) return clear(board, rules, watch);
  if (!every_region_pairs_off(board, rules)) return std::nullopt;
  SmallField field(board, rules);
  SlidingGame game(board, *rules.gravity, tiles, field);
  return LearningSearch(game, watch).run();
}

}  // namespace meldpath
