// Python's values, both ways: reads the arguments of `score` into a Win, and makes the Score.
//
// Each reader takes only clean input of exact types, and says whether it did.
#pragma once

#include <string_view>
#include <utility>

#include "common/objects.hpp"
#include "hand/values.hpp"
#include "score/score.hpp"

namespace meldpath::scoring {

class WinReader {
 public:
  // Each argument is the class of that name in meldpath.core.
  WinReader(nb::type_object tile, nb::type_object group, nb::type_object hand)
      : tile_(tile),
        hand_(hand),
        index_(tile, "index"),
        kind_(group, "kind"),
        lowest_(group, "tile"),
        concealed_(group, "concealed"),
        packed_(hand, "_packed"),
        melds_(hand, "melds"),
        reds_(hand, "reds") {}

  // A Hand, or text, which Hand itself reads, red fives and all. Else null.
  nb::object as_hand(PyObject* value) const {
    if (Py_IS_TYPE(value, as_type(hand_))) return nb::borrow(value);
    if (!PyUnicode_CheckExact(value)) return {};
    try {
      return hand_(nb::handle(value));
    } catch (nb::python_error& error) {
      if (!error.matches(PyExc_ValueError)) throw;
      return {};
    }
  }

  nb::tuple melds_of(nb::handle hand) const { return nb::cast<nb::tuple>(melds_.get(hand)); }

  // A Hand, or one of a subclass.
  bool read_hand(nb::handle hand, Win& win) const {
    GivenTiles tiles;
    if (!read_packed(packed_.get(hand).ptr(), tiles)) return false;
    win.concealed = tiles.concealed;
    const auto add_red = [&](PyObject* value) {
      int five;
      if (!read_tile(value, five) || has(win.red_fives, five)) return false;
      win.red_fives |= bit(five);
      return true;
    };
    const auto add_meld = [&](PyObject* group) { return read_meld(group, win); };
    return each(reds_.get(hand).ptr(), add_red) && each(melds_.get(hand).ptr(), add_meld);
  }

  // A Tile, or text such as "5p". Not "0p", which the hand must be checked for.
  bool read_tile(PyObject* value, int& tile) const {
    if (Py_IS_TYPE(value, as_type(tile_))) {
      tile = int(number_of(index_.get(value).ptr()));
      return 0 <= tile && tile < kTileKinds;
    }
    const std::string_view text = text_of(value);
    if (text.size() != 2) return false;
    const int suit = CompactReader::suit_of(text[1]), rank = text[0] - '1';
    tile = kRanks * suit + rank;
    return suit >= 0 && 0 <= rank && rank < ranks_of(suit);
  }

  static bool read_flag(PyObject* value, bool& flag) {
    flag = value == Py_True;
    return flag || value == Py_False;
  }

  // Compact text, or a list or tuple of tiles.
  bool read_indicators(PyObject* value, Win& win) const {
    const auto add = [&](int tile) {
      if (win.indicators.full()) return false;
      win.indicators.push(std::uint8_t(tile));
      return true;
    };
    const std::string_view text = text_of(value);
    if (!text.data()) {
      int tile;
      return each(value, [&](PyObject* item) { return read_tile(item, tile) && add(tile); });
    }
    GivenTiles tiles;
    if (!CompactReader::read(text, tiles) || tiles.melds > 0 || tiles.red_fives > 0) return false;
    for (int tile = 0; tile < kTileKinds; ++tile)
      for (int copy = 0; copy < tiles.concealed[tile]; ++copy)
        if (!add(tile)) return false;
    return true;
  }

  // A list or tuple of names.
  static bool read_extra(PyObject* value, Win& win) {
    return each(value, [&](PyObject* item) { return read_event(text_of(item), win); });
  }

 private:
  template <class Take>
  static bool each(PyObject* items, Take take) {
    if (!is_list_or_tuple(items)) return false;
    PyObject** const first = PySequence_Fast_ITEMS(items);
    return std::all_of(first, first + PySequence_Fast_GET_SIZE(items), take);
  }

  bool read_meld(PyObject* group, Win& win) const {
    int tile;
    if (win.declared.full() || !read_tile(lowest_.get(group).ptr(), tile)) return false;
    const nb::object kind = kind_.get(group);
    const std::string_view name = text_of(kind.ptr());
    Meld meld{Meld::kPung, std::uint8_t(tile), !concealed_.get(group).is(Py_True)};
    if (name == "kan") {
      meld.kind = Meld::kKan;
    } else if (name == "chow" && starts_chow(tile)) {
      meld.kind = Meld::kChow;
    } else if (name != "pung") {
      return false;
    }
    win.declared.push(meld);
    return true;
  }

