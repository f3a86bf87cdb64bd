// Reads and makes Python objects through CPython's documented C API, in the few places where
// nanobind's general conversions would cost more than an answer.
#pragma once

#include <nanobind/nanobind.h>
#include <structmember.h>

#include <cstddef>
#include <cstring>
#include <string_view>
#include <vector>

#include "common/python.hpp"

namespace meldpath {

// Takes ownership of what a call to Python returned, or throws its error.
inline nb::object made(PyObject* object) {
  if (!object) throw nb::python_error();
  return nb::steal(object);
}

// The one T, which is made on first need and never freed. A plain static would hold a lock while
// T's constructor runs Python code, and could deadlock with the GIL.
template <class T>
T& the() {
  static T* one = nullptr;
  if (!one) one = new T;
  return *one;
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

inline bool is_list_or_tuple(PyObject* value) {
  return PyList_CheckExact(value) || PyTuple_CheckExact(value);
}

// Calls next() for each item in turn.
template <class Next>
nb::object make_tuple_of(std::size_t size, Next next) {
  nb::object tuple = made(PyTuple_New(Py_ssize_t(size)));
  for (std::size_t at = 0; at < size; ++at)
    PyTuple_SET_ITEM(tuple.ptr(), at, nb::object(next()).release().ptr());
  return tuple;
}

// Takes a frozen value that can be in no cycle off the garbage collector's lists, as Python does
// with a tuple of numbers. Else a program that keeps many results mostly waits for the collector.
// The value must be new, and hold some other object.
inline nb::object untracked(nb::object value) {
  PyObject_GC_UnTrack(value.ptr());
  return value;
}

// An attribute in a class's __slots__, reached with no look-up by name.
struct Slot {
  PyMemberDef* member;

  // The owner must be of that class.
  nb::object of(nb::handle owner) const {
    return made(PyMember_GetOne(reinterpret_cast<const char*>(owner.ptr()), member));
  }
};

// A class of meldpath that has __slots__.
class Class {
 public:
  const nb::object type;

  Class(const char* module, const char* name) : Class(nb::module_::import_(module).attr(name)) {}
  explicit Class(nb::object of) : type(std::move(of)) {
    for (const nb::handle each : type.attr("__slots__"))
      slots_.push_back(slot(text_of(each.ptr())));
  }

  bool is_type_of(PyObject* value) const { return Py_IS_TYPE(value, as_type()); }
  bool is_base_of(PyObject* value) const { return PyObject_TypeCheck(value, as_type()); }

  Slot slot(std::string_view name) const {
    auto* member = static_cast<PyMemberDef*>(PyType_GetSlot(as_type(), Py_tp_members));
    while (member->name && member->name != name) ++member;
    require(member->name);
    return {member};
  }

  // From a value for each slot, in order. The class's __init__ would take longer than an answer.
  template <class... Values>
  nb::object make(const Values&... values) const {
    require(sizeof...(values) == slots_.size());
    nb::object result = made(PyType_GenericAlloc(as_type(), 0));
    const Slot* slot = slots_.data();
    for (PyObject* const value : {values.ptr()...})
      if (PyMember_SetOne(reinterpret_cast<char*>(result.ptr()), slot++->member, value) < 0)
        throw nb::python_error();
    return result;
  }

 private:
  PyTypeObject* as_type() const { return reinterpret_cast<PyTypeObject*>(type.ptr()); }

  std::vector<Slot> slots_;
};

}  // namespace meldpath
