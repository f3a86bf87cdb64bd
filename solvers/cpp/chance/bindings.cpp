// The chances of solo play, random deals, and the table that the census is held against.
#include <nanobind/stl/array.h>

#include "chance/solo.hpp"
#include "hand/values.hpp"

namespace meldpath {
namespace {

nb::list chances(const nb::bytes& packed, const HandRules& rules, const std::vector<int>& discards,
                 const Counts& wall, int draws, int goal, double seconds, std::size_t memory,
                 nb::callable progress) {
  GivenTiles tiles;
  require(read_packed(packed.ptr(), tiles) && (goal == -1 || goal == 0));
  const chance::Game game{tiles.concealed, tiles.called, wall, draws, goal, memory};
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
  const auto search = [&](Watch& watch) { return outcomes(game, rules, discards, watch, tell); };
  nb::list found;
  for (const auto& outcome : without_gil(search, seconds))
    found.append(nb::make_tuple(outcome.shanten, outcome.chance));
  return found;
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
  require(out.shape(0) == shapes.shape(0) && out.shape(1) <= tables::kEntries);
  const int suit = honours ? kHonours : 0;
  for (std::size_t row = 0; row < shapes.shape(0); ++row) {
    Counts counts{};
    std::copy_n(&shapes(row, 0), ranks_of(suit), &counts[kRanks * suit]);
    const Hand hand(counts.data(), {});
    require(hand.in_tables());
    std::copy_n(hand.distances(suit).begin(), out.shape(1), &out(row, 0));
  }
}

const Bindings bindings([](nb::module_& m) {
  m.def("chances", chances);
  m.def("take_picks", take_picks);
  m.def("tabled_distances", tabled_distances);
});

}  // namespace
}  // namespace meldpath
