// The fast way in, from lists of rows or a numpy array to the cells of a Board.
#pragma once

#include "common/numbers.hpp"
#include "link/lines.hpp"

namespace meldpath {

// The fields of a Grid, if the shape is allowed and fill(cells) finds them clean; else None.
template <class Fill>
nb::object filled_grid(Py_ssize_t rows, Py_ssize_t columns, Fill fill) {
  if (!is_allowed_shape(rows, columns)) return nb::none();
  const nb::bytes cells(static_cast<const void*>(nullptr), sizeof(std::int32_t) * rows * columns);
  if (!fill(reinterpret_cast<std::int32_t*>(PyBytes_AS_STRING(cells.ptr())))) return nb::none();
  return nb::make_tuple(rows, columns, cells, nb::dict());
}

inline bool copy_row(PyObject* row, Py_ssize_t columns, std::int32_t* cells) {
  if (!is_list_or_tuple(row) || PySequence_Fast_GET_SIZE(row) != columns) return false;
  PyObject** const items = PySequence_Fast_ITEMS(row);
  const Known& ints = the<SmallInts>();
  for (Py_ssize_t column = 0; column < columns; ++column)
    if ((cells[column] = ints.number_or(number_of, items[column])) == kNoNumber) return false;
  return true;
}

// No Python code runs meanwhile, so the lists cannot change.
inline nb::object grid_from_lists(PyObject* table) {
  const Py_ssize_t rows = PySequence_Fast_GET_SIZE(table);
  PyObject** const items = PySequence_Fast_ITEMS(table);
  if (rows == 0 || !is_list_or_tuple(items[0])) return nb::none();
  const Py_ssize_t columns = PySequence_Fast_GET_SIZE(items[0]);
  return filled_grid(rows, columns, [&](std::int32_t* cells) {
    for (Py_ssize_t row = 0; row < rows; ++row)
      if (!copy_row(items[row], columns, cells + row * columns)) return false;
    return true;
  });
}

inline nb::object clean_grid(nb::handle rows) {
  if (is_list_or_tuple(rows.ptr())) return grid_from_lists(rows.ptr());
  const IntegerArray array(rows.ptr());
  if (!array.has_dimensions(2)) return nb::none();
  return filled_grid(array.length(0), array.length(1),
                     [&](std::int32_t* cells) { return array.copy_to(cells); });
}

}  // namespace meldpath
