// Python's values, both ways: reads the tiles that a user gives, and makes the results.
#pragma once

#include <cstdint>
#include <cstring>
#include <numeric>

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

  // Fills empty `tiles` from a Hand, compact text, 34 counts or Tiles, of exactly these types.
  bool read(PyObject* value, GivenTiles& tiles) const {
    if (is_hand(value)) return read_hand(value, tiles);
    if (PyUnicode_CheckExact(value)) {
      const std::string_view text = text_of(value);
      return text.data() && CompactReader::read(text, tiles);
    }
    if (is_list_or_tuple(value)) {
      PyObject* const* const items = PySequence_Fast_ITEMS(value);
      const Py_ssize_t size = PySequence_Fast_GET_SIZE(value);
      if (size == kTileKinds && !is_tile(items[0])) return read_numbers(items, tiles.concealed);
      return read_tiles(items, size, tiles.concealed);
    }
    if (PyBytes_CheckExact(value))
      return PyBytes_GET_SIZE(value) == kTileKinds && read_packed(value, tiles);
    return read_array(value, tiles.concealed);
  }

  nb::object tiles(Word chosen) const {
    return tuple_of(chosen, [&](int tile) { return tiles_[tile].ptr(); });
  }

  // Each of `left` must be at most four.
  nb::object useful_tiles(Word chosen, const Counts& left) const {
    return useful_tiles_of(pairs_of(chosen, left));
  }

  nb::object discard(int tile, int shanten, Word useful, const Counts& left) const {
    nb::object result = untracked(blank(discard_));
    discard_tile_.set(result, tiles_[tile]);
    discard_shanten_.set(result, nb::int_(shanten));
    discard_useful_.set(result, untracked(useful_tiles_of(untracked(pairs_of(useful, left)))));
    return result;
  }

  nb::object discards(nb::handle each) const {
    return untracked(made(PyObject_CallOneArg(discards_.ptr(), each.ptr())));
  }

 private:
  template <class Item>
  static nb::object tuple_of(Word tiles, Item item) {
    nb::object result = made(PyTuple_New(count_bits(tiles)));
    for (int at = 0; tiles; tiles &= tiles - 1)
      PyTuple_SET_ITEM(result.ptr(), at++, Py_NewRef(item(lowest_bit(tiles))));
    return result;
  }

  nb::object pairs_of(Word chosen, const Counts& left) const {
    return tuple_of(chosen, [&](int tile) { return with_copies_[tile][left[tile]].ptr(); });
  }

  nb::object useful_tiles_of(nb::handle pairs) const {
    nb::object result = blank(useful_tiles_);
    pairs_.set(result, pairs);
    return result;
  }

  bool is_tile(PyObject* value) const { return Py_IS_TYPE(value, as_type(tile_)); }

  bool read_hand(PyObject* hand, GivenTiles& tiles) const {
    const nb::object packed = packed_.get(hand);
    if (!read_packed(packed.ptr(), tiles)) return false;
    if (PyBytes_GET_SIZE(packed.ptr()) > kTileKinds) tiles.melds = count_melds(hand, tiles.called);
    return true;
  }

  // Of three or four tiles each. The tuple is seldom in the cache, so it is asked only in doubt.
  int count_melds(PyObject* hand, const Counts& called) const {
    std::uint16_t size = 0;
    for (const std::uint8_t copies : called) size += copies;
    const int most = size / 3, fewest = (size + 3) / 4;
    return most == fewest ? most : int(nb::len(melds_.get(hand)));
  }

  static bool read_numbers(PyObject* const* numbers, Counts& counts) {
    return take_numbers(numbers, kTileKinds, [&](Py_ssize_t tile, Py_ssize_t count) {
      counts[tile] = std::uint8_t(count);
      return 0 <= count && count <= kLargestHand;
    });
  }

  bool read_tiles(PyObject* const* tiles, Py_ssize_t size, Counts& counts) const {
    if (size > kLargestHand) return false;
    for (Py_ssize_t at = 0; at < size; ++at) {
      const Py_ssize_t index = is_tile(tiles[at]) ? number_of(index_.get(tiles[at]).ptr()) : -1;
      if (index < 0 || index >= kTileKinds) return false;
      ++counts[index];
    }
    return true;
  }

  static bool read_array(PyObject* value, Counts& counts) {
    const HeldArray held(value, 1);
    std::int32_t numbers[kTileKinds];
    if (!held.array || held.array->columns != kTileKinds) return false;
    if (!copy_cells(*held.array, numbers)) return false;
    std::copy_n(numbers, kTileKinds, counts.begin());
    return std::accumulate(numbers, numbers + kTileKinds, 0u, std::bit_or<unsigned>()) <= INT8_MAX;
  }

  nb::object tile_, hand_, useful_tiles_, discard_, discards_;
  Slot index_, melds_, packed_, pairs_, discard_tile_, discard_shanten_, discard_useful_;
  nb::object tiles_[kTileKinds];
  nb::object with_copies_[kTileKinds][kCopies + 1];  // The pairs (tile, copies).
};

}  // namespace meldpath
