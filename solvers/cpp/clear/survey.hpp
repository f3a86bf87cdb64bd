// Finds the moves of 64 positions with gravity at once, and scores how promising each position is.
//
// Tiles are numbered here by the slots that they start in, and a position is the bits of those
// that have gone. The words are those of gravity "down": a tile's *height* is its count of tiles
// below, and a *side* is one of the two halves of the lines, if they slide different ways.
//
// Whether a path is clear then depends only on the heights of its tiles and of the piles near them.
// So each way to link a pair has a *cost*, roughly the tiles that must go first, and the pair links
// if a cost is 0. That is exact with the outside ring, no walls, and no gap between the sides. On
// other boards the costs only guide the score, and each link is tested on the field.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "clear/batch.hpp"
#include "clear/sliding_game.hpp"

namespace meldpath {

class Survey {
 public:
  struct Pile {
    int side, line;
    int first, end;  // Its tiles.
  };

  // `game` is at its start.
  Survey(const Board& board, const BoardRules& rules, const SlidingGame<SmallField>& game)
      : slots_(game.slots()),
        walls_(game.field()),
        lines_((rules.gravity->along == kRow ? board.rows : board.columns) + 2),
        sides_(rules.gravity->first_half == rules.gravity->second_half ? 1 : 2),
        tiles_(slots_.size()),
        kinds_(game.tiles().kinds()),
        heights_(2 * lines_, 0),
        peaks_(2 * lines_ * lines_, 0) {
    const Gravity& gravity = *rules.gravity;
    const bool has_gap = sides_ == 2 && gravity.first_half == Gravity::kStart;
    const bool has_walls =
        *std::min_element(board.cells, board.cells + board.rows * board.columns) < 0;
    costs_are_exact_ = rules.outside && !has_walls && !has_gap;

    const int middle = kMargin + (gravity.along == kRow ? board.columns : board.rows) / 2;
    for (int first = 0; first < size(); first = piles_.back().end) {
      const int side = sides_ == 2 && slots_[first].place(gravity.along) >= middle;
      const int line = slots_[first].line(gravity.along) - kMargin + 1;
      piles_.push_back({side, line, first, game.slot_past_top(game.tile_in(first))});
      for (int tile = first; tile < piles_.back().end; ++tile) {
        tiles_[tile].pile = piles_.back();
        kinds_[game.tiles().kind[game.tile_in(tile)]].push_back(tile);
        walls_.flip(game.cell(game.tile_in(tile)));
      }
    }
    for (const std::vector<int>& mates : kinds_)
      for (auto a = mates.begin(); a != mates.end(); ++a)
        for (auto b = a + 1; b != mates.end(); ++b) pairs_.push_back({*a, *b});
  }

  int size() const { return int(tiles_.size()); }
  const std::vector<Pile>& piles() const { return piles_; }
  const std::vector<TilePair>& pairs() const { return pairs_; }
  int score(int position) const { return scores_[position]; }

  // Takes `count` positions, of `words` words each. For each pair it writes a word of `links`, with
  // a bit for each position in which that is a move.
  void look(const Word* positions, int words, int count, Word* links) {
    place_tiles(positions, words, count);
    scores_.fill(0);
    score_shape();
    Batch kinds_with_moves = 0, last_pairs = 0;
    Word* link = links;
    for (const std::vector<int>& mates : kinds_) {
      Batch left = 0, has_move = 0;
      for (const int tile : mates) left = left + (tiles_[tile].here & 1);
      const Batch is_last_pair = left == 2;
      last_pairs = last_pairs + (is_last_pair & 1);
      for (auto a = mates.begin(); a != mates.end(); ++a)
        for (auto b = a + 1; b != mates.end(); ++b, ++link) {
          *link = 0;
          if (!(tiles_[*a].here_bits & tiles_[*b].here_bits)) continue;
          const Batch linked = score_pair(tiles_[*a], tiles_[*b], is_last_pair);
          has_move = has_move | linked;
          *link = linked.bits();
        }
      kinds_with_moves = kinds_with_moves + (has_move & 1);
    }
    add_to_scores(kLastPair, last_pairs);
    add_to_scores(kKindShort, excess(Batch(kEnoughKinds), kinds_with_moves));
  }

