// Proves a board with gravity lost, under the usual two turns, by finding every position that can
// be reached. Exponential at worst.
//
// A lost board can have billions of positions, since moves in far parts of it combine freely. So a
// position is taken as a sequence of the states of its lines, and sets of them are kept in a
// decision diagram. They are found by saturation (Ciardo, Luettgen and Siminiceanu, TACAS 2001):
// each node is closed under all the moves within its own lines before an earlier line may use it.
//
// A move is made on a whole set at once, by following its path from line to line. Nothing is
// relaxed and no move is left out, so the set is exact.
//
// These ideas are sound, but on hard shuffles they do not pay:
//   - Listing the positions one by one, even at 3 million a second.
//   - Pruning by a relaxed game, in which a tile may lie at any height that it could slide to. It
//     clears on most lost boards too.
//   - Playing at once a last pair that slides nothing. It spares under 5% of the positions.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "clear/sights.hpp"
#include "clear/sliding_game.hpp"

namespace meldpath {

class Saturation {
 public:
  static bool suits(const Board& board, const BoardRules& rules) {
    const int length = rules.gravity->along == kRow ? board.columns : board.rows;
    return SmallField::suits(board, rules) && length <= LineStates::kLongest;
  }

  Saturation(const Board& board, const BoardRules& rules, Watch& watch)
      : board_(board),
        rules_(rules),
        tiles_(board),
        watch_(watch),
        states_(rules),
        sights_(diagram_, states_),
        drafts_(SmallField::kSide) {}

  // Whether the empty board can be reached. It throws TooLarge when its memory is used up.
  bool clears() {
    SmallField field(board_, rules_);
    SlidingGame game(board_, *rules_.gravity, tiles_, field);
    Node reached = kEmptySet;
    game.at_each_opening([&] { reached = diagram_.either(reached, reached_from(game)); });
    while (reached != kEmptySet && reached != kEnd) {
      const Edge emptiest = diagram_.edge(diagram_.end(reached) - 1);
      reached = states_[emptiest.item].tiles.empty() ? emptiest.rest : kEmptySet;
    }
    return reached == kEnd;
  }

 private:
  // The paths from a tile of an earlier line: the places at which they enter the next line, by the
  // number of turns that they will still make. Only the tile's own place can have two to come.
  struct Paths {
    unsigned kind;
    std::array<Places, kTurnCounts> entering;
  };

  // The first words of the questions that are not about Paths.
  static constexpr Word kFromBridge = ~Word{0}, kToBridge = ~Word{1};

  // ---- Sets of positions, closed under moves.

  Node reached_from(const SlidingGame<SmallField>& game) {
    const Axis axis = rules_.gravity->along;
    const int count = axis == kRow ? board_.rows : board_.columns;
    const int length = axis == kRow ? board_.columns : board_.rows;
    const int ring = rules_.outside;  // It adds an empty line at each end.
    std::vector lines(count + 2 * ring, std::vector<std::int32_t>(length));
    const auto at = [&](Cell cell) -> std::int32_t& {
      return lines[cell.line(axis) - kMargin + ring][cell.place(axis) - kMargin];
    };
    for (int line = kMargin; line < kMargin + count; ++line)
      for (int place = kMargin; place < kMargin + length; ++place)
        at(Cell::on(axis, line, place)) = std::min(0, board_.at(Cell::on(axis, line, place)));
    for (int tile = 0; tile < tiles_.size(); ++tile)
      if (!game.gone(tile)) at(game.cell(tile)) = 1 + tiles_.kind[tile];
    on_board_ = hull(only(kMargin) | only(kMargin + length - 1));

    Node node = kEnd;
    for (int line = int(lines.size()) - 1; line >= 0; --line) {
      add(line, {states_.number_of(lines[line]), node});
      node = saturated(line);
    }
    return node;
  }

  // The node that is being made at a line. Its making starts others only at later lines.
  struct Draft {
    std::vector<std::uint32_t> states;  // A heap.
    std::vector<Node> rest;             // By the index of a state.
  };

  void add(int line, Edge edge) {
    if (edge.rest == kEmptySet) return;
    Draft& draft = drafts_[line];
    const std::uint32_t index = LineStates::index(edge.item);
    if (index >= draft.rest.size()) draft.rest.resize(states_.size(), kEmptySet);
    if (draft.rest[index] == kEmptySet) {
      draft.states.push_back(edge.item);
      std::push_heap(draft.states.begin(), draft.states.end());
    }
    draft.rest[index] = diagram_.either(draft.rest[index], edge.rest);
  }

  // Adds what the moves that begin in this line lead to. The later lines are closed already.
  // A move leaves fewer tiles, so with the fullest state first, each is finished in one visit.
  Node saturated(int line) {
    Draft& draft = drafts_[line];
    const std::size_t opened = diagram_.open();
    while (!draft.states.empty()) {
      spend_on_state();
      std::pop_heap(draft.states.begin(), draft.states.end());
      Edge edge{draft.states.back(), kEmptySet};
      draft.states.pop_back();
      std::swap(edge.rest, draft.rest[LineStates::index(edge.item)]);
      for (Node before = kEmptySet; before != edge.rest;) {
        before = edge.rest;
        for (const Places run : states_[edge.item].runs)
          edge.rest = diagram_.either(edge.rest, from_bridge(line + 1, edge.rest, run & on_board_));
      }
      diagram_.push(edge);
      take_first_tiles(line, edge);
    }
    return diagram_.close(opened);
  }

