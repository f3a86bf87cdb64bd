// Clearing a board, for Python.
#include "clear/clear.hpp"
#include "common/python.hpp"
#include "link/conversions.hpp"

namespace meldpath {

void bind_clearing(nb::module_& m) {
  m.def("clear", [](const nb::bytes& cells, int rows, int columns, int max_turns, bool outside,
                    bool gravity, double seconds, double work) {
    const Board board = view(cells, rows, columns);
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
