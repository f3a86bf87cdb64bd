// Converts between Python and the solvers; _native.pyi describes the result. The Python layer
// words the errors that users see. The checks here only keep a wrong call from reading wild memory.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "clear.hpp"
#include "judge.hpp"
#include "open_hand.hpp"
#include "parallel.hpp"
#include "readings.hpp"
#include "shortcut.hpp"

namespace nb = nanobind;
using namespace meldpath;

namespace {

template <class T, nb::ssize_t... Shape>
using Array = nb::ndarray<T, nb::shape<Shape...>, nb::c_contig, nb::device::cpu>;
using Pair = std::pair<int, int>;

void require(bool holds) {
  if (!holds) throw nb::value_error("malformed argument to a native solver");
}

// Lets Ctrl-C through while the GIL is released.
void poll_signals() {
  nb::gil_scoped_acquire gil;
  if (PyErr_CheckSignals()) throw nb::python_error();
}

template <class Search>
auto without_gil(Search search, Watch watch = Watch(poll_signals)) {
  nb::gil_scoped_release released;
  return search(watch);
}

// Hands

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

// Boards

Board view(const nb::bytes& cells, int rows, int columns) {
  require(rows > 0 && columns > 0 && std::max(rows, columns) <= kLongestSide &&
          cells.size() == sizeof(std::int32_t) * rows * columns);
  return {static_cast<const std::int32_t*>(cells.data()), rows, columns};
}

std::optional<Cell> cell_on(const Board& board, std::int64_t row, std::int64_t column) {
  if (row < 0 || row >= board.rows || column < 0 || column >= board.columns) return std::nullopt;
  return Cell{int(row) + kMargin, int(column) + kMargin};
}

Pair to_pair(Cell cell) { return {cell.row - kMargin, cell.column - kMargin}; }

std::vector<std::pair<Pair, Pair>> to_pairs(const std::vector<Move>& moves) {
  std::vector<std::pair<Pair, Pair>> pairs;
  for (const auto& [a, b] : moves) pairs.push_back({to_pair(a), to_pair(b)});
  return pairs;
}

std::vector<Pair> find_path(const Links& links, Pair from, Pair to, int max_turns) {
  const auto a = cell_on(links.board(), from.first, from.second);
  const auto b = cell_on(links.board(), to.first, to.second);
  require(a && b);
  return without_gil([&](Watch& watch) {
    std::vector<Pair> corners;
    for (const Cell cell : links.find_path(*a, *b, max_turns, watch))
      corners.push_back(to_pair(cell));
    return corners;
  });
}

std::size_t batch_connects(const Links& links, Array<const std::int64_t, -1, 4> queries,
                           int max_turns, int threads, Array<bool, -1> out) {
  require(queries.shape(0) == out.shape(0));
  const auto answer = [&](std::size_t row, std::size_t end) {
    Links::Scratch scratch;
    Watch unlimited;
    for (; row < end; ++row) {
      const std::int64_t* query = queries.data() + 4 * row;
      const auto a = cell_on(links.board(), query[0], query[1]);
      const auto b = cell_on(links.board(), query[2], query[3]);
      if (!a || !b) break;
      out.data()[row] = links.connects(*a, *b, max_turns, scratch, unlimited);
    }
    return row;
  };
  const std::size_t chunk = max_turns <= 2 ? 4096 : 16;  // A flood may cross the whole board.
  return without_gil(
      [&](Watch& watch) { return for_each_chunk(out.shape(0), chunk, threads, watch, answer); });
}

void bind_boards(nb::module_& m) {
  nb::class_<Links>(m, "Links")
      .def(
          "__init__",
          [](Links* self, const nb::bytes& cells, int rows, int columns, bool outside) {
            new (self) Links(view(cells, rows, columns), outside);
          },
          nb::keep_alive<1, 2>())
      .def("find_path", find_path)
      .def("batch_connects", batch_connects)
      .def("moves", [](const Links& links, int max_turns, std::size_t most) {
        return without_gil([&](Watch& watch) {
          auto pairs = to_pairs(links.moves(max_turns, most, watch));
          std::sort(pairs.begin(), pairs.end());
          return pairs.size() > most ? std::nullopt : std::optional(std::move(pairs));
        });
      });
  m.def("clear", [](const nb::bytes& cells, int rows, int columns, int max_turns, bool outside,
                    bool gravity, double seconds, double work) {
    const Board board = view(cells, rows, columns);
    try {
      const auto order = without_gil(
          [&](Watch& watch) { return clear(board, max_turns, outside, gravity, watch); },
          Watch(poll_signals, seconds, work));
      return order ? std::optional(to_pairs(*order)) : std::nullopt;
    } catch (const OutOfTime&) {
      PyErr_SetNone(PyExc_TimeoutError);
      throw nb::python_error();
    }
  });
}

// Judges

nb::object judge(std::string_view problem, nb::callable read, nb::callable write) {
  Judge judge(
      [&](char* buffer, std::size_t size) {
        poll_signals();
        const auto chunk = nb::cast<nb::bytes>(read(size));
        require(chunk.size() <= size);
        std::memcpy(buffer, chunk.data(), chunk.size());
        return chunk.size();
      },
      [&](std::string_view text) { write(nb::bytes(text.data(), text.size())); });
  if (judge.run(problem)) return nb::none();
  const std::string_view rest = judge.input().unanswered();
  return nb::make_tuple(nb::bytes(rest.data(), rest.size()), judge.input().lines_answered(),
                        judge.cases, judge.announced);
}

}  // namespace

NB_MODULE(_native, m) {
  // A board that outlives the interpreter, as in a notebook's history, is no leak.
  nb::set_leak_warnings(false);
  bind_hands(m);
  bind_boards(m);
  m.def("judge", judge);
}
