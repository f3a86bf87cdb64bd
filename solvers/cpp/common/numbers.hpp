// Reads counts, or the cells of a board, from Python's lists and numpy's arrays. It takes only
// plain integers from -1 to 2^31 - 1: the Python reader defines the rest, and words every error.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "common/objects.hpp"

namespace meldpath {

constexpr std::int32_t kNoNumber = -2;

template <class Integer>
std::int32_t narrowed(Integer value) {
  const bool is_wall = std::is_signed_v<Integer> && value == Integer(-1);
  return std::uint64_t(value) <= INT32_MAX || is_wall ? std::int32_t(value) : kNoNumber;
}

inline std::int32_t number_of(PyObject* value) {
  if (!PyLong_CheckExact(value)) return kNoNumber;
  int overflow;
  const long number = PyLong_AsLongAndOverflow(value, &overflow);
  return overflow ? kNoNumber : narrowed(number);
}

// Remembers the numbers of some objects that come again and again, like a dict keyed by id(). A
// call to Python for each item of a list would take longer than the answer does.
class Known {
 public:
  // The object is kept for ever. If it takes the place of another, that one is just not known.
  void add(nb::handle object, int number) {
    objects_[place_of(object.ptr())] = object.inc_ref().ptr();
    numbers_[place_of(object.ptr())] = std::uint8_t(number);
  }

  template <class Read>
  std::int32_t number_or(Read read, PyObject* object) const {
    const std::size_t place = place_of(object);
    return objects_[place] == object ? numbers_[place] : read(object);
  }

 private:
  static constexpr int kBits = 9;

  static std::size_t place_of(PyObject* object) {
    const std::uint64_t id = reinterpret_cast<std::uintptr_t>(object);
    return std::size_t(id * 0x09E3779B97F4A7C1 >> (64 - kBits));
  }

  PyObject* objects_[1 << kBits] = {};
  std::uint8_t numbers_[1 << kBits] = {};
};

struct SmallInts : Known {
  SmallInts() {
    for (int number = 127; number >= 0; --number) add(nb::int_(number), number);
  }
};

// A plain numpy array of integers. Only the exact type is taken, since a subclass, such as a masked
// array, may mean something else.
class IntegerArray {
 public:
  explicit IntegerArray(PyObject* value) {
    // By name, so that numpy need not be loaded.
    if (std::string_view(Py_TYPE(value)->tp_name) != "numpy.ndarray") return;
    // An array of dates, for one, has no buffer.
    if (PyObject_GetBuffer(value, &view_, PyBUF_RECORDS_RO) != 0) PyErr_Clear();
  }
  IntegerArray(const IntegerArray&) = delete;
  ~IntegerArray() { PyBuffer_Release(&view_); }

  // Nothing else may be asked unless this holds.
  bool has_dimensions(int count) const { return view_.obj && view_.ndim == count; }
  Py_ssize_t length(int dimension) const { return view_.shape[dimension]; }

  // Fills `numbers` row by row, and says whether all were taken.
  bool copy_to(std::int32_t* numbers) const {
    // The codes of the struct module, in lower case if signed. A second character is a byte order.
    if (!std::strchr("bhilqBHILQ", view_.format[0]) || view_.format[1]) return false;
    const auto copy_sized = [&](auto zero) {
      using Signed = decltype(zero);
      return view_.format[0] >= 'a' ? copy_as<Signed>(numbers)
                                    : copy_as<std::make_unsigned_t<Signed>>(numbers);
    };
    if (view_.itemsize == 1) return copy_sized(std::int8_t{});
    if (view_.itemsize == 2) return copy_sized(std::int16_t{});
    if (view_.itemsize == 4) return copy_sized(std::int32_t{});
    return view_.itemsize == 8 && copy_sized(std::int64_t{});
  }

 private:
  template <class Integer>
  bool copy_as(std::int32_t* numbers) const {
    const int last = view_.ndim - 1;
    const Py_ssize_t columns = length(last), step = view_.strides[last];
    for (Py_ssize_t row = 0; row < (last == 0 ? 1 : length(0)); ++row) {
      const char* const first = static_cast<const char*>(view_.buf) + row * view_.strides[0];
      for (Py_ssize_t column = 0; column < columns; ++column) {
        Integer value;
        std::memcpy(&value, first + column * step, sizeof value);  // It need not be aligned.
        if ((*numbers++ = narrowed(value)) == kNoNumber) return false;
      }
    }
    return true;
  }

  Py_buffer view_{};
};

}  // namespace meldpath
