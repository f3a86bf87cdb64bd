// Reads and makes Python objects directly, where the usual calls would cost more than an answer.
#pragma once

#include <nanobind/nanobind.h>
#include <structmember.h>

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "common/python.hpp"

namespace meldpath {

// Takes ownership of what a call to Python returned, or throws its error.
inline nb::object made(PyObject* object) {
  if (!object) throw nb::python_error();
  return nb::steal(object);
}

// Empty unless the value is a str of ASCII characters.
inline std::string_view ascii_text(PyObject* value) {
  if (!PyUnicode_CheckExact(value) || !PyUnicode_IS_COMPACT_ASCII(value)) return {};
  return {static_cast<const char*>(PyUnicode_DATA(value)),
          std::size_t(PyUnicode_GET_LENGTH(value))};
}

inline PyTypeObject* as_type(nb::handle type) {
  return reinterpret_cast<PyTypeObject*>(type.ptr());
}

// An object of a class with __slots__, none of which is set yet.
inline nb::object blank(nb::handle type) { return made(as_type(type)->tp_alloc(as_type(type), 0)); }

// An attribute in a class's __slots__, reached with no look-up by name and no __setattr__. Its
// `owner` must be of that class.
class Slot {
 public:
  Slot(nb::handle type, const char* name) {
    const nb::object member = type.attr(name);
    require(Py_IS_TYPE(member.ptr(), &PyMemberDescr_Type));
    offset_ = reinterpret_cast<PyMemberDescrObject*>(member.ptr())->d_member->offset;
  }
  // Borrowed, and None if the slot has not been set.
  PyObject* get(nb::handle owner) const { return place(owner) ? place(owner) : Py_None; }
  // For an owner that is still blank.
  void set(nb::handle owner, nb::handle value) const { place(owner) = value.inc_ref().ptr(); }

 private:
  PyObject*& place(nb::handle owner) const {
    return *reinterpret_cast<PyObject**>(reinterpret_cast<char*>(owner.ptr()) + offset_);
  }

  Py_ssize_t offset_;
};

// Python keeps one object for each small int, and keeps them in a row. So an object's address
// gives a guess at its value, which is far quicker to check than a call is to make.
class IntReader {
 public:
  static constexpr long kNotRead = -2;  // Below any count, and any cell of a board.

  // Made once and never freed.
  static const IntReader& get() {
    static const IntReader reader;
    return reader;
  }

  // Gives kNotRead for anything but a plain int that fits a long.
  long read(PyObject* value) const {
    const auto distance =
        reinterpret_cast<std::uintptr_t>(value) - reinterpret_cast<std::uintptr_t>(small_[0]);
    const std::size_t guess = distance / sizeof(PyLongObject) % kSmall;
    if (value == small_[guess]) return long(guess);
    if (!PyLong_CheckExact(value)) return kNotRead;
    int overflow;
    const long number = PyLong_AsLongAndOverflow(value, &overflow);
    return overflow ? kNotRead : number;
  }

 private:
  static constexpr int kSmall = 256;

  IntReader() {
    for (int number = 0; number < kSmall; ++number)
      small_[number] = nb::int_(number).release().ptr();
  }

  PyObject* small_[kSmall];
};

}  // namespace meldpath
