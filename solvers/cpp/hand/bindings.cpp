// The hand questions, for Python.
#include "common/parallel.hpp"
#include "common/python.hpp"
#include "hand/open_hand.hpp"
#include "hand/readings.hpp"
#include "hand/shortcut.hpp"

namespace meldpath {
namespace {

std::optional<OpenHand> unpack(PyObject* packed, int rules, HandSize sizes) {
  const Py_ssize_t size = PyBytes_Check(packed) ? PyBytes_GET_SIZE(packed) : 0;
  if (size != kTileKinds && size != 2 * kTileKinds) return std::nullopt;
  const auto* counts = reinterpret_cast<const std::uint8_t*>(PyBytes_AS_STRING(packed));
  const OpenHand hand(counts, size > kTileKinds ? counts + kTileKinds : nullptr, rules);
  return hand.concealed.legal(sizes) ? std::optional(hand) : std::nullopt;
}

PyObject* pick(Word chosen, PyObject* tiles) {
  if (PyTuple_GET_SIZE(tiles) != kTileKinds) return nullptr;
  int count = 0;
  for (Word rest = chosen; rest; rest &= rest - 1) ++count;
  PyObject* result = PyTuple_New(count);
  for (int i = 0; result && chosen; chosen &= chosen - 1)
    PyTuple_SET_ITEM(result, i++, Py_NewRef(PyTuple_GET_ITEM(tiles, lowest_bit(chosen))));
  return result;
}

PyObject* shanten(PyObject* packed, int rules, PyObject*) {
  const auto hand = unpack(packed, rules, kAnySize);
  return hand ? PyLong_FromLong(hand->shanten()) : nullptr;
}

template <Word (OpenHand::*question)() const>
PyObject* tiles_that(PyObject* packed, int rules, PyObject* tiles) {
  const auto hand = unpack(packed, rules, kWaiting);
  return hand ? pick((*hand.*question)(), tiles) : nullptr;
}

template <Shortcut::Answer answer>
nb::object ask(const nb::bytes& packed, int rules, const nb::tuple& tiles) {
  PyObject* result = answer(packed.ptr(), rules, tiles.ptr());
  if (PyErr_Occurred()) throw nb::python_error();
  require(result);
  return nb::steal(result);
}

template <class Answer, auto question, HandSize sizes>
std::size_t batch(Array<const std::uint8_t, -1, kTileKinds> counts, int rules, int threads,
                  Array<Answer, -1> out) {
  require(counts.shape(0) == out.shape(0));
  if (out.shape(0) > 10'000)
    sizes == kWaiting ? tables::warm(tables::kWaits) : tables::warm(tables::kClass);
  const auto answer = [rules, rows = counts.data(), to = out.data()](auto row, auto end) {
    for (; row < end; ++row) {
      const Hand hand(rows + kTileKinds * row);
      if (!hand.legal(sizes)) break;
      to[row] = Answer((hand.*question)(rules));
    }
    return row;
  };
  return without_gil(
      [&](Watch& watch) { return for_each_chunk(out.shape(0), 8192, threads, watch, answer); });
}

}  // namespace

void bind_hands(nb::module_& m) {
  constexpr auto waits = tiles_that<&OpenHand::waits>;
  m.def("shanten", [](const nb::bytes& packed, int rules) {
    return ask<shanten>(packed, rules, nb::tuple());
  });
  m.def("waits", ask<waits>);
  m.def("useful_tiles", ask<tiles_that<&OpenHand::useful_tiles>>);
  m.def(
      "shortcut", [](nb::object question, nb::object hand_type, nb::object rules, nb::tuple tiles) {
        const auto name = nb::cast<std::string_view>(question.attr("__name__"));
        require(name == "waits" || name == "shanten");
        return Shortcut::make(name == "waits" ? waits : shanten, question, hand_type, rules, tiles);
      });
  m.def("readings", [](const nb::bytes& packed, int rules) {
    const auto hand = unpack(packed.ptr(), rules, kFull);
    require(hand.has_value());
    nb::list standard;
    for (const Reading& reading : standard_readings(hand->counts))
      standard.append(nb::make_tuple(reading.pair, reading.pungs, reading.chows));
    return nb::make_tuple(standard, hand->concealed.missing_for_pairs(rules) == 0,
                          hand->concealed.missing_for_orphans(rules) == 0);
  });
  m.def("batch_is_win", batch<bool, &Hand::wins, kFull>);
  m.def("batch_waits", batch<std::uint64_t, &Hand::waits, kWaiting>);
  m.def("batch_shanten", batch<std::int8_t, &Hand::shanten, kAnySize>);
}

}  // namespace meldpath