 private:
  // The weights of the score were fitted by least squares, to how far a narrow beam gets from
  // positions of shuffles of 8x18 and 12x16. A move further is about 40.
  static constexpr int kMove = 12, kMoveOfLastPair = 36;
  static constexpr int kLastPair = -21;  // Four tiles of a kind have six pairs, and two have one.
  static constexpr int kEnoughKinds = 8, kKindShort = -25;  // Of kinds that have a move.
  static constexpr int kHiddenTile = -6, kHemmedTile = 4;

  struct Tile {
    Batch here, height, above;
    Word here_bits;
    Pile pile;
  };

  Batch& height(int side, int line) { return heights_[side * lines_ + line]; }
  // The highest pile past one line, up to another.
  Batch& peak(int side, int from, int to) { return peaks_[(side * lines_ + from) * lines_ + to]; }

  void place_tiles(const Word* positions, int words, int count) {
    for (int first = 0; first < size(); first += 8) {
      Batch gone = 255;
      for (int i = 0; i < count; ++i)
        gone.at[i] = std::uint8_t(positions[i * words + first / 64] >> first % 64);
      for (int tile = first; tile < std::min(first + 8, size()); ++tile) {
        tiles_[tile].here = (gone & 1 << tile % 8) == 0;
        tiles_[tile].here_bits = tiles_[tile].here.bits();
      }
    }
    std::fill(heights_.begin(), heights_.end(), 0);
    for (const Pile& pile : piles_) {
      Batch total = 0;
      for (int tile = pile.first; tile < pile.end; ++tile) {
        tiles_[tile].height = total;
        total = total + (tiles_[tile].here & 1);
      }
      for (int tile = pile.first; tile < pile.end; ++tile)
        tiles_[tile].above = total - tiles_[tile].height - 1;
      height(pile.side, pile.line) = height(pile.side, pile.line) + total;
    }
    for (int side = 0; side < sides_; ++side)
      for (int from = 1; from < lines_ - 1; ++from)
        for (const int step : {-1, 1})
          for (int to = from + step; to >= 0 && to < lines_; to += step)
            peak(side, from, to) = max(peak(side, from, to - step), height(side, to));
    if (!costs_are_exact_) lay_fields(count);
  }

  Cell cell(const Tile& tile, int position) const {
    return slots_[tile.pile.first + tile.height.at[position]];
  }

  void lay_fields(int count) {
    fields_.assign(count, walls_);
    for (const Tile& tile : tiles_)
      for (Word left = tile.here_bits; left; left &= left - 1)
        fields_[lowest_bit(left)].flip(cell(tile, lowest_bit(left)));
  }

  Batch tested_on_fields(const Tile& a, const Tile& b) const {
    Batch linked = 0;
    for (Word left = a.here_bits & b.here_bits; left; left &= left - 1) {
      const int i = lowest_bit(left);
      const Cell from = cell(a, i), to = cell(b, i);
      const bool is_enclosed = fields_[i].encloses(from) || fields_[i].encloses(to);
      if (is_enclosed ? steps_apart(from, to) == 1 : fields_[i].links(from, to)) linked.at[i] = 255;
    }
    return linked;
  }

  // The cost of a leg from a tile across to another line.
  Batch leg(const Tile& tile, int line) {
    return excess(peak(tile.pile.side, tile.pile.line, line), tile.height);
  }

  // The cost of a path from a tile down through its floor, and out of the other side's pile.
  Batch way_down(const Tile& tile) {
    return tile.height + height(1 - tile.pile.side, tile.pile.line);
  }

  struct Costs {
    Batch touch;  // To make them neighbours.
    Batch legs;   // With a leg across, and the rest of the path along a line.
    Batch ends;   // With both legs along their lines.
  };
  static constexpr int kFar = 99;

