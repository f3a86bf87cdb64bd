// The link questions, for Python.
#include "common/parallel.hpp"
#include "common/python.hpp"
#include "link/conversions.hpp"

namespace meldpath {
namespace {

std::vector<Pair> find_path(const Links& links, Pair from, Pair to, int max_turns) {
  const auto a = cell_on(links.board(), from.first, from.second);
  const auto b = cell_on(links.board(), to.first, to.second);
  require(a && b);
  return without_gil([&](Watch& watch) {
    std::vector<Pair> corners;
    for (const Cell cell : links.find_path(*a, *b, max_turns, watch))
      corners.push_back(to_pair(cell));
    return corners;
  });
}

std::size_t batch_connects(const Links& links, Array<const std::int64_t, -1, 4> queries,
                           int max_turns, int threads, Array<bool, -1> out) {
  require(queries.shape(0) == out.shape(0));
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
  nb::class_<Links>(m, "Links")
      .def(
          "__init__",
          [](Links* self, const nb::bytes& cells, int rows, int columns, bool outside) {
            new (self) Links(view(cells, rows, columns), outside);
          },
          nb::keep_alive<1, 2>())
      .def("find_path", find_path)
      .def("batch_connects", batch_connects)
      .def("moves", [](const Links& links, int max_turns, std::size_t most) {
        return without_gil([&](Watch& watch) {
          auto pairs = to_pairs(links.moves(max_turns, most, watch));
          std::sort(pairs.begin(), pairs.end());
          return pairs.size() > most ? std::nullopt : std::optional(std::move(pairs));
        });
      });
}

}  // namespace meldpath