  void spend_on_state() {
    watch_.spend(32);
    const std::size_t stored =
        diagram_.bytes() + states_.bytes() + sights_.bytes() + results_.bytes();
    if (stored > kMostBytes) throw TooLarge{};
  }

  // ---- Moves. Each takes a set of positions, and gives the set that such moves lead to.

  // The moves whose path begins at a tile of this line, and enters no earlier line.
  void take_first_tiles(int line, Edge edge) {
    const LineState& state = states_[edge.item];
    for (const auto& [a, b] : state.pairs) {
      const Places both = only(a.place) | only(b.place);
      const bool in_sight = has(a.span, b.place - 1);
      take(line, edge, both, in_sight ? edge.rest : to_bridge(edge.rest, both));
    }
    const Sight& sight = sights_.of(edge.rest);
    for (const auto& [kind, place, span] : state.tiles)
      take(line, edge, only(place),
           follow(line + 1, edge.rest, sight, {kind, {span, span, only(place)}}));
  }

  void take(int line, Edge edge, Places places, Node rest) {
    if (rest != kEmptySet) add(line, {states_.without(edge.item, places), rest});
  }

  // The moves that end these paths at a tile of their kind.
  Node follow(int line, Node node, const Sight& sight, const Paths& paths) {
    const auto useful = [&](int turns) {
      return paths.entering[turns] & sight.entries[turns][paths.kind % kSightKinds];
    };
    if (!(useful(0) | useful(1) | useful(2))) return kEmptySet;
    return follow_into(line, node, {paths.kind, {useful(0), useful(1), useful(2)}});
  }

  Node follow_into(int line, Node node, const Paths& paths) {
    const auto [straight, one_turn, two_turns] = paths.entering;
    const Word key[] = {Word(paths.kind) << 32 | two_turns, Word{straight} << 32 | one_turn};
    return results_.get(node, questions_.insert(key), [&] {
      for_each_edge(node, [&](Edge edge, const LineState& state) {
        Paths past = paths;
        for (Places& places : past.entering) places &= state.free;
        const Places leg = past.entering[2];
        if (has(state.kinds, paths.kind % 64))
          for (const auto& [kind, place, span] : state.tiles) {
            if (kind != paths.kind) continue;
            if (has(paths.entering[0], place) || past.entering[1] & span)
              take(line, edge, only(place), edge.rest);
            else if (leg)
              take(line, edge, only(place), to_bridge(edge.rest, leg | only(place)));
          }
        if (leg) past.entering[0] |= state.span(lowest_bit(leg));  // It turns twice in this line.
        add(line, {edge.item, follow(line + 1, edge.rest, sights_.of(edge.rest), past)});
      });
      return saturated(line);
    });
  }

  // The moves with a bridge in an earlier line, from which legs enter this one at any two of
  // `legs`.
  Node from_bridge(int line, Node node, Places legs) {
    if (!several(legs)) return kEmptySet;
    legs = sights_.of(node).pairs_among(legs);
    if (!legs) return kEmptySet;
    const Word key[] = {kFromBridge, legs};
    return results_.get(node, questions_.insert(key), [&] {
      for_each_edge(node, [&](Edge edge, const LineState& state) {
        for (const auto& [a, b] : state.pairs)
          if (has(legs, a.place) && has(legs, b.place))
            take(line, edge, only(a.place) | only(b.place), edge.rest);
        const Places past = legs & state.free;
        if (!past) return;
        const Sight& sight = sights_.of(edge.rest);
        for (const auto& [kind, place, span] : state.tiles)
          if (has(legs, place))
            take(line, edge, only(place), follow(line + 1, edge.rest, sight, {kind, {past, 0, 0}}));
        // Legs that this line can bridge too are left to `saturated`.
        if (hull(past) & ~state.free)
          add(line, {edge.item, from_bridge(line + 1, edge.rest, past)});
      });
      return saturated(line);
    });
  }

  // The positions in which two legs that enter at these places reach a bridge. No move fills a
  // cell, so this part of a closed set is closed.
  Node to_bridge(Node node, Places legs) {
    if (legs & ~sights_.of(node).free) return kEmptySet;
    const Word key[] = {kToBridge, legs};
    return results_.get(node, questions_.insert(key), [&] {
      const std::size_t opened = diagram_.open();
      for_each_edge(node, [&](Edge edge, const LineState& state) {
        if (legs & ~state.free) return;
        const bool is_bridge = !(hull(legs) & ~state.free);
        diagram_.push({edge.item, is_bridge ? edge.rest : to_bridge(edge.rest, legs)});
      });
      return diagram_.close(opened);
    });
  }

  template <class Visit>
  void for_each_edge(Node node, Visit visit) {
    const std::uint32_t begin = diagram_.begin(node), end = diagram_.end(node);
    watch_.spend(end - begin);
    for (std::uint32_t at = begin; at < end; ++at) {
      const Edge edge = diagram_.edge(at);
      visit(edge, states_[edge.item]);
    }
  }

  const Board& board_;
  const BoardRules& rules_;
  const Tiles tiles_;
  Watch& watch_;
  Places on_board_ = 0;
  LineStates states_;
  Diagram diagram_;
  Sights sights_;
  std::vector<Draft> drafts_;  // By line.
  PositionSet questions_{2};
  PairMemo results_;  // By node and question.
};

}  // namespace meldpath