  // The line of `a` is not after that of `b`.
  Costs on_one_side(const Tile& a, const Tile& b) {
    const int first = a.pile.line, last = b.pile.line;
    const auto bridge_in = [&](int line) { return leg(a, line) + leg(b, line); };
    // A line that both legs reach is free between them. The higher leg passes all that the lower
    // does, so if any line will do, then one next to a tile will.
    Costs costs{kFar, min(bridge_in(first - 1), bridge_in(last + 1)), kFar};
    if (last > first + 1)
      costs.legs = min(costs.legs, min(bridge_in(first + 1), bridge_in(last - 1)));
    if (last <= first + 1)
      costs.touch = max(a.height, b.height) - min(a.height, b.height) - (first == last);
    if (last > first) {
      costs.legs = min(costs.legs, min(a.above + leg(b, first), b.above + leg(a, last)));
      costs.ends = min(a.above + b.above, way_down(a) + way_down(b));
    }
    return costs;
  }

  Costs on_both_sides(const Tile& a, const Tile& b) {
    const int first = a.pile.line, last = b.pile.line;
    Costs costs{kFar, kFar, kFar};
    for (int line = 0; line < lines_; ++line)
      if (line != first && line != last)
        costs.legs =
            min(costs.legs, leg(a, line) + leg(b, line) + height(0, line) + height(1, line));
    if (first == last)
      costs.touch = a.height + b.height;
    else
      costs.ends =
          min(way_down(a) + min(b.above, leg(b, first)), way_down(b) + min(a.above, leg(a, last)));
    return costs;
  }

  // Returns where the pair links. A move is worth more if it slides many tiles, and a pair that is
  // nearly a move is worth a little. Both count for far more in the last pair of a kind.
  Batch score_pair(const Tile& a, const Tile& b, const Batch& is_last_pair) {
    const Costs costs = a.pile.side == b.pile.side ? on_one_side(a, b) : on_both_sides(a, b);
    const Batch here = a.here & b.here;
    const Batch linked = costs_are_exact_
                             ? here & (min(costs.touch, min(costs.legs, costs.ends)) == 0)
                             : tested_on_fields(a, b);
    const Batch near_legs = excess(Batch(4), costs.legs);
    const Batch half = near_legs + near_legs + excess(Batch(4), costs.touch), nearly = half + half;
    const Batch as_move = a.above + b.above + kMove + (is_last_pair & kMoveOfLastPair);
    const Batch as_nearly = nearly + (is_last_pair & (nearly + nearly));
    add_to_scores(1, (linked & as_move) | ((here - linked) & as_nearly));
    return linked;
  }

  // It is best to have the tiles in a few high piles, close together. A tile is *hidden* if some
  // pile on each side of it is as high, and *hemmed* if both the nearest are.
  void score_shape() {
    for (int side = 0; side < sides_; ++side)
      for (int line = 1; line < lines_ - 1; ++line) {
        const Batch& own = height(side, line);
        add_to_scores(kHiddenTile,
                      min(own, min(peak(side, line, 0), peak(side, line, lines_ - 1))));
        add_to_scores(kHemmedTile, min(own, min(height(side, line - 1), height(side, line + 1))));
        for (int i = 0; i < kBatchSize; ++i) scores_[i] += own.at[i] * own.at[i] * 3 / 4;
      }
  }

  void add_to_scores(int weight, const Batch& amounts) {
    for (int i = 0; i < kBatchSize; ++i) scores_[i] += weight * amounts.at[i];
  }

  const std::vector<Cell>& slots_;
  SmallField walls_;
  int lines_, sides_;  // The lines are counted with the ring.
  bool costs_are_exact_;
  std::vector<Pile> piles_;
  std::vector<Tile> tiles_;
  std::vector<std::vector<int>> kinds_;  // The tiles of each.
  std::vector<TilePair> pairs_;          // Kind by kind.

  std::vector<Batch> heights_, peaks_;
  std::vector<SmallField> fields_;
  // With hundreds of moves a score can wrap round, which only spoils the order of positions.
  std::array<std::int16_t, kBatchSize> scores_;
};

}  // namespace meldpath
