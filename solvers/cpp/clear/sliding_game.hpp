// A game with gravity, in which moves are played and taken back. A move costs the tiles that slide.
//
// A *pile* is the tiles of one lane that no wall parts, from the *floor* that they slide towards
// up to the *top*. A *slot* is a cell that a pile may fill; each pile has a range of them. Tiles
// keep their order, so the set of tiles that have gone decides where all the others lie.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "clear/field.hpp"
#include "clear/lanes.hpp"
#include "clear/position_set.hpp"

namespace meldpath {

template <class Field>
class SlidingGame {
 public:
  SlidingGame(const Board& board, const Gravity& gravity, const Tiles& tiles, Field& field)
      : tiles_(tiles), field_(field), homes_(tiles.size()), gone_(tiles.size() / 64 + 1) {
    stack_piles(board, gravity);
    for (int tile = 0; tile < tiles.size(); ++tile) {
      slot_.push_back(homes_[tile].slot);
      starts_in_mid_air_ |= tiles.cell[tile] != cell_of_slot_[slot_[tile]];
    }
    now_ = tiles.cell;
  }

  const Tiles& tiles() const { return tiles_; }
  const Field& field() const { return field_; }
  const std::vector<Move>& moves() const { return moves_; }
  const PositionSet::Key& position() const { return gone_; }
  bool cleared() const { return 2 * int(moves_.size()) == tiles_.size(); }
  bool gone(int tile) const { return gone_[tile >> 6] & bit(tile & 63); }
  Cell cell(int tile) const { return now_[tile]; }
  bool links(int a, int b) { return field_.links(now_[a], now_[b]); }

  // Nothing slides before the first move, so until then a tile may lie above its slot.
  bool settled() const { return !starts_in_mid_air_ || !moves_.empty(); }

  // These speak of a settled game.
  const std::vector<Cell>& slots() const { return cell_of_slot_; }
  int tile_in(int slot) const { return tile_in_[slot]; }
  int slot(int tile) const { return slot_[tile]; }  // Or the slot from which it went.
  int slot_past_top(int tile) const { return past_top_[homes_[tile].pile]; }

  bool leads_into(TilePair pair, const PositionSet& positions) {
    toggle_gone(pair);
    const bool found = positions.contains(gone_.data());
    toggle_gone(pair);
    return found;
  }

  void play(TilePair pair) {
    const bool first_slide = !settled();
    moves_.push_back({now_[pair.first], now_[pair.second]});
    played_.push_back(pair);
    if (first_slide) move_every_tile([&](int tile) { return cell_of_slot_[slot_[tile]]; });
    toggle_gone(pair);
    take(pair.first);
    take(pair.second);
  }

  void undo() {
    const TilePair pair = played_.back();
    played_.pop_back();
    moves_.pop_back();
    put_back(pair.second);
    put_back(pair.first);
    toggle_gone(pair);
    if (!settled()) move_every_tile([&](int tile) { return tiles_.cell[tile]; });
  }

  void restart() {
    while (!moves_.empty()) undo();
  }

  // Calls visit() at the start if that is settled, and else after each legal first move.
  template <class Visit>
  void at_each_opening(Visit visit) {
    if (settled()) return visit();
    for (int a = 0; a < tiles_.size(); ++a)
      for (int b = a + 1; b < tiles_.first[tiles_.kind[a] + 1]; ++b) {
        if (!links(a, b)) continue;
        play({a, b});
        visit();
        undo();
      }
  }

 private:
  // Where a tile lies once the whole board has settled.
  struct Home {
    int pile, slot;
  };

  void stack_piles(const Board& board, const Gravity& gravity) {
    std::vector<int> in_reading_order(tiles_.size());
    std::iota(in_reading_order.begin(), in_reading_order.end(), 0);
    std::sort(in_reading_order.begin(), in_reading_order.end(),
              [&](int a, int b) { return tiles_.cell[a] < tiles_.cell[b]; });
    const auto tile_at = [&](Cell cell) {
      return *std::partition_point(in_reading_order.begin(), in_reading_order.end(),
                                   [&](int tile) { return tiles_.cell[tile] < cell; });
    };

    for (const Lane& lane : open_lanes(board, gravity)) {
      int floor = 0, height = 0;
      for (int i = 0; i < lane.length; ++i) {
        const auto kind = board.at(lane.at(i));
        if (kind < 0) {
          floor = i + 1;
          height = 0;
        } else if (kind > 0) {
          const int tile = tile_at(lane.at(i)), slot = int(tile_in_.size());
          if (height == 0) past_top_.push_back(slot);
          homes_[tile] = {int(past_top_.size()) - 1, slot};
          tile_in_.push_back(tile);
          cell_of_slot_.push_back(lane.at(floor + height));
          ++past_top_.back();
          ++height;
        }
      }
    }
  }

  template <class Destination>
  void move_every_tile(Destination destination) {
    for (int tile = 0; tile < tiles_.size(); ++tile) {
      field_.flip(now_[tile]);
      now_[tile] = destination(tile);
      field_.flip(now_[tile]);
    }
  }

  void toggle_gone(TilePair pair) {
    gone_[pair.first >> 6] ^= bit(pair.first & 63);
    gone_[pair.second >> 6] ^= bit(pair.second & 63);
  }

  void place(int tile, int slot) {
    tile_in_[slot] = tile;
    slot_[tile] = slot;
    now_[tile] = cell_of_slot_[slot];
  }

  // The tiles above close the gap, so the one cell that empties is the top.
  void take(int tile) {
    const int top = --past_top_[homes_[tile].pile];
    for (int slot = slot_[tile]; slot < top; ++slot) place(tile_in_[slot + 1], slot);
    field_.flip(cell_of_slot_[top]);
  }

  void put_back(int tile) {
    const int top = past_top_[homes_[tile].pile]++, from = slot_[tile];
    for (int slot = top; slot > from; --slot) place(tile_in_[slot - 1], slot);
    place(tile, from);
    field_.flip(cell_of_slot_[top]);
  }

  const Tiles& tiles_;
  Field& field_;
  bool starts_in_mid_air_ = false;

  std::vector<Home> homes_;  // By tile, like the next two.
  std::vector<int> slot_;
  std::vector<Cell> now_;
  std::vector<Cell> cell_of_slot_;  // By slot, like the next.
  std::vector<int> tile_in_;
  std::vector<int> past_top_;  // By pile: its first empty slot.

  PositionSet::Key gone_;
  std::vector<TilePair> played_;
  std::vector<Move> moves_;
};

}  // namespace meldpath
