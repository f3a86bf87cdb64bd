// The chances of solo play must not depend on how the shanten is found, or on what is remembered.
#pragma once

#include <vector>

#include "chance/solo.hpp"
#include "hands.hpp"

namespace meldpath::fuzz {

inline void chances(Bytes in) {
  using namespace chance;
  const HandRules rules = rules_of(settings(in));
  Game game;
  game.goal = in.below(2) - 1;
  game.draws = in.below(8) == 0 ? in.below(256) : in.below(5);
  const int size = in.below(15), kinds = 1 + in.below(kTileKinds);
  for (int i = 0; i < size; ++i) ++game.hand[in.below(kinds)];
  for (int i = size < 12 ? in.below(2) * in.below(7) : 0; i > 0; --i)
    ++game.called[in.below(kinds)];
  std::vector<int> discards;
  for (int tile = 0; tile < kTileKinds; ++tile) {
    const int unseen = kCopies - game.hand[tile] - game.called[tile] - in.below(5);
    if (has(rules.kinds, tile) && unseen > 0) game.wall[tile] = std::uint8_t(unseen);
    if (game.hand[tile] > 0) discards.push_back(tile);
  }
  if (size % 3 == 1) discards = {kNoDiscard};
  if (in.below(16) == 15) discards.push_back(in.below(256) - 128);
  if (in.below(16) == 15) game.wall[in.below(kTileKinds)] = std::uint8_t(in.below(256));
  if (!can_play(game, rules, discards)) return;

  Game forgetful = game;
  forgetful.memory = 64 * std::size_t(in.below(256));
  const Progress progress = [](double share) { require(share >= 0 && share <= 1); };
  Watch watch({}, Watch::kNoLimit, 50'000);
  try {
    const auto found = outcomes(game, rules, discards, watch, progress);
    const auto plain = Solo<Afresh<AnyHand>>(forgetful, rules, watch, progress).outcomes(discards);
    for (std::size_t i = 0; i < discards.size(); ++i) {
      require(found[i].shanten == plain[i].shanten && found[i].chance == plain[i].chance);
      require(found[i].chance >= 0 && found[i].chance <= 1);
    }
  } catch (const OutOfTime&) {
  }
}

}  // namespace meldpath::fuzz
