// Python's values, both ways: reads the tiles that a user gives, and makes the results.
#pragma once

#include <cstdint>
#include <cstring>

#include "common/objects.hpp"
#include "hand/reader.hpp"

namespace meldpath {

// Hand._packed is the 34 concealed counts and, if there are melds, their 34 counts too.
inline bool read_packed(PyObject* packed, GivenTiles& tiles) {
  const Py_ssize_t size = PyBytes_Check(packed) ? PyBytes_GET_SIZE(packed) : 0;
  if (size != kTileKinds && size != 2 * kTileKinds) return false;
  std::memcpy(tiles.concealed.data(), PyBytes_AS_STRING(packed), kTileKinds);
  if (size > kTileKinds)
    std::memcpy(tiles.called.data(), PyBytes_AS_STRING(packed) + kTileKinds, kTileKinds);
  return true;
}

class HandValues {
 public:
  // Each argument is the class, or the tuple, of that name in meldpath.core.
  HandValues(nb::tuple tiles, nb::type_object hand, nb::type_object useful_tiles,
             nb::type_object discard, nb::type_object discards)
      : tile_(nb::borrow(tiles[0].type())),
        hand_(hand),
        useful_tiles_(useful_tiles),
        discard_(discard),
        discards_(discards),
        index_(tile_, "index"),
        counts_(hand, "counts"),
        melds_(hand, "melds"),
        packed_(hand, "_packed"),
        pairs_(useful_tiles, "_pairs"),
        discard_tile_(discard, "tile"),
        discard_shanten_(discard, "shanten"),
        discard_useful_(discard, "useful_tiles") {
    require(tiles.size() == kTileKinds);
    for (int tile = 0; tile < kTileKinds; ++tile) {
      tiles_[tile] = tiles[tile];
      for (int copies = 0; copies <= kCopies; ++copies)
        with_copies_[tile][copies] = nb::make_tuple(tiles_[tile], copies);
    }
  }

  bool is_hand(PyObject* value) const { return Py_IS_TYPE(value, as_type(hand_)); }

  // A Hand, compact text, 34 counts or Tiles, of exactly these types. False for anything else.
  bool read(PyObject* value, GivenTiles& tiles) const {
    if (is_hand(value)) return read_hand(value, tiles);
    if (PyUnicode_CheckExact(value))
      return PyUnicode_IS_COMPACT_ASCII(value) && CompactReader::read(ascii_text(value), tiles);
    if (PyList_CheckExact(value) || PyTuple_CheckExact(value)) {
      PyObject* const* const items = PySequence_Fast_ITEMS(value);
      const Py_ssize_t size = PySequence_Fast_GET_SIZE(value);
      if (size == kTileKinds && !is_tile(items[0])) return read_numbers(items, tiles.concealed);
      return read_tiles(items, size, tiles.concealed);
    }
    if (PyBytes_CheckExact(value))
      return PyBytes_GET_SIZE(value) == kTileKinds && read_packed(value, tiles);
    return std::strcmp(Py_TYPE(value)->tp_name, "numpy.ndarray") == 0 &&
           read_array(value, tiles.concealed);
  }

  // One with no called melds.
  nb::object hand(const Counts& counts) const {
    const nb::bytes packed(counts.data(), counts.size());
    nb::object result = blank(hand_);
    counts_.set(result, made(PySequence_Tuple(packed.ptr())));
    melds_.set(result, nb::tuple());
    packed_.set(result, packed);
    return result;
  }

  nb::object tiles(Word chosen) const {
    return tuple_of(chosen, [&](int tile) { return tiles_[tile].ptr(); });
  }

  // Each of `left` must be at most four.
  nb::object useful_tiles(Word chosen, const Counts& left) const {
    nb::object result = blank(useful_tiles_);
    pairs_.set(result,
               tuple_of(chosen, [&](int tile) { return with_copies_[tile][left[tile]].ptr(); }));
    return result;
  }

  nb::object discard(int tile, int shanten, nb::handle useful) const {
    nb::object result = blank(discard_);
    discard_tile_.set(result, tiles_[tile]);
    discard_shanten_.set(result, nb::int_(shanten));
    discard_useful_.set(result, useful);
    return result;
  }

