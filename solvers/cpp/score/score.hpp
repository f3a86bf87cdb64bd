// The best reading of a win, by exhaustive search: each split of the tiles, with each group that
// the winning tile may have completed. Sets of tiles are bit masks, so a yaku is a test or two.
#pragma once

#include <optional>
#include <tuple>

#include "hand/rules.hpp"
#include "score/splits.hpp"

namespace meldpath::scoring {

// Largest first. The dealer pays and is paid double.
inline Few<int, 3> payments_for(int basic, const Win& win) {
  const bool deals = win.seat == kEast;
  Few<int, 3> payments;
  const auto pay = [&](int times) { payments.push((times * basic + 99) / 100 * 100); };
  if (win.self_drawn) {
    pay(2);
    pay(deals ? 2 : 1);
    pay(deals ? 2 : 1);
  } else {
    pay(deals ? 6 : 4);
  }
  return payments;
}

struct Score {
  Form form;
  Split split;  // Of the concealed tiles, in the standard form.
  Word yaku;
  int dora, red_fives;  // The han that they add.
  int han, fu, points;
  Few<int, 3> payments;

  // A real yakuman beats 13 counted han. Of equal readings, the first is taken.
  auto rank() const {
    return std::tuple(points, (yaku & kEveryYakuman) != 0, han, fu, -int(form), -split.order());
  }
};

class Scorer {
 public:
  // For a win that can occur. Nothing if the hand does not win, or has no yaku.
  static std::optional<Score> best(const Win& win) {
    Scorer scorer(win);
    scorer.try_special_forms();
    Counts left = win.concealed;
    const auto visit = [&](const Split& split) { scorer.try_split(split); };
    for_each_split(left, scorer.held_, Split{}, visit);
    return scorer.best_;
  }

 private:
  static constexpr Word kSuit = 0b111111111;
  static constexpr Word kGreens = Word{0b010101110} << 2 * kRanks | Word{1} << kGreen;

  // The four melds and the pair of one reading, declared melds included.
  struct Groups {
    Word chows = 0, pungs = 0;  // By their lowest tile. A kan is a pung too.
    Word twin_chows = 0;
    int twins = 0;  // Pairs of equal chows.
    int concealed_pungs = 0;
    int fu = 0;

    void add(Meld meld) {
      if (meld.kind == Meld::kChow) {
        twins += has(twin_chows, meld.tile);
        twin_chows ^= bit(meld.tile);
        chows |= bit(meld.tile);
        return;
      }
      pungs |= bit(meld.tile);
      concealed_pungs += !meld.open;
      fu += open_pung_fu(meld.tile) * (meld.open ? 1 : 2) * (meld.kind == Meld::kKan ? 4 : 1);
    }
  };

  explicit Scorer(const Win& win)
      : win_(win),
        every_tile_(win.every_tile()),
        closed_(win.closed()),
        held_(tiles_where(win.concealed.data(), holds_any)),
        kinds_(tiles_where(every_tile_.data(), holds_any)),
        of_any_reading_(yaku_of_situation() | yaku_of_tiles()) {}

  static int open_pung_fu(int tile) { return has(kOrphans, tile) ? 4 : 2; }
  static bool in_three_suits(Word tiles) {
    return tiles & tiles >> kRanks & tiles >> 2 * kRanks & kSuit;
  }
  bool only(Word allowed) const { return (kinds_ & ~allowed) == 0; }

  void try_special_forms() {
    if (win_.declared.size() > 0) return;
    if (kinds_ == kOrphans) consider(Form::thirteen_orphans, {}, bit(kKokushi), 0);
    const auto is_two = [](Word counts) { return counts >> 1 & ~counts; };
    if (count_bits(tiles_where(win_.concealed.data(), is_two)) == 7)
      consider(Form::seven_pairs, {}, bit(kChiitoitsu), 25);
  }

  void try_split(const Split& split) {
    Groups groups;
    for (const Meld meld : win_.declared) groups.add(meld);
    for (const Meld meld : split.melds) groups.add(meld);
    const int pair = split.pair, tile = win_.tile;
    groups.fu += 2 * (has(kDragons, pair) + (pair == win_.seat) + (pair == win_.round));
    const Word yaku = yaku_of_groups(groups, pair);

    const auto try_wait = [&](int concealed_pungs, int group_fu, bool two_sided) {
      const bool pinfu = closed_ && two_sided && group_fu == 0;
      const Word by_wait = when(pinfu, kPinfu) | when(concealed_pungs == 3, kSanankou) |
                           when(concealed_pungs == 4, kSuuankou);
      consider(Form::standard, split, yaku | by_wait, total_fu(group_fu, pinfu));
    };
    if (tile == pair) try_wait(groups.concealed_pungs, groups.fu + 2, false);
    for (const Meld meld : split.melds) {
      if (!meld.holds(tile)) continue;
      if (meld.kind == Meld::kChow) {
        const int rank = meld.tile % kRanks;
        const bool two_sided =
            (tile == meld.tile && rank < 6) || (tile == meld.tile + 2 && rank > 0);
        try_wait(groups.concealed_pungs, groups.fu + (two_sided ? 0 : 2), two_sided);
      } else if (win_.self_drawn) {
        try_wait(groups.concealed_pungs, groups.fu, false);
      } else {  // A pung that another player's tile completes counts as open.
        try_wait(groups.concealed_pungs - 1, groups.fu - open_pung_fu(tile), false);
      }
    }
  }

