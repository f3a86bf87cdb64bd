// The yaku, each with its han, and the points that han and fu come to. The rules are Tenhou's.
#pragma once

#include <algorithm>
#include <iterator>

#include "hand/tiles.hpp"

namespace meldpath::scoring {

constexpr int kEast = 27, kWhite = 31, kGreen = 32, kRed = 33;
constexpr Word kWinds = Word{0b1111} << kEast, kDragons = Word{0b111} << kWhite;

// In the order in which a score lists them, which is that of kYaku.
enum Yaku {
  kTsumo,
  kRiichi,
  kDoubleRiichi,
  kIppatsu,
  kChankan,
  kRinshan,
  kHaitei,
  kHoutei,
  kPinfu,
  kTanyao,
  kIipeikou,
  kHaku,
  kHatsu,
  kChun,
  kJikaze,
  kBakaze,
  kSanshoku,
  kIttsu,
  kChanta,
  kHonroutou,
  kToitoi,
  kSanankou,
  kSankantsu,
  kSanshokuDoukou,
  kChiitoitsu,
  kShousangen,
  kHonitsu,
  kJunchan,
  kRyanpeikou,
  kChinitsu,
  kKokushi,
  kChuuren,
  kSuuankou,
  kDaisangen,
  kShousuushii,
  kDaisuushii,
  kRyuuiisou,
  kSuukantsu,
  kTsuuiisou,
  kChinroutou,
  kTenhou,
  kChiihou,
  kYakuCount
};

constexpr int kYakumanHan = 13;

struct Worth {
  const char* name;
  int closed, open;  // In han. An open hand cannot have one that is worth 0.
};

constexpr Worth kYaku[] = {
    {"tsumo", 1, 0},        {"riichi", 1, 0},        {"double_riichi", 2, 0},
    {"ippatsu", 1, 0},      {"chankan", 1, 1},       {"rinshan", 1, 1},
    {"haitei", 1, 1},       {"houtei", 1, 1},        {"pinfu", 1, 0},
    {"tanyao", 1, 1},       {"iipeikou", 1, 0},      {"haku", 1, 1},
    {"hatsu", 1, 1},        {"chun", 1, 1},          {"jikaze", 1, 1},
    {"bakaze", 1, 1},       {"sanshoku", 2, 1},      {"ittsu", 2, 1},
    {"chanta", 2, 1},       {"honroutou", 2, 2},     {"toitoi", 2, 2},
    {"sanankou", 2, 2},     {"sankantsu", 2, 2},     {"sanshoku_doukou", 2, 2},
    {"chiitoitsu", 2, 0},   {"shousangen", 2, 2},    {"honitsu", 3, 2},
    {"junchan", 3, 2},      {"ryanpeikou", 3, 0},    {"chinitsu", 6, 5},
    {"kokushi", 13, 0},     {"chuuren", 13, 0},      {"suuankou", 13, 0},
    {"daisangen", 13, 13},  {"shousuushii", 13, 13}, {"daisuushii", 13, 13},
    {"ryuuiisou", 13, 13},  {"suukantsu", 13, 13},   {"tsuuiisou", 13, 13},
    {"chinroutou", 13, 13}, {"tenhou", 13, 0},       {"chiihou", 13, 0}};
static_assert(std::size(kYaku) == kYakuCount);

// A set of yaku is a Word.
constexpr Word when(bool holds, Yaku yaku) { return Word{holds} << yaku; }
constexpr Word kEveryYakuman = ~Word{0} << kKokushi;

constexpr int han_of(int yaku, bool closed) {
  return closed ? kYaku[yaku].closed : kYaku[yaku].open;
}

// The tile that an indicator makes a dora: the next of its suit, of the winds or of the dragons.
inline int dora_of(int indicator) {
  if (indicator >= kWhite) return kWhite + (indicator - kWhite + 1) % 3;
  if (indicator >= kEast) return kEast + (indicator - kEast + 1) % 4;
  return indicator - indicator % kRanks + (indicator + 1) % kRanks;
}

// What each payment is a multiple of.
inline int basic_points(int han, int fu, bool yakuman) {
  if (yakuman) return 8000 * (han / kYakumanHan);
  if (han >= kYakumanHan) return 8000;
  if (han >= 11) return 6000;              // Sanbaiman.
  if (han >= 8) return 4000;               // Baiman.
  if (han >= 6) return 3000;               // Haneman.
  return std::min(2000, fu << (han + 2));  // Up to mangan.
}

}  // namespace meldpath::scoring
