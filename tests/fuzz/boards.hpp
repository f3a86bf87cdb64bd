// Where two native routines answer one question about a board, they must agree.
#pragma once

#include "bytes.hpp"
#include "clear/clear.hpp"

namespace meldpath::fuzz {

inline void boards(Bytes in, bool game) {
  int rows = 1 + in.below(game ? 6 : 12), columns = 1 + in.below(game ? 70 : 140);
  if (in.below(2)) std::swap(rows, columns);
  const int max_turns = in.below(7) == 6 ? 1 << 20 : in.below(5);
  const bool outside = in.below(2), gravity = in.below(2);
  std::vector<std::int32_t> cells(rows * columns);
  const auto somewhere = [&] { return in.below(rows) * columns + in.below(columns); };
  for (int pairs = in.below(game ? 20 : 120); pairs > 0; --pairs) {
    const int kind = in.below(6) - 1, a = somewhere(), b = somewhere();
    if (a != b && !cells[a] && !cells[b]) cells[a] = cells[b] = kind;
  }
  const Board board{cells.data(), rows, columns};
  Watch watch({}, Watch::kNoLimit, 2e5);
  try {
    if (game) {
      std::size_t tiles = 0;
      for (const auto kind : cells) tiles += kind > 0;
      const auto order = clear(board, max_turns, outside, gravity, watch);
      require(!order || 2 * order->size() == tiles);
      return;
    }
    const Links links(board, outside);
    Links::Scratch scratch;
    std::size_t linked = 0;
    for (const auto& tiles : tiles_by_kind(board))
      for (std::size_t i = 0; i < tiles.size(); ++i)
        for (std::size_t j = 0; j < i; ++j) {
          const auto path = links.find_path(tiles[i], tiles[j], max_turns, watch);
          require(path.empty() != links.connects(tiles[j], tiles[i], max_turns, scratch, watch));
          require(int(path.size()) <= max_turns + 2);
          linked += !path.empty();
        }
    require(links.moves(max_turns, 1 << 20, watch).size() == linked);
  } catch (const OutOfTime&) {
  }
}

}  // namespace meldpath::fuzz
