// Where two native routines answer one question about a hand, they must agree.
#pragma once

#include "bytes.hpp"
#include "hand/open_hand.hpp"
#include "hand/readings.hpp"

namespace meldpath::fuzz {

inline void hands(Bytes in) {
  Counts counts{}, melded{};
  const int rules = in.below(16), raw = in.below(8) == 0;
  for (int size = in.below(16); size > 0; --size) ++counts[in.below(kTileKinds)];
  for (int tile = 0; raw && tile < kTileKinds; ++tile) counts[tile] = std::uint8_t(in.below(256));
  const Hand hand(counts.data());
  if (!hand.legal(kAnySize)) return;
  const OpenHand concealed(counts.data(), nullptr, rules);
  // With nothing called, the suit programme must match the tables.
  require(OpenHand(counts.data(), melded.data(), kCountMelded).shanten() == hand.shanten(0));
  if (hand.legal(kFull)) {
    require(standard_readings(counts.data()).empty() != hand.wins(0));
    return;
  }
  require(concealed.waits() == (concealed.shanten() == 0 ? concealed.useful_tiles() : 0));
  for (int i = in.below(8); i > 0; --i) melded[in.below(kTileKinds)] = std::uint8_t(in.below(256));
  const OpenHand open(counts.data(), melded.data(), rules);
  require((open.waits() & ~concealed.waits()) == 0);
  open.useful_tiles();
}

}  // namespace meldpath::fuzz
