// Feeds arbitrary bytes to the native reader and solvers; `make fuzz` runs it under sanitizers.
// The first byte picks the target. Where two native routines answer one question, they must agree.
#include <cstdlib>

#include "clear.hpp"
#include "judge.hpp"
#include "open_hand.hpp"
#include "readings.hpp"

using namespace meldpath;

namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

struct Bytes {
  std::string_view rest;

  int below(int limit) {
    if (rest.empty()) return 0;
    const int value = static_cast<unsigned char>(rest.front());
    rest.remove_prefix(1);
    return value % limit;
  }
};

std::string judged(const char* problem, std::string_view text, std::size_t chunk) {
  std::string out;
  Judge judge(
      [&](char* buffer, std::size_t size) {
        const std::size_t given = text.copy(buffer, std::min(size, chunk));
        text.remove_prefix(given);
        return given;
      },
      [&](std::string_view answers) { out += answers; });
  return judge.run(problem) ? out : out + std::to_string(judge.input().lines_answered());
}

void reader(Bytes in) {
  const char* const problems[] = {"hdu4431", "hdu3391", "hdu1175"};
  const char* problem = problems[in.below(3)];
  const std::size_t chunk = 1 + in.below(40);
  require(judged(problem, in.rest, chunk) == judged(problem, in.rest, 1 << 16));
}

void hands(Bytes in) {
  Counts counts{}, melded{};
  const int rules = in.below(16), raw = in.below(8) == 0;
  for (int size = in.below(16); size > 0; --size) ++counts[in.below(kTileKinds)];
  for (int tile = 0; raw && tile < kTileKinds; ++tile) counts[tile] = std::uint8_t(in.below(256));
  const Hand hand(counts.data());
  if (!hand.legal(kAnySize)) return;
  const OpenHand concealed(counts.data(), nullptr, rules);
  // With nothing called, the suit programme must match the tables.
  require(OpenHand(counts.data(), melded.data(), kCountMelded).shanten() == hand.shanten(0));
  if (hand.legal(kFull)) {
    require(standard_readings(counts.data()).empty() != hand.wins(0));
    return;
  }
  require(concealed.waits() == (concealed.shanten() == 0 ? concealed.useful_tiles() : 0));
  for (int i = in.below(8); i > 0; --i) melded[in.below(kTileKinds)] = std::uint8_t(in.below(256));
  const OpenHand open(counts.data(), melded.data(), rules);
  require((open.waits() & ~concealed.waits()) == 0);
  open.useful_tiles();
}

void boards(Bytes in, bool game) {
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

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Bytes in{{reinterpret_cast<const char*>(data), size}};
  const int target = in.below(4);
  if (target == 0) reader(in);
  if (target == 1) hands(in);
  if (target >= 2) boards(in, target == 3);
  return 0;
}
