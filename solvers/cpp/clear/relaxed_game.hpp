// A game without gravity in which only some tiles have been given their partners.
//
// The others may also leave alone, by linking to a *ghost*: a mate that has gone already. That
// only makes the game easier, so if it gets stuck, no way to pair off the rest can win.
#pragma once

#include <numeric>
#include <utility>
#include <vector>

#include "clear/field.hpp"
#include "link/links.hpp"

namespace meldpath {

struct Partners {
  static constexpr int kOpen = -1;
  std::vector<int> of;

  bool allow(int a, int b) const { return of[a] == b || (of[a] == kOpen && of[b] == kOpen); }
};

template <class Field>
class RelaxedGame {
 public:
  RelaxedGame(Field& field, const Tiles& tiles, const Partners& partners, Watch& watch)
      : field_(field), tiles_(tiles), partners_(partners), watch_(watch), gone_(tiles.size()) {}

  // Plays from the start, and says whether the board clears.
  bool replay() {
    rewind(0);
    haunted_.clear();
    // Most of the last game can be played again, at one test a move.
    for (const auto& [a, b] : std::exchange(played_, {})) try_pair(a, b);
    kinds_left_.resize(tiles_.kinds());
    std::iota(kinds_left_.begin(), kinds_left_.end(), 0);
    return play_on();
  }

  // Each tile that left alone, with its ghost. With none, the game was a real one.
  const std::vector<TilePair>& haunted() const { return haunted_; }

  std::vector<Move> moves() const {
    std::vector<Move> order;
    for (const auto& [a, b] : played_) order.push_back({tiles_.cell[a], tiles_.cell[b]});
    return order;
  }

  // In a stuck game, the links from a tile that is left, all of which the partners forbid. One of
  // those tiles must be the first to go, so every clearing matches one of these pairs.
  std::vector<TilePair> ways_out() {
    std::vector<TilePair> pairs;
    for (const int kind : kinds_left_)
      for (int a = first(kind), end = first(kind + 1); a < end; ++a) {
        if (gone_[a]) continue;
        for (int b = first(kind); b < end; ++b) {
          const bool listed_from_b = !gone_[b] && b <= a;
          if (!listed_from_b && !partners_.allow(a, b) && links(a, b)) pairs.push_back({a, b});
        }
      }
    return pairs;
  }

  // Takes a tile for free, if the game is stuck even then: that leaves fewer ways out.
  void narrow(int tile) {
    if (gone_[tile]) return;
    const std::size_t before = taken_.size(), played = played_.size();
    saved_kinds_ = kinds_left_;
    take(tile);
    if (!play_on()) return;
    rewind(before);
    played_.resize(played);
    kinds_left_ = saved_kinds_;
  }

 private:
  int first(int kind) const { return tiles_.first[kind]; }
  bool links(int a, int b) { return field_.links(tiles_.cell[a], tiles_.cell[b]); }

  void take(int tile) {
    gone_[tile] = true;
    field_.flip(tiles_.cell[tile]);
    taken_.push_back(tile);
  }

  bool try_pair(int a, int b) {
    if (!partners_.allow(a, b) || !links(a, b)) return false;
    take(a);
    take(b);
    played_.push_back({a, b});
    return true;
  }

  void rewind(std::size_t size) {
    for (; taken_.size() > size; taken_.pop_back()) {
      gone_[taken_.back()] = false;
      field_.flip(tiles_.cell[taken_.back()]);
    }
  }

  bool play_on() {
    bool took_some = true;
    while (took_some) took_some = take_real_pairs() || take_one_by_ghost();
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
          if (!gone_[b] && try_pair(a, b)) break;
        if (!gone_[a]) left = true;
      }
      if (left) kinds_left_[kept++] = kind;
    }
    kinds_left_.resize(kept);
    return taken_.size() > before;
  }

  // The kinds take turns, so that one which has just failed is not the first to be tried again.
  bool take_one_by_ghost() {
    for (std::size_t tried = 0; tried < kinds_left_.size(); ++tried) {
      ++turn_;
      const int kind = kinds_left_[turn_ % kinds_left_.size()];
      for (int a = first(kind), end = first(kind + 1); a < end; ++a) {
        if (gone_[a]) continue;
        watch_.spend(end - first(kind));
        for (int b = first(kind); b < end; ++b)
          if (gone_[b] && partners_.allow(a, b) && links(a, b)) {
            take(a);
            haunted_.push_back({a, b});
            return true;
          }
      }
    }
    return false;
  }

  Field& field_;
  const Tiles& tiles_;
  const Partners& partners_;
  Watch& watch_;
  std::vector<int> gone_;   // By tile.
  std::vector<int> taken_;  // The tiles that have gone, in order.
  std::vector<int> kinds_left_, saved_kinds_;
  std::vector<TilePair> played_, haunted_;
  std::size_t turn_ = 0;
};

}  // namespace meldpath
