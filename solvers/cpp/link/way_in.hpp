// The fast way in, from lists of rows or a numpy array to the cells of a Board. Only exact types
// are taken, since a subclass, such as a masked array, may mean something else.
#pragma once

#include <memory>
#include <string_view>

#include "common/objects.hpp"
#include "link/lines.hpp"
#include "link/reading.hpp"

namespace meldpath {

// The fields of a Grid, if the shape is allowed and fill(cells) finds them clean; else None.
template <class Fill>
nb::object filled_grid(Py_ssize_t rows, Py_ssize_t columns, Fill fill) {
  if (!is_allowed_shape(rows, columns)) return nb::none();
  const nb::bytes cells(static_cast<const void*>(nullptr), sizeof(std::int32_t) * rows * columns);
  if (!fill(reinterpret_cast<std::int32_t*>(PyBytes_AS_STRING(cells.ptr())))) return nb::none();
  return nb::make_tuple(rows, columns, cells, nb::dict());
}

inline bool is_list_or_tuple(PyObject* value) {
  return PyList_CheckExact(value) || PyTuple_CheckExact(value);
}

inline bool copy_row(PyObject* row, Py_ssize_t columns, std::int32_t* cells) {
  if (!is_list_or_tuple(row) || PySequence_Fast_GET_SIZE(row) != columns) return false;
  const IntReader& ints = IntReader::get();
  PyObject** const items = PySequence_Fast_ITEMS(row);
  for (Py_ssize_t column = 0; column < columns; ++column) {
    const long value = ints.read(items[column]);
    if (!is_clean_cell(value)) return false;
    cells[column] = std::int32_t(value);
  }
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

inline nb::object grid_from_array(PyObject* values) {
  Py_buffer buffer;
  if (PyObject_GetBuffer(values, &buffer, PyBUF_RECORDS_RO) != 0) {
    PyErr_Clear();  // An array of dates, for one, has no buffer.
    return nb::none();
  }
  const std::unique_ptr<Py_buffer, void (*)(Py_buffer*)> held(&buffer, PyBuffer_Release);

  // The codes of the struct module. A second character would give another byte order.
  const std::string_view code = buffer.format;
  const bool is_signed = code.find_first_of("bhilq") == 0;
  const bool is_unsigned = code.find_first_of("BHILQ") == 0;
  if (buffer.ndim != 2 || code.size() != 1 || !(is_signed || is_unsigned)) return nb::none();
  const IntegerArray array{static_cast<const char*>(buffer.buf),
                           buffer.shape[0],
                           buffer.shape[1],
                           buffer.strides[0],
                           buffer.strides[1],
                           int(buffer.itemsize),
                           is_signed};
  return filled_grid(array.rows, array.columns,
                     [&](std::int32_t* cells) { return copy_cells(array, cells); });
}

inline nb::object clean_grid(nb::handle rows) {
  if (is_list_or_tuple(rows.ptr())) return grid_from_lists(rows.ptr());
  // By name, so that numpy need not be loaded.
  const std::string_view type = Py_TYPE(rows.ptr())->tp_name;
  return type == "numpy.ndarray" ? grid_from_array(rows.ptr()) : nb::none();
}

}  // namespace meldpath
