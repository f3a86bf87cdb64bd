// The legal moves at each position of a game with gravity: incremental move generation, in which
// each list is made from the one before, and partial-order reduction by sleep sets.
//
// A move empties two cells and fills none. So a link whose own tiles do not slide stays open, and
// a new link has a tile that slid, or a path through an emptied cell. Two things follow.
//   - Only a few tiles, the *stirred* ones, need to be tested again after a move.
//   - Moves commute. If x is known to lose, and y is played instead, then x still loses unless it
//     would have slid a tile of y: for y would be legal after x, and lead to the same position.
#pragma once

#include <cstdint>
#include <vector>

#include "clear/sliding_game.hpp"

namespace meldpath {

struct Option {
  TilePair pair;
  bool loses;  // Whether that is known.
};

class OptionLister {
 public:
  OptionLister(SlidingGame<SmallField>& game, Watch& watch)
      : game_(game), tiles_(game.tiles()), watch_(watch), stirred_at_(tiles_.size()) {
    for (int slot = 0; slot < tiles_.size(); ++slot) slot_at(game.slots()[slot]) = slot;
  }

  void list_afresh(std::vector<Option>& options) {
    options.clear();
    forget_stirred();
    for (int tile = 0; tile < tiles_.size(); ++tile)
      if (!game_.gone(tile)) stir(tile);
    add_links_of_stirred(options);
  }

  // Plays one of the options `before`, and lists those `after` it.
  void play(TilePair move, const std::vector<Option>& before, std::vector<Option>& after) {
    const bool was_settled = game_.settled();
    game_.play(move);
    if (!was_settled) return list_afresh(after);

    forget_stirred();
    const auto [a, b] = move;
    stirred_at_[a] = stirred_at_[b] = now_;  // Their options go, and they need no test.
    for (const int tile : {a, b})
      for (int slot = game_.slot(tile); slot < game_.slot_past_top(tile); ++slot)
        stir(game_.tile_in(slot));
    // Each tile emptied the slot just past the top of its pile.
    const int emptied = game_.slot_past_top(a);
    const bool one_pile = game_.lies_under(a, b) || game_.lies_under(b, a);
    stir_around(game_.slots()[emptied]);
    stir_around(game_.slots()[one_pile ? emptied + 1 : game_.slot_past_top(b)]);

    after.clear();
    for (const Option& option : before)
      if (!is_stirred(option.pair.first) && !is_stirred(option.pair.second))
        after.push_back({option.pair, option.loses && !slides(option.pair, move)});
    add_links_of_stirred(after);
  }

 private:
  static constexpr int kNoSlot = -1;

  int& slot_at(Cell cell) { return slot_at_[cell.row * SmallField::kSide + cell.column]; }
  bool is_stirred(int tile) const { return stirred_at_[tile] == now_; }

  // Whether a move would slide either of two other tiles.
  bool slides(TilePair move, TilePair others) const {
    const auto moved = [&](int tile) {
      return game_.lies_under(move.first, tile) || game_.lies_under(move.second, tile);
    };
    return moved(others.first) || moved(others.second);
  }

  void forget_stirred() {
    ++now_;
    stirred_.clear();
  }

  void stir(int tile) {
    if (is_stirred(tile)) return;
    stirred_at_[tile] = now_;
    stirred_.push_back(tile);
  }

  void stir_ends_of_run(Axis axis, Cell cell) {
    const Span stops = game_.field().stops(axis, cell);
    for (const int place : {stops.first, stops.last}) {
      const int slot = slot_at(Cell::on(axis, cell.line(axis), place));
      if (slot != kNoSlot) stir(game_.tile_in(slot));
    }
  }

  // Stirs one end of each path through an empty cell. If the cell is on a leg, that leg's tile is
  // in line with it. Else it is inside the bridge, and a leg leaves on each side of it.
  void stir_around(Cell cell) {
    for (const Axis axis : {kRow, kColumn}) {
      stir_ends_of_run(axis, cell);
      const int place = cell.place(axis);
      const Span stops = game_.field().stops(axis, cell);
      const Span before{stops.first + 1, place - 1}, after{place + 1, stops.last - 1};
      const Span shorter = place - stops.first < stops.last - place ? before : after;
      for (int corner = shorter.first; corner <= shorter.last; ++corner)
        stir_ends_of_run(other(axis), Cell::on(axis, cell.line(axis), corner));
    }
  }

  // An enclosed tile, as most are, links only to a neighbour.
  void add_links_of_stirred(std::vector<Option>& options) {
    const SmallField& field = game_.field();
    std::int64_t work = 0;
    for (const int a : stirred_) {
      // A pair of stirred tiles is added from the first of them.
      const auto is_ours_to_add = [&](int b) { return a < b || !is_stirred(b); };
      const int kind = tiles_.kind[a];
      const Cell from = game_.cell(a);
      if (field.encloses(from) && game_.settled()) {
        const int* const here = &slot_at(from);
        for (const int step : {-SmallField::kSide, -1, 1, SmallField::kSide}) {
          if (here[step] == kNoSlot) continue;
          const int b = game_.tile_in(here[step]);
          if (tiles_.kind[b] == kind && is_ours_to_add(b))
            options.push_back({std::minmax(a, b), false});
        }
        continue;
      }
      const int begin = tiles_.first[kind], end = tiles_.first[kind + 1];
      work += end - begin;
      for (int b = begin; b < end; ++b) {
        if (game_.gone(b) || !is_ours_to_add(b)) continue;
        const Cell to = game_.cell(b);
        if (field.encloses(to) ? steps_apart(from, to) == 1 : field.links(from, to))
          options.push_back({std::minmax(a, b), false});
      }
    }
    watch_.spend(1 + work);
  }

  SlidingGame<SmallField>& game_;
  const Tiles& tiles_;
  Watch& watch_;
  std::vector<int> slot_at_ = std::vector<int>(SmallField::kSide * SmallField::kSide, kNoSlot);
  std::vector<int> stirred_;
  std::vector<std::int64_t> stirred_at_;  // By tile: the last time at which it was stirred.
  std::int64_t now_ = 0;
};

}  // namespace meldpath
