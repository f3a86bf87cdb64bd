// The fewest tiles that a hand lacks to build a blueprint, for any size and any limits on copies.
//
// A dynamic programme over the ranks. Its state is the chows begun one and two ranks back, whether
// the pair is placed, and the jokers *borrowed*: a copy past a tile's limit can only be a joker.
// Each state holds a row, by the number of groups so far, which is updated as a vector. Melds and a
// pair take about 1,200 such updates, and as many again for each joker that may be borrowed.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "hand/rules.hpp"

namespace meldpath {

constexpr int kUnreachable = kLargestHand + 1;  // More tiles than any hand lacks.

// kWidth must be more than two above the blueprint's number of groups.
template <int kWidth>
class Nearest {
 public:
  using Costs = std::array<std::uint8_t, kWidth>;  // By the number of groups.

  // With no `limits`, a target may use any number of copies.
  Nearest(const Blueprint& plan, const std::uint8_t* held, const std::uint8_t* limits, int jokers)
      : plan_(plan), held_(held), limits_(limits), jokers_(jokers) {}

  int missing() const {
    const Costs costs = after(kTileKinds)[plan_.pairs != 0];
    int best = kUnreachable;
    for (int lacking = 0; lacking <= (fills_up() ? plan_.groups : 0); ++lacking)
      best = std::min(best, costs[plan_.groups - lacking] + plan_.set_size * lacking);
    return best;
  }

  // The costs of building on the first few kinds alone, without the pair and with it.
  std::array<Costs, 2> after(int kinds) const {
    std::vector<Layer> layers(2 * (jokers_ + 1));
    Layer* before = layers.data();  // By the most jokers borrowed.
    Layer* after = before + jokers_ + 1;
    for (int borrowed = 0; borrowed <= jokers_; ++borrowed)
      before[borrowed].rows[0][0][0].costs[0] = 0;
    for (int tile = 0; tile < kinds; ++tile) {
      const Rank rank = rank_of(tile);
      for (int borrowed = 0; borrowed <= jokers_; ++borrowed)
        for (int newer = 0; newer <= rank.most_newer; ++newer)
          for (int begun = 0; begun <= rank.most_begun; ++begun)
            fill(rank, borrowed, newer, begun, before, after[borrowed].rows[newer][begun]);
      std::swap(before, after);
    }
    const Row* rows = before[jokers_].rows[0][0];
    return {rows[0].costs, rows[1].costs};
  }

 private:
  static constexpr int kDearestStep = 255 - kUnreachable;  // So that a sum fits in a byte.

  // The costs sit behind as much padding, so that adding groups is a read at an offset.
  struct Row {
    Costs padding, costs;
  };
  struct Layer {
    Row rows[3][3][2];  // By the older chows, the newer chows and the pair.
    Layer() { std::memset(rows, kUnreachable, sizeof rows); }
  };

  // What may be done with one tile.
  struct Rank {
    int held, limit, fixed, set_size, most_sets;
    int most_sets_with_pair;                 // Or -1, if the pair may not be here.
    int most_older, most_newer, most_begun;  // The chows from two ranks back, one back, and here.
  };

  // With no limits, sets that use no held tile can always be added at the end.
  bool fills_up() const { return !limits_ && !plan_.distinct && plan_.sets; }

  // Three equal chows use the same tiles as three pungs, so two are enough.
  int most_chows(int tile) const { return tile >= 0 && has(plan_.chows, tile) ? 2 : 0; }

  Rank rank_of(int tile) const {
    Rank rank;
    rank.held = held_[tile];
    rank.limit = limits_ ? limits_[tile] : kLargestHand;
    rank.fixed = plan_.fixed[tile];
    rank.set_size = plan_.set_size;
    rank.most_sets = plan_.most_sets(tile);
    if (fills_up())
      rank.most_sets = std::min(rank.most_sets, (rank.held + rank.set_size - 1) / rank.set_size);
    rank.most_sets_with_pair = plan_.distinct ? 0 : rank.most_sets;
    if (!has(plan_.pairs, tile)) rank.most_sets_with_pair = -1;
    rank.most_older = most_chows(tile - 2);
    rank.most_newer = most_chows(tile - 1);
    rank.most_begun = most_chows(tile);
    return rank;
  }

  // The two rows of one state, without the pair and with it, from every way to reach them.
  static void fill(const Rank& rank, int borrowed, int newer, int begun, const Layer* before,
                   Row* after) {
    Costs without, with;
    without.fill(kUnreachable);
    with.fill(kUnreachable);
    const int most_used = std::min(rank.limit + borrowed, rank.held + kDearestStep);
    for (int older = 0; older <= rank.most_older; ++older) {
      const auto source = [&](int used) {
        return before[borrowed - std::max(0, used - rank.limit)].rows[older][newer];
      };
      int used = rank.fixed + older + newer + begun;
      for (int sets = 0; sets <= rank.most_sets && used <= most_used; ++sets) {
        const int groups = begun + sets;
        extend(without, source(used)[0], groups, used - rank.held);
        extend(with, source(used)[1], groups, used - rank.held);
        if (sets <= rank.most_sets_with_pair && used + 2 <= most_used)
          extend(with, source(used + 2)[0], groups, used + 2 - rank.held);
        used += rank.set_size;
      }
    }
    after[0].costs = without;
    after[1].costs = with;
  }

  // The min-plus step, written so that compilers vectorise it.
  static void extend(Costs& best, const Row& from, int groups, int lacking) {
    Costs source;  // A copy, which the compiler knows not to overlap `best`.
    std::memcpy(source.data(), reinterpret_cast<const char*>(&from) + kWidth - groups, kWidth);
#ifdef __GNUC__
#pragma GCC unroll 3  // Unrolled in full, the loop would no longer be seen as one vector.
#endif
    for (int at = 0; at < kWidth; ++at)
      best[at] = std::min(best[at], std::uint8_t(source[at] + std::max(0, lacking)));
  }

  const Blueprint& plan_;
  const std::uint8_t *held_, *limits_;
  int jokers_;
};

// kUnreachable when no target keeps within the limits and the `jokers` that it may borrow.
inline int fewest_missing(const Blueprint& plan, const Counts& held, const std::uint8_t* limits,
                          int jokers) {
  if (plan.groups + 2 < 16) return Nearest<16>(plan, held.data(), limits, jokers).missing();
  return Nearest<48>(plan, held.data(), limits, jokers).missing();
}

}  // namespace meldpath
