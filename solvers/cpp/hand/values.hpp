// Python's values, both ways: reads the tiles that a user gives, and makes the results.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <numeric>

#include "common/numbers.hpp"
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
  const Class hand{"meldpath.core.hand", "Hand"};
  const Slot packed = hand.slot("_packed"), melds = hand.slot("melds");
  const nb::object riichi = nb::module_::import_("meldpath.core.hand_rules").attr("RIICHI");
  nb::object tile[kTileKinds];

  HandValues() {
    for (int index = 0; index < kTileKinds; ++index) {
      tile[index] = nb::module_::import_("meldpath.core.tiles").attr("TILES")[index];
      known_tiles_.add(tile[index], index);
      for (int copies = 0; copies <= kCopies; ++copies)
        with_copies_[index][copies] = nb::make_tuple(tile[index], copies);
    }
  }

  // Fills empty `tiles` from a Hand, compact text, 34 counts or Tiles, of exactly these types.
  bool read(PyObject* value, GivenTiles& tiles) const {
    if (hand.is_type_of(value)) return read_hand(value, tiles);
    if (PyUnicode_CheckExact(value)) {
      const std::string_view text = text_of(value);
      return text.data() && CompactReader::read(text, tiles);
    }
    if (is_list_or_tuple(value)) {
      PyObject* const* const items = PySequence_Fast_ITEMS(value);
      const Py_ssize_t size = PySequence_Fast_GET_SIZE(value);
      if (size == kTileKinds && PyLong_CheckExact(items[0]))
        return read_counts(items, tiles.concealed);
      return read_tiles(items, size, tiles.concealed);
    }
    if (PyBytes_CheckExact(value))
      return PyBytes_GET_SIZE(value) == kTileKinds && read_packed(value, tiles);
    return read_array(value, tiles.concealed);
  }

  // Of a Tile; or -1, for anything else.
  int index_of(PyObject* value) const {
    const auto read = [this](PyObject* other) {
      const int index = tile_.is_type_of(other) ? number_of(index_.of(other).ptr()) : -1;
      return 0 <= index && index < kTileKinds ? index : -1;
    };
    return known_tiles_.number_or(read, value);
  }

  nb::object tiles(Word chosen) const {
    return make_tuple_of(count_bits(chosen), [&] { return tile[take_lowest(chosen)]; });
  }

  // Each of `left` must be at most four.
  nb::object useful_tiles(Word chosen, const Counts& left) const {
    nb::object pairs = make_tuple_of(count_bits(chosen), [&] {
      const int index = take_lowest(chosen);
      return with_copies_[index][left[index]];
    });
    return untracked(useful_tiles_.make(untracked(std::move(pairs))));
  }

  nb::object discard(int index, int shanten, nb::handle useful) const {
    return untracked(discard_.make(tile[index], nb::int_(shanten), useful));
  }

  nb::object discards(nb::handle each) const { return untracked(discards_.type(each)); }

 private:
  bool read_hand(PyObject* value, GivenTiles& tiles) const {
    const nb::object bytes = packed.of(value);
    if (!read_packed(bytes.ptr(), tiles)) return false;
    if (PyBytes_GET_SIZE(bytes.ptr()) > kTileKinds) tiles.melds = count_melds(value, tiles.called);
    return true;
  }

  // Of three or four tiles each. The tuple is seldom in the cache, so it is asked only in doubt.
  int count_melds(PyObject* value, const Counts& called) const {
    std::uint16_t size = 0;
    for (const std::uint8_t copies : called) size += copies;
    const int most = size / 3, fewest = (size + 3) / 4;
    return most == fewest ? most : int(nb::len(melds.of(value)));
  }

  bool read_counts(PyObject* const* items, Counts& counts) const {
    for (int index = 0; index < kTileKinds; ++index) {
      const int count = ints_.number_or(number_of, items[index]);
      if (count < 0 || count > kLargestHand) return false;
      counts[index] = std::uint8_t(count);
    }
    return true;
  }

  bool read_tiles(PyObject* const* items, Py_ssize_t size, Counts& counts) const {
    if (size > kLargestHand) return false;
    for (Py_ssize_t at = 0; at < size; ++at) {
      const int index = index_of(items[at]);
      if (index < 0) return false;
      ++counts[index];
    }
    return true;
  }

  static bool read_array(PyObject* value, Counts& counts) {
    const IntegerArray array(value);
    std::int32_t numbers[kTileKinds];
    if (!array.has_dimensions(1) || array.length(0) != kTileKinds) return false;
    if (!array.copy_to(numbers)) return false;
    std::copy_n(numbers, kTileKinds, counts.begin());
    return std::accumulate(numbers, numbers + kTileKinds, 0u, std::bit_or<unsigned>()) <= INT8_MAX;
  }

  const Class tile_{"meldpath.core.tiles", "Tile"};
  const Slot index_ = tile_.slot("index");
  const Class useful_tiles_{"meldpath.core.hand_results", "UsefulTiles"};
  const Class discard_{"meldpath.core.hand_results", "Discard"};
  const Class discards_{"meldpath.core.hand_results", "Discards"};
  const Known& ints_ = the<SmallInts>();
  Known known_tiles_;
  nb::object with_copies_[kTileKinds][kCopies + 1];  // The pairs (tile, copies).
};

}  // namespace meldpath
