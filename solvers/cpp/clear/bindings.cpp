// Clearing a board, for Python.
#include "clear/clear.hpp"
#include "common/python.hpp"
#include "link/conversions.hpp"

namespace meldpath {

void bind_clearing(nb::module_& m) {
  m.def("clear", [](const nb::bytes& cells, int rows, int columns, int max_turns, bool outside,
                    const std::vector<std::pair<int, int>>& ends, double seconds, double work) {
    const Board board = view(cells, rows, columns);
    std::vector<Lane> gravity;
    for (const auto& [from, to] : ends) {
      const auto first = cell_on(board, from / columns, from % columns);
      const auto last = cell_on(board, to / columns, to % columns);
      require(first && last);
      const int down = last->row - first->row, right = last->column - first->column;
      const Cell step{std::clamp(down, -1, 1), std::clamp(right, -1, 1)};
      gravity.push_back({*first, step, std::abs(down + right) + 1});
    }
    try {
      const auto order = without_gil(
          [&](Watch& watch) { return clear(board, max_turns, outside, gravity, watch); }, seconds,
          work);
      return order ? std::optional(to_pairs(*order)) : std::nullopt;
    } catch (const OutOfTime&) {
      PyErr_SetNone(PyExc_TimeoutError);
      throw nb::python_error();
    }
  });
}

}  // namespace meldpath
