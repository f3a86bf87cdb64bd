// The fewest tiles that a hand lacks to build a blueprint, for any size and any limits on copies.
//
// A dynamic programme over the ranks. Its state is the chows begun one and two ranks back, whether
// the pair is placed, and the jokers *borrowed*: a copy past a tile's limit can only be a joker.
// Each state holds a row, by the number of groups so far, which is updated as a vector. About
// 1,200 such updates for melds and a pair, times the jokers that may be borrowed, plus one.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "hand/rules.hpp"

namespace meldpath {

constexpr int kUnreachable = 255;

// kLanes must be above the blueprint's number of groups.
template <int kLanes>
class Nearest {
 public:
  // With no `limits`, a target may use any number of copies.
  Nearest(const Blueprint& plan, const Counts& held, const Counts* limits, int jokers)
      : plan_(plan), held_(held), limits_(limits), jokers_(jokers), layers_(2 * (jokers + 1)) {}

  int missing() {
    Layer* now = layers_.data();
    Layer* next = now + jokers_ + 1;
    now->rows[0][0][0].costs[kLanes] = 0;
    for (int tile = 0; tile < kTileKinds; ++tile) {
      place(tile, now, next);
      std::swap(now, next);
    }
    int best = kUnreachable;
    for (int borrowed = 0; borrowed <= jokers_; ++borrowed) {
      const Row& row = now[borrowed].rows[0][0][plan_.pairs != 0];
      const int fewest_groups = fills_up() ? 0 : plan_.groups;
      for (int groups = fewest_groups; groups <= plan_.groups; ++groups)
        best =
            std::min(best, row.costs[kLanes + groups] + plan_.set_size * (plan_.groups - groups));
    }
    return best;
  }

 private:
  // The costs sit behind as much padding, so that adding groups is a read at an offset.
  struct Row {
    std::array<std::uint8_t, 2 * kLanes> costs;
    Row() { costs.fill(kUnreachable); }
    void clear() { std::fill_n(&costs[kLanes], kLanes, std::uint8_t(kUnreachable)); }
  };
  struct Layer {
    Row rows[3][3][2];  // By the older chows, the newer chows and the pair.
  };

  // With no limits, sets that use no held tile can always be added at the end.
  bool fills_up() const { return !limits_ && !plan_.distinct && plan_.sets; }

  // Three equal chows use the same tiles as three pungs, so two are enough.
  int most_chows(int tile) const {
    return tile >= 0 && has(plan_.chows, tile) ? std::min(2, plan_.groups) : 0;
  }

  void place(int tile, const Layer* now, Layer* next) const {
    const int most_older = most_chows(tile - 2);
    const int most_newer = most_chows(tile - 1);
    const int most_begun = most_chows(tile);
    for (int borrowed = 0; borrowed <= jokers_; ++borrowed)
      for (int newer = 0; newer <= most_newer; ++newer)
        for (int begun = 0; begun <= most_begun; ++begun)
          for (Row& row : next[borrowed].rows[newer][begun]) row.clear();

    const int held = held_[tile];
    const int limit = limits_ ? (*limits_)[tile] : kUnreachable;
    const int most_pairs = has(plan_.pairs, tile);
    int most_sets = std::min(plan_.most_sets(tile), plan_.groups);
    if (fills_up()) most_sets = std::min(most_sets, (held + plan_.set_size - 1) / plan_.set_size);

    for (int pairs = 0; pairs <= most_pairs; ++pairs)
      for (int sets = 0; sets <= (plan_.distinct && pairs ? 0 : most_sets); ++sets) {
        const int alike = plan_.fixed[tile] + plan_.set_size * sets + 2 * pairs;
        const int room = limit + jokers_ - alike;  // What is left for chows.
        if (room < 0) break;
        for (int begun = 0; begun <= std::min({most_begun, room, plan_.groups - sets}); ++begun)
          for (int newer = 0; newer <= std::min(most_newer, room - begun); ++newer)
            for (int older = 0; older <= std::min(most_older, room - begun - newer); ++older) {
              const int used = alike + older + newer + begun;
              const int drawn = std::max(0, used - held);
              const int borrows = std::max(0, used - limit);
              for (int before = 0; before + borrows <= jokers_; ++before) {
                const Row* from = now[before].rows[older][newer];
                Row* to = next[before + borrows].rows[newer][begun];
                improve(to[pairs], from[0], begun + sets, drawn);
                if (!pairs) improve(to[1], from[1], begun + sets, drawn);
              }
            }
      }
  }

  static void improve(Row& to, const Row& from, int groups, int drawn) {
    // Copies, which the compiler knows to be apart, so that it uses vector instructions.
    std::array<std::uint8_t, kLanes> source, best;
    std::copy_n(&from.costs[kLanes - groups], kLanes, source.begin());
    std::copy_n(&to.costs[kLanes], kLanes, best.begin());
    const auto cost = std::uint8_t(drawn);
    const auto ceiling = std::uint8_t(kUnreachable - cost);
    for (int lane = 0; lane < kLanes; ++lane)
      best[lane] = std::min(best[lane], std::uint8_t(std::min(source[lane], ceiling) + cost));
    std::copy_n(best.begin(), kLanes, &to.costs[kLanes]);
  }

  const Blueprint& plan_;
  const Counts& held_;
  const Counts* limits_;
  int jokers_;
  std::vector<Layer> layers_;  // By the jokers borrowed: for this rank, then for the next.
};

// kUnreachable when no target keeps within the limits and the `jokers` that it may borrow.
inline int fewest_missing(const Blueprint& plan, const Counts& held, const Counts* limits,
                          int jokers) {
  if (plan.groups < 16) return Nearest<16>(plan, held, limits, jokers).missing();
  return Nearest<48>(plan, held, limits, jokers).missing();
}

}  // namespace meldpath
