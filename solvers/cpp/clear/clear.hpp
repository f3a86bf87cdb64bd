// Picks the field and the search that suit a board and its rules.
#pragma once

#include <atomic>
#include <future>
#include <optional>
#include <system_error>
#include <vector>

#include "clear/beam.hpp"
#include "clear/pairing.hpp"
#include "clear/regions.hpp"
#include "clear/restarting.hpp"
#include "clear/saturation.hpp"

namespace meldpath {

// An order of moves that clears the board, or nothing when there is none.
inline std::optional<std::vector<Move>> clear(const Board& board, const BoardRules& rules,
                                              Watch& watch) {
  if (!every_region_pairs_off(board, rules)) return std::nullopt;
  const Tiles tiles(board);
  return with_field(board, rules, watch, [&](auto field) {
    if (!rules.gravity) return PairingSearch(field, tiles, watch).run();
    SlidingGame game(board, *rules.gravity, tiles, field);
    return RestartingSearch(game, watch).run();
  });
}

// A second thread that tries to prove a board lost, and calls off `watch` if it does.
class Refuter {
 public:
  Refuter(const Board& board, const BoardRules& rules, Watch& watch) : watch_(watch) {
    watch.heed(&is_lost_);
    const auto refute = [this, &board, &rules] {
      Watch own;
      own.heed(&is_over_);
      is_lost_ = !Saturation(board, rules, own).clears();
    };
    try {
      if (Saturation::suits(board, rules)) thread_ = std::async(std::launch::async, refute);
    } catch (const std::system_error&) {
      // The system has no thread to give, and the search is complete without one.
    }
  }

  ~Refuter() {
    is_over_ = true;
    watch_.heed(nullptr);
  }

 private:
  Watch& watch_;
  std::atomic<bool> is_lost_{false}, is_over_{false};
  // It goes first, and waits for the thread. If that gave up, what it threw is dropped here.
  std::future<void> thread_;
};

// The same answer as `clear`, for a board with gravity that it has found hard. Only this thread
// finds moves, so they do not depend on which thread is faster.
inline std::optional<std::vector<Move>> clear_hard(const Board& board, const BoardRules& rules,
                                                   Watch& watch) {
  const Tiles tiles(board);
  if (!rules.gravity || !BeamSearch::suits(board, rules, tiles)) return clear(board, rules, watch);
  if (!every_region_pairs_off(board, rules)) return std::nullopt;
  SmallField field(board, rules);
  SlidingGame game(board, *rules.gravity, tiles, field);
  const Refuter refuter(board, rules, watch);
  try {
    try {
      return BeamSearch(board, rules, game, watch).run();
    } catch (const TooLarge&) {
      return RestartingSearch(game, watch).run();
    }
  } catch (const CalledOff&) {
    return std::nullopt;
  }
}

}  // namespace meldpath
