// Clearing a board, for Python.
#include "clear/clear.hpp"
#include "common/python.hpp"
#include "link/conversions.hpp"

namespace meldpath {
namespace {

template <auto kSearch>
auto run(const nb::bytes& cells, int rows, int columns, nb::handle rules_object, double seconds,
         double work) {
  const Board board = view(cells, rows, columns);
  const BoardRules rules = to_rules(rules_object);
  const auto search = [&](Watch& watch) { return kSearch(board, rules, watch); };
  try {
    const auto order = without_gil(search, seconds, work);
    return order ? std::optional(to_pairs(*order)) : std::nullopt;
  } catch (const OutOfTime&) {
    PyErr_SetNone(PyExc_TimeoutError);
    throw nb::python_error();
  }
}

}  // namespace

void bind_clearing(nb::module_& m) {
  m.def("clear", run<clear>);
  m.def("clear_hard", run<clear_hard>);
}

}  // namespace meldpath
