// The scorer's splits must be those of the hand search, and its scores must obey the rules' laws.
#pragma once

#include "bytes.hpp"
#include "hands.hpp"
#include "score/score.hpp"

namespace meldpath::fuzz {

// Mostly a winning shape, which few random tiles would be.
inline scoring::Win any_win(Bytes& in) {
  using scoring::Meld;
  scoring::Win win;
  win.concealed[in.below(kTileKinds)] += 2;
  for (int i = 0; i < scoring::kMelds; ++i) {
    Meld meld{Meld::Kind(in.below(3)), std::uint8_t(in.below(kTileKinds)), in.below(2) == 1};
    if (meld.kind == Meld::kChow && !starts_chow(meld.tile)) meld.kind = Meld::kPung;
    if (meld.open || meld.kind == Meld::kKan) {
      win.declared.push(meld);
    } else {
      for (const int step : {0, 1, 2})
        ++win.concealed[meld.tile + (meld.kind == Meld::kChow ? step : 0)];
    }
  }
  win.tile = in.below(kTileKinds);
  while (win.concealed[win.tile] == 0) win.tile = (win.tile + 1) % kTileKinds;
  for (int i = in.below(8) / 7 * in.below(16); i > 0; --i)
    win.concealed[in.below(kTileKinds)] += std::uint8_t(in.below(256));
  for (int i = in.below(2) * in.below(11); i > 0; --i)
    win.indicators.push(std::uint8_t(in.below(kTileKinds)));
  win.self_drawn = in.below(4) == 1;
  for (const auto yaku : {scoring::kRiichi, scoring::kDoubleRiichi, scoring::kIppatsu})
    win.events |= when(in.below(4) == 1, yaku);
  win.events |= bit(in.below(scoring::kYakuCount)) & scoring::kExtras;
  win.seat = scoring::kEast + in.below(4);
  win.round = scoring::kEast + in.below(4);
  return win;
}

inline void scores(Bytes in) {
  using namespace scoring;
  Win win = any_win(in);
  if (!win.can_occur()) return;

  static const HandRules rules =
      rules_of({{true, false, true}, kMelds, kEveryTile, 0, true, false});
  const AnyHand hand(win.concealed.data(), nullptr, rules);
  std::size_t splits = 0;
  const auto count = [&](const Split&) { ++splits; };
  Counts left = win.concealed;
  for_each_split(left, kEveryTile, Split{}, count);
  require(left == win.concealed && splits == hand.readings(50)[0].size());

  const auto score = Scorer::best(win);
  const bool sure_of_a_yaku = win.events != 0;
  require(score ? hand.wins() : !(hand.wins() && sure_of_a_yaku));
  if (!score) return;
  require(score->points >= 1000 && score->points % 100 == 0);
  require(score->fu % 10 == 0 || score->form == Form::seven_pairs);
  for (Word yaku = score->yaku; yaku; yaku &= yaku - 1)
    require(han_of(lowest_bit(yaku), win.closed()) > 0);

  win.indicators = {};  // Dora never make a win, and never lessen one.
  const auto plain = Scorer::best(win);
  require(plain && plain->points <= score->points);
}

}  // namespace meldpath::fuzz
