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

struct Packed {
  const std::uint8_t *counts, *melded = nullptr;

  Packed(const nb::bytes& bytes, int rules, HandSize sizes)
      : counts(static_cast<const std::uint8_t*>(bytes.data())) {
    const std::size_t size = bytes.size();
    require((size == kTileKinds || size == 2 * kTileKinds) && Hand(counts).legal(sizes));
    if (size > kTileKinds && rules & kCountMelded) melded = counts + kTileKinds;
  }
};

nb::object pick(Word chosen, const nb::tuple& tiles) {
  require(PyTuple_GET_SIZE(tiles.ptr()) == kTileKinds);
  int count = 0;
  for (Word rest = chosen; rest; rest &= rest - 1) ++count;
  PyObject* result = PyTuple_New(count);
  if (!result) throw nb::python_error();
  for (int i = 0; chosen; chosen &= chosen - 1)
    PyTuple_SET_ITEM(result, i++, Py_NewRef(PyTuple_GET_ITEM(tiles.ptr(), lowest_bit(chosen))));
  return nb::steal(result);
}

template <class Answer, auto question, HandSize sizes>
std::size_t batch(Array<const std::uint8_t, -1, kTileKinds> counts, int rules, int threads,
                  Array<Answer, -1> out) {
  require(counts.shape(0) == out.shape(0));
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
  m.def("shanten", [](const nb::bytes& bytes, int rules) {
    const Packed hand(bytes, rules, kAnySize);
    return shanten(hand.counts, hand.melded, rules);
  });
  m.def("waits", [](const nb::bytes& bytes, int rules, const nb::tuple& tiles) {
    const Packed hand(bytes, rules, kWaiting);
    return pick(waits(hand.counts, hand.melded, rules), tiles);
  });
  m.def("useful_tiles", [](const nb::bytes& bytes, int rules, const nb::tuple& tiles) {
    const Packed hand(bytes, rules, kWaiting);
    return pick(useful_tiles(hand.counts, hand.melded, rules), tiles);
  });
  m.def("readings", [](const nb::bytes& bytes, int rules) {
    const Packed packed(bytes, rules, kFull);
    nb::list standard;
    for (const Reading& reading : standard_readings(packed.counts))
      standard.append(nb::make_tuple(reading.pair, reading.pungs, reading.chows));
    const Hand hand(packed.counts);
    return nb::make_tuple(standard, hand.missing_for_pairs(rules) == 0,
                          hand.missing_for_orphans(rules) == 0);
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
