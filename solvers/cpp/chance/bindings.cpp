// The chances of solo play, random deals, and the table that the census is held against.
#include <numeric>

#include "chance/solo.hpp"
#include "common/python.hpp"

namespace meldpath {
namespace {

using chance::Game;

Game game_of(const nb::bytes& packed, const nb::bytes& wall, int draws, int goal,
             std::size_t memory) {
  require(packed.size() == kTileKinds || packed.size() == 2 * kTileKinds);
  require(wall.size() == kTileKinds && (goal == -1 || goal == 0));
  Game game{{}, {}, {}, draws, goal, memory};
  std::memcpy(game.hand.data(), packed.c_str(), kTileKinds);
  std::memcpy(game.called.data(), packed.c_str() + kTileKinds, packed.size() - kTileKinds);
  std::memcpy(game.wall.data(), wall.c_str(), kTileKinds);
  return game;
}

nb::list chances(const nb::bytes& packed, const HandRules& rules, const std::vector<int>& discards,
                 const nb::bytes& wall, int draws, int goal, double seconds, std::size_t memory,
                 nb::callable progress) {
  const Game game = game_of(packed, wall, draws, goal, memory);
  require(chance::can_play(game, rules, discards));

  using Clock = std::chrono::steady_clock;
  constexpr auto kPause = std::chrono::milliseconds(100);
  struct Raised {};
  PyThreadState* const thread = PyThreadState_Get();
  auto due = Clock::now() + kPause;
  const auto tell = [&](double share) {
    if (Clock::now() < due) return;
    due = Clock::now() + kPause;
    take_gil(thread);
    PyObject* const result = PyObject_CallFunction(progress.ptr(), "d", share);
    Py_XDECREF(result);
    PyEval_SaveThread();
    if (!result) throw Raised{};  // without_gil passes on Python's own error.
  };
  try {
    const auto search = [&](Watch& watch) { return outcomes(game, rules, discards, watch, tell); };
    nb::list found;
    for (const auto& outcome : without_gil(search, seconds))
      found.append(nb::make_tuple(outcome.shanten, outcome.chance));
    return found;
  } catch (const OutOfTime&) {
    PyErr_SetNone(PyExc_TimeoutError);
    throw nb::python_error();
  }
}

// As _take_picks in mahjong/batch.py.
void take_picks(Array<const std::uint8_t, -1> wall, Array<const std::uint32_t, -1, -1> picks,
                Array<std::uint8_t, -1, kTileKinds> hands) {
  const std::size_t size = wall.shape(0), tiles = picks.shape(0), count = hands.shape(0);
  std::array<std::uint8_t, kCopies * kTileKinds> full{};
  require(size <= full.size() && tiles <= size && picks.shape(1) == count);
  std::copy_n(wall.data(), size, full.begin());
  require(*std::max_element(full.begin(), full.end()) < kTileKinds);
  const std::uint32_t* const places = picks.data();
  for (std::size_t hand = 0; hand < count; ++hand) {
    std::uint8_t* const counts = &hands(hand, 0);
    auto left = full;
    for (std::size_t taken = 0; taken < tiles; ++taken) {
      const std::size_t place = places[taken * count + hand], last = size - 1 - taken;
      require(place <= last);
      ++counts[left[place]];
      left[place] = left[last];
    }
  }
}

void tabled_distances(Array<const std::uint8_t, -1, kRanks> shapes, bool honours,
                      Array<std::uint8_t, -1, -1> out) {
  using namespace tables;
  require(out.shape(0) == shapes.shape(0) && out.shape(1) <= std::size(kDistances[0]));
  const auto in_base_5 = [](int number, int digit) { return 5 * number + digit; };
  for (std::size_t row = 0; row < shapes.shape(0); ++row) {
    const std::uint8_t* counts = &shapes(row, 0);
    require(*std::max_element(counts, counts + kRanks) <= kCopies);
    require(!honours || counts[7] + counts[8] == 0);
    const int head = std::accumulate(counts, counts + 4, 0, in_base_5);
    const int tail = std::accumulate(counts + 4, counts + kRanks, 0, in_base_5);
    const Word fields = kHead[honours][head] + kTail[honours][tail];
    require(kTiles.of(fields) <= kMostTiles);
    const bool is_long = kTiles.of(fields) > kMostShortTiles;
    const int shape = kShape.of(fields) + (is_long ? kToLongShape[honours][tail] : 0);
    std::copy_n(kDistances[kClass[shape]], out.shape(1), &out(row, 0));
  }
}

const Bindings bindings([](nb::module_& m) {
  m.def("chances", chances);
  m.def("take_picks", take_picks);
  m.def("tabled_distances", tabled_distances);
});

}  // namespace
}  // namespace meldpath