  static bool read_event(std::string_view name, Win& win) {
    static constexpr std::pair<std::string_view, Source> kSources[] = {
        {"rinshan", Source::rinshan}, {"chankan", Source::chankan}, {"haitei", Source::haitei},
        {"houtei", Source::houtei},   {"tenhou", Source::tenhou},   {"chiihou", Source::chiihou}};
    for (const auto& [source_name, source] : kSources)
      if (name == source_name) return std::exchange(win.source, source) == Source::usual;
    win.double_riichi |= name == "double_riichi";
    win.ippatsu |= name == "ippatsu";
    return name == "double_riichi" || name == "ippatsu";
  }

  nb::object tile_, hand_;
  Slot index_, kind_, lowest_, concealed_, packed_, melds_, reds_;
};

class ScoreMaker {
 public:
  // Each argument is the tuple, or the class, of that name in meldpath.core.
  ScoreMaker(nb::tuple tiles, nb::type_object group, nb::type_object decomposition,
             nb::type_object score)
      : decomposition_(decomposition),
        score_(score),
        form_(decomposition, "form"),
        groups_(decomposition, "groups"),
        jokers_(decomposition, "jokers"),
        points_(score, "points"),
        payments_(score, "payments"),
        han_(score, "han"),
        fu_(score, "fu"),
        yaku_(score, "yaku"),
        reading_(score, "reading"),
        hand_(score, "hand"),
        tile_(score, "tile") {
    for (int tile = 0; tile < kTileKinds; ++tile) {
      tiles_[tile] = tiles[tile];
      singles_[tile] = group("single", tiles_[tile]);
      pairs_[tile] = group("pair", tiles_[tile]);
      melds_[Meld::kPung][tile] = group("pung", tiles_[tile]);
      if (starts_chow(tile)) melds_[Meld::kChow][tile] = group("chow", tiles_[tile]);
    }
    for (int yaku = 0; yaku < kYakuCount; ++yaku) names_[yaku] = interned(kYaku[yaku].name);
  }

  // `melds` are the hand's own.
  nb::object make(const Score& score, const Win& win, nb::handle hand,
                  const nb::tuple& melds) const {
    const nb::object payments = made(PyTuple_New(score.payments.size()));
    int payer = 0;
    for (const int payment : score.payments)
      PyTuple_SET_ITEM(payments.ptr(), payer++, nb::int_(payment).release().ptr());
    nb::object result = blank(score_);
    points_.set(result, nb::int_(score.points));
    payments_.set(result, payments);
    han_.set(result, nb::int_(score.han));
    fu_.set(result, nb::int_(score.fu));
    yaku_.set(result, yaku_of(score, win.closed()));
    reading_.set(result, reading_of(score, win, melds));
    hand_.set(result, hand);
    tile_.set(result, tiles_[win.tile]);
    return result;
  }

 private:
  static nb::object interned(const char* text) { return made(PyUnicode_InternFromString(text)); }

  nb::dict yaku_of(const Score& score, bool closed) const {
    nb::dict han;
    for (Word each = score.yaku; each; each &= each - 1)
      han[names_[lowest_bit(each)]] = nb::int_(han_of(lowest_bit(each), closed));
    if (score.dora > 0) han[dora_] = nb::int_(score.dora);
    if (score.red_fives > 0) han[aka_dora_] = nb::int_(score.red_fives);
    return han;
  }

  // In the order of a Decomposition: concealed melds or single tiles, pairs, and declared melds.
  nb::object reading_of(const Score& score, const Win& win, const nb::tuple& melds) const {
    Few<nb::handle, 13> groups;
    if (score.form == Form::standard) {
      for (const Meld meld : score.split.melds) groups.push(melds_[meld.kind][meld.tile]);
      groups.push(pairs_[score.split.pair]);
      for (const nb::handle meld : melds) groups.push(meld);
    } else {
      for (int tile = 0; tile < kTileKinds; ++tile)
        if (win.concealed[tile] == 1) groups.push(singles_[tile]);
      for (int tile = 0; tile < kTileKinds; ++tile)
        if (win.concealed[tile] == 2) groups.push(pairs_[tile]);
    }
    const nb::object each = made(PyTuple_New(groups.size()));
    int at = 0;
    for (const nb::handle group : groups) PyTuple_SET_ITEM(each.ptr(), at++, group.inc_ref().ptr());
    nb::object reading = blank(decomposition_);
    form_.set(reading, forms_[int(score.form)]);
    groups_.set(reading, each);
    jokers_.set(reading, no_jokers_);
    return reading;
  }

  nb::object decomposition_, score_;
  Slot form_, groups_, jokers_, points_, payments_, han_, fu_, yaku_, reading_, hand_, tile_;
  nb::object tiles_[kTileKinds], singles_[kTileKinds], pairs_[kTileKinds], melds_[2][kTileKinds];
  nb::object names_[kYakuCount], dora_ = interned("dora"), aka_dora_ = interned("aka_dora");
  nb::object forms_[3] = {interned("standard"), interned("seven_pairs"),
                          interned("thirteen_orphans")};
  nb::tuple no_jokers_;
};

}  // namespace meldpath::scoring