  nb::object discards(nb::handle each) const {
    return made(PyObject_CallOneArg(discards_.ptr(), each.ptr()));
  }

 private:
  template <class Item>
  static nb::object tuple_of(Word tiles, Item item) {
    nb::object result = made(PyTuple_New(count_bits(tiles)));
    for (int at = 0; tiles; tiles &= tiles - 1)
      PyTuple_SET_ITEM(result.ptr(), at++, Py_NewRef(item(lowest_bit(tiles))));
    return result;
  }

  bool is_tile(PyObject* value) const { return Py_IS_TYPE(value, as_type(tile_)); }

  bool read_hand(PyObject* hand, GivenTiles& tiles) const {
    PyObject* const packed = packed_.get(hand);
    if (!read_packed(packed, tiles)) return false;
    if (PyBytes_GET_SIZE(packed) > kTileKinds) tiles.melds = count_melds(hand, tiles.called);
    return true;
  }

  // Of three or four tiles each. The tuple is seldom in the cache, so it is asked only in doubt.
  int count_melds(PyObject* hand, const Counts& called) const {
    std::uint16_t size = 0;
    for (const std::uint8_t copies : called) size += copies;
    const int most = size / 3, fewest = (size + 3) / 4;
    return most == fewest ? most : int(nb::len(melds_.get(hand)));
  }

  bool read_numbers(PyObject* const* numbers, Counts& counts) const {
    for (int tile = 0; tile < kTileKinds; ++tile) {
      const long count = ints_.read(numbers[tile]);
      if (count < 0 || count > kLargestHand) return false;
      counts[tile] = std::uint8_t(count);
    }
    return true;
  }

  bool read_tiles(PyObject* const* tiles, Py_ssize_t size, Counts& counts) const {
    if (size > kLargestHand) return false;
    for (Py_ssize_t at = 0; at < size; ++at) {
      const long index = is_tile(tiles[at]) ? ints_.read(index_.get(tiles[at])) : -1;
      if (index < 0 || index >= kTileKinds) return false;
      ++counts[index];
    }
    return true;
  }

  static bool read_array(PyObject* array, Counts& counts) {
    Py_buffer view;
    if (PyObject_GetBuffer(array, &view, PyBUF_RECORDS_RO) < 0) {
      PyErr_Clear();  // An array of dates has no buffer.
      return false;
    }
    // One letter is a type in the machine's own byte order.
    const bool whole_numbers =
        std::strlen(view.format) == 1 && std::strchr("bBhHiIlLqQ", *view.format);
    bool clean = whole_numbers && view.ndim == 1 && view.shape[0] == kTileKinds;
    if (clean && view.itemsize == 1) clean = read_items<std::uint8_t>(view, counts);
    if (clean && view.itemsize == 2) clean = read_items<std::uint16_t>(view, counts);
    if (clean && view.itemsize == 4) clean = read_items<std::uint32_t>(view, counts);
    if (clean && view.itemsize == 8) clean = read_items<std::uint64_t>(view, counts);
    PyBuffer_Release(&view);
    return clean;
  }

  // A negative number reads as 128 or more.
  template <class Unsigned>
  static bool read_items(const Py_buffer& view, Counts& counts) {
    for (int tile = 0; tile < kTileKinds; ++tile) {
      Unsigned count;
      std::memcpy(&count, static_cast<const char*>(view.buf) + tile * view.strides[0],
                  sizeof count);
      if (count > INT8_MAX) return false;
      counts[tile] = std::uint8_t(count);
    }
    return true;
  }

  const IntReader& ints_ = IntReader::get();
  nb::object tile_, hand_, useful_tiles_, discard_, discards_;
  Slot index_, counts_, melds_, packed_, pairs_, discard_tile_, discard_shanten_, discard_useful_;
  nb::object tiles_[kTileKinds];
  nb::object with_copies_[kTileKinds][kCopies + 1];  // The pairs (tile, copies).
};

}  // namespace meldpath
