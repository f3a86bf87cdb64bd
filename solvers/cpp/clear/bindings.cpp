// Clearing a board, for Python.
#include "clear/clear.hpp"
#include "clear/greedy.hpp"
#include "clear/random_play.hpp"
#include "common/python.hpp"
#include "link/conversions.hpp"

namespace meldpath {
namespace {

using Search = std::optional<std::vector<Move>>(const Board&, const BoardRules&, Watch&);

template <Search* kSearch>
std::optional<std::vector<std::pair<Pair, Pair>>> run(const nb::bytes& cells, int rows, int columns,
                                                      nb::handle rules_object, double seconds,
                                                      double work) {
  const Board board = view(cells, rows, columns);
  const BoardRules rules = to_rules(rules_object);
  const auto search = [&](Watch& watch) { return kSearch(board, rules, watch); };
  const auto order = without_gil(search, seconds, work);
  return order ? std::optional(to_pairs(*order)) : std::nullopt;
}

// Half of `clear_hard`, which the tests could not otherwise be sure to reach.
bool clears_by_saturation(const nb::bytes& cells, int rows, int columns, nb::handle rules_object,
                          double seconds, double work) {
  const Board board = view(cells, rows, columns);
  const BoardRules rules = to_rules(rules_object);
  require(rules.gravity && Saturation::suits(board, rules));
  const auto search = [&](Watch& watch) { return Saturation(board, rules, watch).clears(); };
  return without_gil(search, seconds, work);
}

std::pair<std::int64_t, std::int64_t> random_games(const nb::bytes& cells, int rows, int columns,
                                                   nb::handle rules_object, int games,
                                                   std::uint64_t seed, double seconds) {
  const Board board = view(cells, rows, columns);
  const BoardRules rules = to_rules(rules_object);
  const auto is_tile = [](std::int32_t kind) { return kind > 0; };
  require(std::count_if(board.cells, board.cells + rows * columns, is_tile) <= kMostTilesToPlay);
  const auto play = [&](Watch& watch) { return play_at_random(board, rules, games, seed, watch); };
  const Losses losses = without_gil(play, seconds);
  return {losses.games, losses.tiles_left};
}

std::optional<nb::bytes> mended(const nb::bytes& before, int rows, int columns,
                                nb::handle rules_object, double seconds) {
  const Board board = view(before, rows, columns);
  const BoardRules rules = to_rules(rules_object);
  const auto cells = without_gil([&](Watch& watch) { return mend(board, rules, watch); }, seconds);
  if (!cells) return std::nullopt;
  return nb::bytes(cells->data(), before.size());
}

nb::bytes without(const nb::bytes& before, int rows, int columns, Pair a, Pair b,
                  nb::handle rules) {
  const std::int32_t* const first = view(before, rows, columns).cells;
  std::vector<std::int32_t> cells(first, first + rows * columns);
  const Board board{cells.data(), rows, columns};
  for (const auto& [row, column] : {a, b}) {
    const auto cell = cell_on(board, row, column);
    require(cell.has_value());
    cells[board.index(*cell)] = 0;
  }
  const auto gravity = to_rules(rules).gravity;
  if (gravity) settle(board, *gravity, cells.data());
  return nb::bytes(cells.data(), before.size());
}

const Bindings bindings([](nb::module_& m) {
  m.def("without", without);
  m.def("clear", &run<clear>);
  m.def("clear_hard", &run<clear_hard>);
  m.def("clears_by_saturation", clears_by_saturation);
  m.def("clear_greedily", &run<clear_greedily>);
  m.def("mended", mended);
  m.def("play_at_random", random_games);
});

}  // namespace
}  // namespace meldpath
