// The link questions, for Python.
#include "common/parallel.hpp"
#include "link/conversions.hpp"
#include "link/way_in.hpp"

namespace meldpath {
namespace {

void make_links(Links* self, const nb::bytes& cells, int rows, int columns, nb::handle rules) {
  new (self) Links(view(cells, rows, columns), to_rules(rules).outside);
}

nb::object find_path(const Links& links, Pair from, Pair to, nb::handle rules, nb::handle board,
                     const Class& path) {
  const auto a = cell_on(links.board(), from.first, from.second);
  const auto b = cell_on(links.board(), to.first, to.second);
  require(a && b);
  const int max_turns = to_rules(rules).max_turns;
  const std::vector<Cell> cells = without_gil(
      [&](Watch& watch) { return cells_along(links.find_path(*a, *b, max_turns, watch)); });
  if (cells.empty()) return nb::none();
  auto cell = cells.begin();
  const nb::object pairs = make_tuple_of(cells.size(), [&] { return nb::cast(to_pair(*cell++)); });
  return path.make(pairs, board, rules);
}

auto moves(const Links& links, nb::handle rules, std::size_t most) {
  const int max_turns = to_rules(rules).max_turns;
  return without_gil([&](Watch& watch) -> std::optional<std::vector<std::pair<Pair, Pair>>> {
    const std::vector<Move> found = links.moves(max_turns, most, watch);
    if (found.size() > most) return std::nullopt;
    auto pairs = to_pairs(found);
    std::sort(pairs.begin(), pairs.end());
    return pairs;
  });
}

std::size_t batch_connects(const Links& links, Array<const std::int64_t, -1, 4> queries,
                           nb::handle rules, int threads, Array<bool, -1> out) {
  require(queries.shape(0) == out.shape(0));
  const int max_turns = to_rules(rules).max_turns;
  const auto answer = [&](std::size_t row, std::size_t end) {
    Links::Scratch scratch;
    Watch unlimited;
    for (; row < end; ++row) {
      const std::int64_t* query = queries.data() + 4 * row;
      const auto a = cell_on(links.board(), query[0], query[1]);
      const auto b = cell_on(links.board(), query[2], query[3]);
      if (!a || !b) break;
      out.data()[row] = links.connects(*a, *b, max_turns, scratch, unlimited);
    }
    return row;
  };
  const std::size_t chunk = max_turns <= 2 ? 4096 : 16;  // A flood may cross the whole board.
  return without_gil(
      [&](Watch& watch) { return for_each_chunk(out.shape(0), chunk, threads, watch, answer); });
}

const Bindings bindings([](nb::module_& m) {
  m.def("clean_grid", clean_grid, nb::arg().none());
  nb::class_<Class>(m, "PathMaker").def(nb::init<nb::type_object>());
  nb::class_<Links>(m, "Links")
      .def("__init__", make_links, nb::keep_alive<1, 2>())
      .def("find_path", find_path)
      .def("moves", moves)
      .def("batch_connects", batch_connects);
});

}  // namespace
}  // namespace meldpath
