// The link questions, for Python.
#include "common/parallel.hpp"
#include "common/python.hpp"
#include "link/conversions.hpp"
#include "link/way_in.hpp"

namespace meldpath {
namespace {

void make_links(Links* self, const nb::bytes& cells, int rows, int columns, nb::handle rules) {
  new (self) Links(view(cells, rows, columns), to_rules(rules).outside);
}

std::vector<Pair> find_path(const Links& links, Pair from, Pair to, nb::handle rules) {
  const auto a = cell_on(links.board(), from.first, from.second);
  const auto b = cell_on(links.board(), to.first, to.second);
  require(a && b);
  const int max_turns = to_rules(rules).max_turns;
  return without_gil([&](Watch& watch) {
    std::vector<Pair> path;
    for (const Cell cell : cells_along(links.find_path(*a, *b, max_turns, watch)))
      path.push_back(to_pair(cell));
    return path;
  });
}

auto moves(const Links& links, nb::handle rules, std::size_t most) {
  const int max_turns = to_rules(rules).max_turns;
  return without_gil([&](Watch& watch) {
    auto pairs = to_pairs(links.moves(max_turns, most, watch));
    std::sort(pairs.begin(), pairs.end());
    return pairs.size() > most ? std::nullopt : std::optional(std::move(pairs));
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

}  // namespace

void bind_links(nb::module_& m) {
  m.def("clean_grid", clean_grid, nb::arg().none());
  nb::class_<Links>(m, "Links")
      .def("__init__", make_links, nb::keep_alive<1, 2>())
      .def("find_path", find_path)
      .def("moves", moves)
      .def("batch_connects", batch_connects);
}

}  // namespace meldpath
