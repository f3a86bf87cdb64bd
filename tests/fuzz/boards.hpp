// Where two native routines answer one question about a board, they must agree.
#pragma once

#include "bytes.hpp"
#include "clear/clear.hpp"

namespace meldpath::fuzz {

inline BoardRules any_board_rules(Bytes& in) {
  BoardRules rules;
  rules.max_turns = in.below(2) ? 2 : in.below(6);
  if (rules.max_turns == 5) rules.max_turns = BoardRules::kAnyTurns;
  rules.outside = in.below(2);
  if (in.below(2))
    rules.gravity = {Axis(in.below(2)), Gravity::Towards(in.below(2)),
                     Gravity::Towards(in.below(2))};
  return rules;
}

inline void check_clearing(const Board& board, const BoardRules& rules, Watch& watch) {
  const auto order = clear(board, rules, watch);
  require(!order || 2 * int(order->size()) == Tiles(board).size());
  require(order.has_value() == clear_hard(board, rules, watch).has_value());
  if (rules.gravity && Saturation::suits(board, rules))
    require(order.has_value() == Saturation(board, rules, watch).clears());
}

inline void check_links(const Board& board, const BoardRules& rules, Watch& watch) {
  const Links links(board, rules.outside);
  const int max_turns = rules.max_turns;
  Links::Scratch scratch;
  std::size_t linked = 0;
  const Tiles tiles(board);
  for (int tile = 0; tile < tiles.size(); ++tile)
    for (int mate = tiles.first[tiles.kind[tile]]; mate < tile; ++mate) {
      const Cell a = tiles.cell[tile], b = tiles.cell[mate];
      const auto path = links.find_path(a, b, max_turns, watch);
      require(path.empty() != links.connects(b, a, max_turns, scratch, watch));
      if (path.empty()) continue;
      require(int(path.size()) <= max_turns + 2 && cells_along(path).back() == b);
      ++linked;
    }
  require(links.moves(max_turns, 1 << 20, watch).size() == linked);
}

inline void boards(Bytes in, bool game) {
  int rows = 1 + in.below(game ? 6 : 12), columns = 1 + in.below(game ? 70 : 140);
  if (in.below(2)) std::swap(rows, columns);
  const BoardRules rules = any_board_rules(in);
  std::vector<std::int32_t> cells(rows * columns);
  const auto somewhere = [&] { return in.below(rows) * columns + in.below(columns); };
  for (int pairs = in.below(game ? 20 : 120); pairs > 0; --pairs) {
    const int kind = in.below(6) - 1, a = somewhere(), b = somewhere();
    if (a != b && !cells[a] && !cells[b]) cells[a] = cells[b] = kind;
  }
  const Board board{cells.data(), rows, columns};
  Watch watch({}, Watch::kNoLimit, 2e5);
  try {
    if (game)
      check_clearing(board, rules, watch);
    else
      check_links(board, rules, watch);
  } catch (const OutOfTime&) {
  }
}

}  // namespace meldpath::fuzz
