// What a path could reach in a set of positions, if it entered their first line from the side.
//
// Nearly every path meets no tile of its kind, and this shows that without a search. A sight may
// say too much, which only costs time, but never too little.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <deque>
#include <vector>

#include "clear/line_states.hpp"

namespace meldpath {

constexpr int kTurnCounts = 3;   // A path has 0, 1 or 2 turns to come.
constexpr int kSightKinds = 48;  // Kinds whose numbers differ by this are not told apart.

struct Sight {
  // Those of the places from which a tile is straight ahead, and a mate from another of them.
  Places pairs_among(Places places) const {
    Places found = 0;
    for (const Places ahead : entries[0]) found |= several(ahead & places) ? ahead & places : 0;
    return found;
  }

  // By the turns to come and the kind: the places from which some position has such a path.
  Places entries[kTurnCounts][kSightKinds];
  Places free;  // In the first line of some position.
};

class Sights {
 public:
  Sights(const Diagram& diagram, const LineStates& states) : diagram_(diagram), states_(states) {}

  std::size_t bytes() const {
    return sights_.size() * sizeof(Sight) + of_node_.size() * sizeof(void*);
  }

  const Sight& of(Node node) {
    if (node >= of_node_.size()) of_node_.resize(2 * node + 2);
    if (!of_node_[node]) {
      const Sight* const sight = shared(worked_out(node));
      of_node_[node] = sight;
    }
    return *of_node_[node];
  }

 private:
  Sight worked_out(Node node) {
    Sight sight{};
    for (std::uint32_t at = diagram_.begin(node); at < diagram_.end(node); ++at) {
      const Edge edge = diagram_.edge(at);
      const LineState& state = states_[edge.item];
      const Sight& later = of(edge.rest);
      const Places free = state.free;
      sight.free |= free;
      for (int turns = 0; turns < kTurnCounts; ++turns)
        for (int kind = 0; kind < kSightKinds; ++kind)
          sight.entries[turns][kind] |= later.entries[turns][kind] & free;
      for (const Places run : state.runs)  // Both turns in this line.
        for (int kind = 0; kind < kSightKinds; ++kind)
          sight.entries[2][kind] |= later.entries[0][kind] & run ? run : 0;
      for (const auto& [kind, place, span] : state.tiles) {
        sight.entries[0][kind % kSightKinds] |= only(place);
        sight.entries[1][kind % kSightKinds] |= span & free;
        // Or the path passes the tile, and comes back to it from a bridge in a later line.
        if (has(later.free, place)) sight.entries[2][kind % kSightKinds] |= free & later.free;
      }
    }
    return sight;
  }

  // Many nodes have the same sight, and one copy serves them all.
  const Sight* shared(const Sight& sight) {
    Word hash = sight.free;
    for (int kind = 0; kind < kSightKinds; ++kind)
      hash = mixed(hash, Word{sight.entries[0][kind]} << 32 |
                             (sight.entries[1][kind] + 3 * sight.entries[2][kind]));
    const Sight*& recent = recent_[hash >> 48];
    if (!recent || std::memcmp(recent, &sight, sizeof sight) != 0)
      recent = &sights_.emplace_back(sight);
    return recent;
  }

  const Diagram& diagram_;
  const LineStates& states_;
  std::deque<Sight> sights_;
  std::vector<const Sight*> of_node_;
  std::vector<const Sight*> recent_ = std::vector<const Sight*>(1 << 16);  // By hash.
};

}  // namespace meldpath
