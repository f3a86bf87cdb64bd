// Where two native routines answer one question about a hand, they must agree.
#pragma once

#include <string>
#include <vector>

#include "bytes.hpp"
#include "hand/concealed.hpp"
#include "hand/reader.hpp"

namespace meldpath::fuzz {

struct Settings {
  TabledForms forms;
  int most_melds;
  Word kinds, wild;
  bool count_melded, fifth_copy;
  bool knitted = false;
};

inline Settings settings(Bytes& in) {
  Settings chosen{{}, 4, kEveryTile, 0, in.below(4) < 3, in.below(4) == 3};
  if (in.below(32) == 31) {
    chosen.most_melds = in.below(kLargestHand / 3 + 1);
  } else if (in.below(4) == 3) {
    chosen.most_melds = tables::kMostMelds;
  } else {
    chosen.knitted = in.below(3) == 2;
    chosen.forms = {in.below(2) == 1, in.below(2) == 1, in.below(2) == 1};
  }
  for (int i = in.below(2) * in.below(30); i > 0; --i) chosen.kinds &= ~bit(in.below(kTileKinds));
  if (chosen.kinds != kEveryTile) chosen.knitted = false;
  for (int i = in.below(3); i > 0; --i) chosen.wild |= bit(in.below(kTileKinds)) & chosen.kinds;
  return chosen;
}

inline HandRules rules_of(const Settings& chosen) {
  const Word kinds = chosen.kinds;
  Word chows = 0;
  for (int tile = 0; tile < kTileKinds; ++tile)
    if (starts_chow(tile) && (kinds >> tile & 0b111) == 0b111) chows |= bit(tile);
  std::vector<std::vector<Blueprint>> plans;
  for (int n = 0; n <= chosen.most_melds; ++n)
    plans.push_back({{Form::standard, n, 3, kinds, chows, kinds}});
  if (chosen.forms.seven_pairs)
    plans[4].push_back({Form::seven_pairs, 7, 2, kinds, 0, 0, !chosen.forms.quad_is_two_pairs});
  if (chosen.forms.thirteen_orphans && (kinds & kOrphans) == kOrphans)
    plans[4].push_back({Form::thirteen_orphans, 12, 1, kOrphans, 0, kOrphans, true});
  if (chosen.knitted)
    for (const Word knit : kKnits) {
      Counts fixed{};
      for (int tile = 0; tile < kTileKinds; ++tile) fixed[tile] = has(knit, tile);
      for (const int n : {3, 4})
        plans[n].push_back({Form::knitted, n - 3, 3, kinds, chows, kinds, false, fixed});
      plans[4].push_back({Form::knitted, 14, 1, knit | kEveryHonour, 0, 0, true});
    }
  return {plans, kinds, chosen.wild, chosen.count_melded, chosen.fifth_copy};
}

// By the dynamic programme alone, with no table and no bound.
inline int plain_shanten(const GivenTiles& tiles, int size, const HandRules& rules) {
  Counts natural = tiles.concealed, limits = rules.copies;
  int held = 0, in_set = 0;
  for (int tile = 0; tile < kTileKinds; ++tile) {
    if (rules.count_melded && !rules.fifth_copy) limits[tile] -= tiles.called[tile];
    if (!has(rules.wild, tile)) continue;
    held += std::exchange(natural[tile], std::uint8_t{0});
    if (!rules.fifth_copy) in_set += std::exchange(limits[tile], std::uint8_t{0});
  }
  int best = kUnreachable;
  for (const Blueprint& plan : rules.blueprints[size / 3])
    best = std::min(best, fewest_missing(plan, natural, limits.data(), in_set));
  return best == kUnreachable ? kNoWinningHand : best - held - 1;
}

inline void check_hand(const GivenTiles& tiles, const Settings& chosen) {
  const HandRules rules = rules_of(chosen);
  const AnyHand hand(tiles.concealed.data(), tiles.called.data(), rules);
  const bool usual = rules.usual && tiles.called == Counts{};
  const UsualHand by_tables(tiles.concealed.data(), nullptr, rules);
  require(!usual || by_tables.legal(kAnySize) == hand.legal(kAnySize));
  const bool whole_set = rules.whole_set && tiles.called == Counts{};
  const ConcealedHand concealed(tiles.concealed.data(), nullptr, rules);
  require(!whole_set || concealed.legal(kAnySize) == hand.legal(kAnySize));
  if (!hand.legal(kAnySize)) return;

  const int shanten = hand.shanten();
  require(shanten == plain_shanten(tiles, hand.size(), rules));
  require(!usual || by_tables.shanten() == shanten);
  require(!whole_set || concealed.shanten() == shanten);
  if (rules.usual && rules.count_melded && hand.size() + 3 <= rules.most_tiles) {
    const OpenHand open(tiles.concealed.data(), tiles.called.data(), rules);
    require(open.legal(kAnySize) && open.shanten() == shanten);
  }
  if (hand.legal(kFull)) {
    std::size_t readings = 0;
    for (const auto& found : hand.readings(50)) readings += found.size();
    require(hand.wins() == (shanten < 0) && hand.wins() == (readings > 0));
    require(!whole_set || concealed.wins() == hand.wins());
  } else if (hand.size() < tables::kMostTiles) {
    const Word useful = hand.useful_tiles();
    require((useful == 0) == (shanten == kNoWinningHand));
    require(hand.waits() == (shanten == 0 ? useful : 0));
    require(!usual || (by_tables.useful_tiles() == useful && by_tables.waits() == hand.waits()));
    require(!whole_set ||
            (concealed.useful_tiles() == useful && concealed.waits() == hand.waits()));
  }
}

// What the reader takes must be made of its few characters, with a tile for each digit.
inline bool read_text(std::string_view text, GivenTiles& tiles) {
  const std::vector<char> exact(text.begin(), text.end());  // So that an overrun is seen.
  if (!CompactReader::read({exact.data(), exact.size()}, tiles)) return false;
  require(text.find_first_not_of("0123456789mpsz []") == text.npos);
  int digits = 0, read = 0;
  for (const char character : text) digits += character >= '0' && character <= '9';
  for (int tile = 0; tile < kTileKinds; ++tile) read += tiles.concealed[tile] + tiles.called[tile];
  require(read == digits && tiles.melds == std::count(text.begin(), text.end(), ']'));
  return true;
}

inline void hands(Bytes in) {
  const int source = in.below(8);
  const Settings chosen = settings(in);
  GivenTiles tiles;
  if (source == 0) {
    for (int tile = 0; tile < kTileKinds; ++tile)
      tiles.concealed[tile] = std::uint8_t(in.below(256));
    for (int tile = 0; tile < kTileKinds; ++tile) tiles.called[tile] = std::uint8_t(in.below(256));
  } else if (source <= 2) {
    if (!read_text(in.rest, tiles)) return;
  } else {
    const int size = in.below(3 * chosen.most_melds + 4);
    for (int i = 0; i < size; ++i) ++tiles.concealed[in.below(kTileKinds)];
    // Only a hand that is too short for the special forms has room for called tiles.
    for (int i = size < 13 ? in.below(12) : 0; i > 0; --i) ++tiles.called[in.below(kTileKinds)];
  }
  check_hand(tiles, chosen);
}

}  // namespace meldpath::fuzz
