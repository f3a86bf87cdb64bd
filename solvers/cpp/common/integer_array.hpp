// Reads a board, or a row of counts, from an array of integers of any width and layout. It takes
// only clean cells: the Python reader defines the rest, and words every error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

namespace meldpath {

// A wall, an empty cell or a kind.
template <class Integer>
bool is_clean_cell(Integer value) {
  constexpr auto kLastKind = std::numeric_limits<std::int32_t>::max();
  if constexpr (std::is_signed_v<Integer>)
    return -1 <= value && std::int64_t{value} <= kLastKind;
  else
    return std::uint64_t{value} <= std::uint64_t{kLastKind};
}

struct IntegerArray {
  const char* first;
  std::ptrdiff_t rows, columns;
  std::ptrdiff_t row_stride, column_stride;  // In bytes; either may be zero or negative.
  int item_size;
  bool is_signed;
};

template <class Integer>
bool copy_cells_of(const IntegerArray& array, std::int32_t* cells) {
  for (std::ptrdiff_t row = 0; row < array.rows; ++row)
    for (std::ptrdiff_t column = 0; column < array.columns; ++column) {
      const char* item = array.first + row * array.row_stride + column * array.column_stride;
      Integer value;
      std::memcpy(&value, item, sizeof value);  // An array need not be aligned.
      if (!is_clean_cell(value)) return false;
      *cells++ = std::int32_t(value);
    }
  return true;
}

// Fills `cells` row by row, and says whether all were clean.
inline bool copy_cells(const IntegerArray& array, std::int32_t* cells) {
  const auto copy_as = [&](auto zero) {
    using Signed = decltype(zero);
    return array.is_signed ? copy_cells_of<Signed>(array, cells)
                           : copy_cells_of<std::make_unsigned_t<Signed>>(array, cells);
  };
  if (array.item_size == 1) return copy_as(std::int8_t{});
  if (array.item_size == 2) return copy_as(std::int16_t{});
  if (array.item_size == 4) return copy_as(std::int32_t{});
  return array.item_size == 8 && copy_as(std::int64_t{});
}

}  // namespace meldpath