  // `group_fu` is that of the melds, the pair and the wait.
  int total_fu(int group_fu, bool pinfu) const {
    if (pinfu && win_.self_drawn) return 20;
    const int for_winning = win_.self_drawn ? 2 : closed_ ? 10 : 0;
    return std::max(30, (20 + group_fu + for_winning + 9) / 10 * 10);
  }

  Word yaku_of_situation() const {
    const Word replaced = when(has(win_.events, kDoubleRiichi), kRiichi);
    return (win_.events & ~replaced) | when(win_.self_drawn && closed_, kTsumo);
  }

  Word yaku_of_tiles() const {
    Word yaku = when(only(~kOrphans), kTanyao);
    yaku |= when(only(kOrphans), kHonroutou);
    yaku |= when(only(kOrphans & ~kEveryHonour), kChinroutou);
    yaku |= when(only(kEveryHonour), kTsuuiisou);
    yaku |= when(only(kGreens), kRyuuiisou);
    yaku |= when(win_.kans() == 3, kSankantsu);
    yaku |= when(win_.kans() == 4, kSuukantsu);
    for (const int one : {0, kRanks, 2 * kRanks}) {
      const Word suit = kSuit << one;
      if (!only(suit | kEveryHonour)) continue;
      const bool gates = held_ == suit && win_.concealed[one] >= 3 && win_.concealed[one + 8] >= 3;
      yaku |= bit(only(suit) ? kChinitsu : kHonitsu) | when(gates, kChuuren);
    }
    return yaku;
  }

  Word yaku_of_groups(const Groups& groups, int pair) const {
    const Word chows = groups.chows, pungs = groups.pungs;
    Word yaku = when(chows == 0, kToitoi);
    yaku |= when(closed_ && groups.twins == 1, kIipeikou);
    yaku |= when(closed_ && groups.twins == 2, kRyanpeikou);
    yaku |= when(in_three_suits(chows), kSanshoku);
    yaku |= when(in_three_suits(pungs), kSanshokuDoukou);

    constexpr Word kOnes = 1 | 1 << kRanks | 1 << 2 * kRanks;
    yaku |= when(chows & chows >> 3 & chows >> 6 & kOnes, kIttsu);
    const bool outside_chows = chows != 0 && (chows & ~(kOnes | kOnes << 6)) == 0;
    if (outside_chows && ((pungs | bit(pair)) & ~kOrphans) == 0)
      yaku |= bit(kinds_ & kEveryHonour ? kChanta : kJunchan);

    yaku |= when(has(pungs, kWhite), kHaku);
    yaku |= when(has(pungs, kGreen), kHatsu);
    yaku |= when(has(pungs, kRed), kChun);
    yaku |= when(has(pungs, win_.seat), kJikaze);
    yaku |= when(has(pungs, win_.round), kBakaze);
    const Word with_pair = pungs | bit(pair);
    if ((with_pair & kDragons) == kDragons)
      yaku |= bit(has(kDragons, pair) ? kShousangen : kDaisangen);
    if ((with_pair & kWinds) == kWinds) yaku |= bit(has(kWinds, pair) ? kShousuushii : kDaisuushii);
    return yaku;
  }

  void consider(Form form, const Split& split, Word yaku, int fu) {
    yaku |= of_any_reading_;
    if (!yaku) return;  // Dora alone do not win.
    Score score{form, split, yaku, 0, 0, 0, fu, 0, {}};
    const bool yakuman = yaku & kEveryYakuman;
    if (yakuman) {
      score.yaku &= kEveryYakuman;
    } else {
      for (const int indicator : win_.indicators) score.dora += every_tile_[dora_of(indicator)];
      score.red_fives = count_bits(win_.red_fives);
    }
    score.han = score.dora + score.red_fives;
    for (Word each = score.yaku; each; each &= each - 1)
      score.han += han_of(lowest_bit(each), closed_);
    score.payments = payments_for(basic_points(score.han, fu, yakuman), win_);
    for (const int payment : score.payments) score.points += payment;
    if (!best_ || score.rank() > best_->rank()) best_ = score;
  }

  const Win& win_;
  Counts every_tile_;
  bool closed_;
  Word held_, kinds_;  // Among the concealed tiles, and among all.
  Word of_any_reading_;
  std::optional<Score> best_;
};

}  // namespace meldpath::scoring
