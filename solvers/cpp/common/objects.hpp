// Reads and makes Python objects through CPython's documented C API, in the few places where
// nanobind's general conversions would cost more than an answer.
#pragma once

#include <nanobind/nanobind.h>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string_view>

#include "common/bits.hpp"
#include "common/integer_array.hpp"
#include "common/python.hpp"

namespace meldpath {

// Takes ownership of what a call to Python returned, or throws its error.
inline nb::object made(PyObject* object) {
  if (!object) throw nb::python_error();
  return nb::steal(object);
}

// In UTF-8. Empty unless the value is a plain str that has such a form.
inline std::string_view text_of(PyObject* value) {
  if (!PyUnicode_CheckExact(value)) return {};
  Py_ssize_t size;
  const char* const text = PyUnicode_AsUTF8AndSize(value, &size);
  if (text) return {text, std::size_t(size)};
  PyErr_Clear();
  return {};
}

constexpr Py_ssize_t kNoNumber = -2;  // Below any count, and any cell of a board.

// Gives kNoNumber for anything but a plain int that fits.
inline Py_ssize_t number_of(PyObject* value) {
  if (!PyLong_CheckExact(value)) return kNoNumber;
  const Py_ssize_t number = PyLong_AsSsize_t(value);
  if (number != -1 || !PyErr_Occurred()) return number;
  PyErr_Clear();
  return kNoNumber;
}

// Calls take(at, number) for the items, until it says no. It may pass over those that are 0, which
// saves most of the calls for a hand, and spares the processor a branch that it cannot predict.
template <class Take>
inline bool take_numbers(PyObject* const* items, Py_ssize_t size, Take take) {
  static PyObject* const zero = nb::int_(0).release().ptr();
  for (Py_ssize_t first = 0; first < size; first += 64) {
    const int count = int(std::min<Py_ssize_t>(size - first, 64));
    Word others = 0;
#ifdef __GNUC__
#pragma GCC unroll 34  // A hand's counts need no loop at all.
#endif
    for (int at = count - 1; at >= 0; --at) others = 2 * others + (items[first + at] != zero);
    for (; others; others &= others - 1) {
      const Py_ssize_t at = first + lowest_bit(others);
      if (!take(at, number_of(items[at]))) return false;
    }
  }
  return true;
}

inline bool is_list_or_tuple(PyObject* value) {
  return PyList_CheckExact(value) || PyTuple_CheckExact(value);
}

// The buffer of a plain numpy array of integers, of one or two dimensions.
class HeldArray {
 public:
  std::optional<IntegerArray> array;  // Empty for any other value.

  HeldArray(PyObject* value, int dimensions) {
    // By name, so that numpy need not be loaded.
    if (std::string_view(Py_TYPE(value)->tp_name) != "numpy.ndarray") return;
    if (PyObject_GetBuffer(value, &view_, PyBUF_RECORDS_RO) != 0) {
      PyErr_Clear();  // An array of dates, for one, has no buffer.
      return;
    }
    // The codes of the struct module, in lower case if signed. A second character is a byte order.
    const char code = view_.format[0];
    if (view_.ndim != dimensions || !std::strchr("bhilqBHILQ", code) || view_.format[1]) return;
    const int last = dimensions - 1;
    array = {static_cast<const char*>(view_.buf),
             last == 0 ? 1 : view_.shape[0],
             view_.shape[last],
             view_.strides[0],
             view_.strides[last],
             int(view_.itemsize),
             code >= 'a'};
  }
  HeldArray(const HeldArray&) = delete;
  ~HeldArray() { PyBuffer_Release(&view_); }

 private:
  Py_buffer view_{};
};

inline PyTypeObject* as_type(nb::handle type) {
  return reinterpret_cast<PyTypeObject*>(type.ptr());
}

// An object of a class with __slots__, none of which is set yet.
inline nb::object blank(nb::handle type) { return made(PyType_GenericAlloc(as_type(type), 0)); }

// Takes a frozen value that can be in no cycle off the garbage collector's lists, as Python does
// with a tuple of numbers. Else a program that keeps many results mostly waits for the collector.
// The value must be new, and hold some other object.
inline nb::object untracked(nb::object value) {
  PyObject_GC_UnTrack(value.ptr());
  return value;
}

// An attribute in a class's __slots__. It calls the slot's descriptor, as
// `Hand.melds.__get__(hand)` would, and so needs no look-up by name and passes by a frozen class's
// __setattr__.
class Slot {
 public:
  Slot(nb::handle type, const char* name)
      : descriptor_(type.attr(name)),
        get_(reinterpret_cast<descrgetfunc>(method(Py_tp_descr_get))),
        set_(reinterpret_cast<descrsetfunc>(method(Py_tp_descr_set))) {
    require(get_ && set_);
  }

  nb::object get(nb::handle owner) const {
    return made(get_(descriptor_.ptr(), owner.ptr(), nullptr));
  }

  void set(nb::handle owner, nb::handle value) const {
    if (set_(descriptor_.ptr(), owner.ptr(), value.ptr()) < 0) throw nb::python_error();
  }

 private:
  void* method(int which) const { return PyType_GetSlot(Py_TYPE(descriptor_.ptr()), which); }

  nb::object descriptor_;
  descrgetfunc get_;
  descrsetfunc set_;
};

}  // namespace meldpath
