// Clears a board without gravity. Complete; exponential at worst.
//
// Taking tiles away never blocks a path, so only the choice of partners matters. A node of the
// search fixes some partners and replays a relaxed game, in which an unfixed tile may also leave
// by linking to a *ghost*: a mate that has gone already.
//   - If even that game gets stuck, the node is lost. Only partners that forbid a move in the stuck
//     position are to blame, so the search jumps back to the latest of them.
//   - If it clears without a ghost, it was a real game.
//   - Otherwise the search branches on a tile that needed a ghost, most blamed kind first.
#pragma once

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "field.hpp"
#include "links.hpp"

namespace meldpath {

template <class Field>
class PairingSearch {
 public:
  PairingSearch(Field& field, const Tiles& tiles, Watch& watch)
      : field_(field),
        tiles_(tiles),
        watch_(watch),
        partner_(tiles.size(), kOpen),
        level_(tiles.size(), kUnfixed),
        gone_(tiles.size()),
        blame_(tiles.kinds()) {}

  std::optional<std::vector<Move>> run() {
    for (double patience = 32, failures = 0;;) {
      if (replay()) {
        if (haunted_.empty()) return moves();
        branch();
      } else if (!backjump()) {
        return std::nullopt;
      } else if (++failures > patience) {
        // Start again with what the blame has taught. Growing patience keeps the search complete.
        for (; !choices_.empty(); choices_.pop_back()) unfix(choices_.back().tile);
        failures = 0;
        patience *= 1.3;
      }
    }
  }

 private:
  static constexpr int kOpen = -1, kUnfixed = 1 << 30;

  struct Choice {
    int tile;
    std::vector<int> untried;    // Partners, the next at the back.
    std::vector<bool> culprits;  // The earlier levels that ruled out the other partners.
  };

  int first(int kind) const { return tiles_.first[kind]; }
  bool links(int a, int b) { return field_.links(tiles_.cell[a], tiles_.cell[b]); }
  bool allowed(int a, int b) const {
    return partner_[a] == b || (partner_[a] == kOpen && partner_[b] == kOpen);
  }

  void take(int tile) {
    gone_[tile] = true;
    field_.flip(tiles_.cell[tile]);
    taken_.push_back(tile);
  }

  // Plays the relaxed game from the start, and says whether it clears.
  bool replay() {
    for (const int tile : taken_) gone_[tile] = false, field_.flip(tiles_.cell[tile]);
    taken_.clear();
    haunted_.clear();
    kinds_left_.resize(tiles_.kinds());
    std::iota(kinds_left_.begin(), kinds_left_.end(), 0);
    while (take_real_pairs() || take_one_by_ghost()) {
    }
    return kinds_left_.empty();
  }

  bool take_real_pairs() {
    const std::size_t before = taken_.size();
    std::size_t kept = 0;
    for (const int kind : kinds_left_) {
      bool left = false;
      for (int a = first(kind), end = first(kind + 1); a < end; ++a) {
        if (gone_[a]) continue;
        watch_.spend(end - a);
        for (int b = a + 1; b < end; ++b)
          if (!gone_[b] && allowed(a, b) && links(a, b)) {
            take(a), take(b);
            break;
          }
        left |= !gone_[a];
      }
      if (left) kinds_left_[kept++] = kind;
    }
    kinds_left_.resize(kept);
    return taken_.size() > before;
  }

  bool take_one_by_ghost() {
    for (const int kind : kinds_left_)
      for (int a = first(kind), end = first(kind + 1); a < end; ++a) {
        if (gone_[a] || partner_[a] != kOpen) continue;
        watch_.spend(end - first(kind));
        for (int b = first(kind); b < end; ++b)
          if (gone_[b] && partner_[b] == kOpen && links(a, b)) {
            take(a);
            haunted_.push_back({a, b});
            return true;
          }
      }
    return false;
  }

  void branch() {
    const auto [tile, ghost] =
        *std::max_element(haunted_.begin(), haunted_.end(), [&](auto a, auto b) {
          return blame_[tiles_.kind[a.first]] < blame_[tiles_.kind[b.first]];
        });
    Choice choice{tile, {}, std::vector<bool>(choices_.size())};
    for (int mate = first(tiles_.kind[tile]); mate < first(tiles_.kind[tile] + 1); ++mate) {
      if (partner_[mate] != kOpen)
        choice.culprits[level_[mate]] = true;
      else if (mate != tile && mate != ghost)
        choice.untried.push_back(mate);
    }
    choices_.push_back(std::move(choice));
    fix(tile, ghost);
  }

  // The levels whose partners forbid a move in the stuck position.
  std::vector<bool> culprits() {
    std::vector<bool> levels(choices_.size());
    for (const int kind : kinds_left_)
      for (int a = first(kind), end = first(kind + 1); a < end; ++a)
        for (int b = first(kind); !gone_[a] && b < end; ++b) {
          const int level = std::min(level_[a], level_[b]);
          if (a == b || allowed(a, b) || levels[level] || !links(a, b)) continue;
          levels[level] = true;
          blame_[kind] += weight_;
        }
    // Recent failures count for more.
    if ((weight_ *= 1.05) > 1e100) {
      for (double& blame : blame_) blame /= weight_;
      weight_ = 1;
    }
    return levels;
  }

  // Moves to the next partner of the latest culprit, or says that there is none.
  bool backjump() {
    for (std::vector<bool> levels = culprits(); !choices_.empty(); choices_.pop_back()) {
      Choice& choice = choices_.back();
      unfix(choice.tile);
      if (!levels[choices_.size() - 1]) continue;
      for (std::size_t i = 0; i < choice.culprits.size(); ++i)
        if (levels[i]) choice.culprits[i] = true;
      if (!choice.untried.empty()) {
        fix(choice.tile, choice.untried.back());
        choice.untried.pop_back();
        return true;
      }
      levels = choice.culprits;
    }
    return false;
  }

  void fix(int a, int b) {
    partner_[a] = b, partner_[b] = a;
    level_[a] = level_[b] = int(choices_.size()) - 1;
  }

  void unfix(int a) {
    for (const int tile : {partner_[a], a}) partner_[tile] = kOpen, level_[tile] = kUnfixed;
  }

  std::vector<Move> moves() const {
    std::vector<Move> order;
    for (std::size_t i = 0; i < taken_.size(); i += 2)
      order.push_back({tiles_.cell[taken_[i]], tiles_.cell[taken_[i + 1]]});
    return order;
  }

  Field& field_;
  const Tiles& tiles_;
  Watch& watch_;
  std::vector<int> partner_, level_, gone_, taken_, kinds_left_;
  std::vector<std::pair<int, int>> haunted_;  // A tile and the ghost that let it leave.
  std::vector<Choice> choices_;
  std::vector<double> blame_;
  double weight_ = 1;
};

}  // namespace meldpath
