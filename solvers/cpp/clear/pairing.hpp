// Clears a board without gravity. Complete; exponential at worst.
//
// This is backtracking with clause learning and backjumping, as in a SAT solver.
// Taking tiles away never blocks a path, so only the choice of partners matters. A node of the
// search fixes some partners and replays the relaxed game.
//   - If that clears without a ghost, it was a real game.
//   - If it needs ghosts, the search branches on one of their tiles, most blamed kind first.
//   - If it gets stuck, the search learns a *clause*: pairs of which every clearing matches one.
//     It jumps back to the latest choice that forbids one of them, and never fails that way again.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "clear/relaxed_game.hpp"

namespace meldpath {

template <class Field>
class PairingSearch {
 public:
  PairingSearch(Field& field, const Tiles& tiles, Watch& watch)
      : tiles_(tiles),
        watch_(watch),
        partners_{std::vector<int>(tiles.size(), Partners::kOpen)},
        game_(field, tiles, partners_, watch),
        level_(tiles.size(), kUnfixed),
        blame_(tiles.kinds()) {}

  std::optional<std::vector<Move>> run() {
    double patience = kFirstPatience;
    int failures = 0;
    while (true) {
      Clause broken;
      if (const Clause* tight = tightest_clause()) {
        if (allowed(tight->front())) {
          branch(tight->front());
          continue;
        }
        broken = *tight;
      } else if (game_.replay()) {
        if (game_.haunted().empty()) return game_.moves();
        branch(most_blamed(game_.haunted()));
        continue;
      } else {
        broken = narrowest_ways_out();
        learnt_.push_back(broken);
        ++failures;
      }
      if (!backjump(std::move(broken))) return std::nullopt;
      if (failures > patience) {
        restart();
        failures = 0;
        patience *= kPatienceGrowth;
      }
    }
  }

 private:
  using Clause = std::vector<TilePair>;
  static constexpr int kUnfixed = 1 << 30;
  static constexpr std::size_t kClausesKept = 500;
  static constexpr std::int64_t kCheapFailures = 300;
  // The failures between restarts. Their growth keeps the search complete.
  static constexpr double kFirstPatience = 8, kPatienceGrowth = 1.2;
  // Recent failures count for more. The blames are scaled down before they can overflow.
  static constexpr double kWeightGrowth = 1.05, kMostWeight = 1e100;

  struct Choice {
    int tile;
    std::vector<int> untried;  // Partners, the next at the back.
    Clause unless;             // The other partners fail, unless one of these pairs matches.
  };

  bool allowed(TilePair pair) const { return partners_.allow(pair.first, pair.second); }
  double& blame(TilePair pair) { return blame_[tiles_.kind[pair.first]]; }
  // The first choice that forbids a pair.
  int level(TilePair pair) const { return std::min(level_[pair.first], level_[pair.second]); }

  TilePair most_blamed(const std::vector<TilePair>& pairs) {
    const auto less_blamed = [&](TilePair p, TilePair q) { return blame(p) < blame(q); };
    return *std::max_element(pairs.begin(), pairs.end(), less_blamed);
  }

  void add_blame(const Clause& broken) {
    for (const TilePair& pair : broken) blame(pair) += weight_;
    weight_ *= kWeightGrowth;
    if (weight_ <= kMostWeight) return;
    for (double& blame : blame_) blame /= weight_;
    weight_ = 1;
  }

  // A clause that has no pair left; or else one that has a single open pair, at its front.
  const Clause* tightest_clause() {
    const Clause* forcing = nullptr;
    watch_.spend(std::int64_t(learnt_.size()));
    for (Clause& clause : learnt_) {
      std::size_t left = 0;
      for (std::size_t i = 0; i < clause.size() && left < 2; ++i)
        if (allowed(clause[i])) std::swap(clause[i], clause[left++]);
      if (left == 0) return &clause;
      if (left == 1 && level(clause.front()) == kUnfixed) forcing = &clause;
    }
    return forcing;
  }

  // Narrowing costs several replays, and pays only on a board that has proved hard.
  Clause narrowest_ways_out() {
    Clause pairs = game_.ways_out();
    if (++times_stuck_ < kCheapFailures) return pairs;
    const auto forbidden_later = [&](TilePair p, TilePair q) {
      return std::pair(level(p), p) > std::pair(level(q), q);
    };
    std::sort(pairs.begin(), pairs.end(), forbidden_later);
    for (const TilePair& pair : pairs) game_.narrow(pair.first);
    return game_.ways_out();
  }

  void branch(TilePair pair) {
    const auto [tile, favourite] = pair;
    Choice choice{tile, {}, {}};
    const int kind = tiles_.kind[tile];
    for (int mate = tiles_.first[kind]; mate < tiles_.first[kind + 1]; ++mate) {
      if (!partners_.allow(tile, mate))
        choice.unless.push_back({tile, mate});
      else if (mate != tile && mate != favourite)
        choice.untried.push_back(mate);
    }
    choices_.push_back(std::move(choice));
    fix(tile, favourite);
  }

  // Moves to the next partner of the latest choice that breaks the clause, if there is one.
  bool backjump(Clause broken) {
    add_blame(broken);
    for (; !choices_.empty(); choices_.pop_back()) {
      Choice& choice = choices_.back();
      unfix(choice.tile);
      const auto freed = std::remove_if(broken.begin(), broken.end(),
                                        [&](TilePair pair) { return allowed(pair); });
      if (freed == broken.end()) continue;
      choice.unless.insert(choice.unless.end(), broken.begin(), freed);
      if (!choice.untried.empty()) {
        fix(choice.tile, choice.untried.back());
        choice.untried.pop_back();
        return true;
      }
      broken = distinct(std::move(choice.unless));
      learnt_.push_back(broken);
    }
    return false;
  }

  static Clause distinct(Clause pairs) {
    for (auto& [a, b] : pairs)
      if (a > b) std::swap(a, b);
    std::sort(pairs.begin(), pairs.end());
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    return pairs;
  }

  // Starts again with what the blame has taught, and the shortest clauses.
  void restart() {
    for (; !choices_.empty(); choices_.pop_back()) unfix(choices_.back().tile);
    std::stable_sort(learnt_.begin(), learnt_.end(),
                     [](const Clause& c, const Clause& d) { return c.size() < d.size(); });
    learnt_.resize(std::min(learnt_.size(), kClausesKept));
  }

  void fix(int a, int b) {
    partners_.of[a] = b;
    partners_.of[b] = a;
    level_[a] = level_[b] = int(choices_.size()) - 1;
  }

  void unfix(int a) {
    for (const int tile : {partners_.of[a], a}) {
      partners_.of[tile] = Partners::kOpen;
      level_[tile] = kUnfixed;
    }
  }

  const Tiles& tiles_;
  Watch& watch_;
  Partners partners_;
  RelaxedGame<Field> game_;
  std::vector<int> level_;
  std::vector<Choice> choices_;
  std::vector<Clause> learnt_;
  std::vector<double> blame_;
  double weight_ = 1;
  std::int64_t times_stuck_ = 0;
};

}  // namespace meldpath
