// The native way in to `score`: from a call's arguments to a Win, and from its score to a Score.
//
// It takes a hand and a clean situation that can occur. Else it gives no result, and the Python
// function gets the call, and words the error if there is one.
#pragma once

#include <algorithm>
#include <string_view>

#include "hand/values.hpp"
#include "score/score.hpp"

namespace meldpath::scoring {

// Each reader takes only clean input of exact types, and says whether it did.
class WinReader {
 public:
  // A Hand; or text, which Hand itself reads, red fives and all. Else null.
  nb::object as_hand(PyObject* value) const {
    if (values_.hand.is_base_of(value)) return nb::borrow(value);
    if (!PyUnicode_CheckExact(value)) return {};
    try {
      return values_.hand.type(nb::handle(value));
    } catch (nb::python_error& error) {
      if (!error.matches(PyExc_ValueError)) throw;
      return {};
    }
  }

  bool read_hand(nb::handle hand, Win& win) const {
    GivenTiles tiles;
    if (!read_packed(values_.packed.of(hand).ptr(), tiles)) return false;
    win.concealed = tiles.concealed;
    const auto add_red = [&](PyObject* value) {
      int five;
      if (!read_tile(value, five) || has(win.red_fives, five)) return false;
      win.red_fives |= bit(five);
      return true;
    };
    const auto add_meld = [&](PyObject* group) { return read_meld(group, win); };
    return each(reds_.of(hand).ptr(), add_red) && each(values_.melds.of(hand).ptr(), add_meld);
  }

  // A Tile, or text such as "5p". Not "0p", which the hand must be checked for.
  bool read_tile(PyObject* value, int& tile) const {
    const std::string_view text = text_of(value);
    tile = text.size() == 2 ? CompactReader::tile_of(text[0], text[1]) : values_.index_of(value);
    return tile >= 0;
  }

  bool read_keyword(std::string_view name, PyObject* value, Win& win) const {
    if (name == "self_drawn") {
      win.self_drawn = value == Py_True;
      return PyBool_Check(value);
    }
    if (name == "riichi") {
      win.events |= when(value == Py_True, kRiichi);
      return PyBool_Check(value);
    }
    if (name == "seat") return read_tile(value, win.seat);
    if (name == "round") return read_tile(value, win.round);
    if (name == "indicators") return read_indicators(value, win);
    if (name == "extra") return each(value, [&](PyObject* item) { return read_event(item, win); });
    if (name == "rules") return values_.riichi.is(value);
    return name == "backend" && (text_of(value) == "auto" || text_of(value) == "native");
  }

 private:
  template <class Take>
  static bool each(PyObject* items, Take take) {
    if (!is_list_or_tuple(items)) return false;
    PyObject** const first = PySequence_Fast_ITEMS(items);
    return std::all_of(first, first + PySequence_Fast_GET_SIZE(items), take);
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

  bool read_meld(PyObject* group, Win& win) const {
    int tile;
    if (win.declared.full() || !read_tile(lowest_.of(group).ptr(), tile)) return false;
    const nb::object name = kind_.of(group);
    const std::string_view kind = text_of(name.ptr());
    const bool is_chow = kind == "chow" && starts_chow(tile), is_kan = kind == "kan";
    const Meld::Kind which = is_chow ? Meld::kChow : is_kan ? Meld::kKan : Meld::kPung;
    win.declared.push({which, std::uint8_t(tile), !concealed_.of(group).is(Py_True)});
    return is_chow || is_kan || kind == "pung";
  }

  static bool read_event(PyObject* name, Win& win) {
    for (Word extras = kExtras; extras;) {
      const int yaku = take_lowest(extras);
      if (text_of(name) != kYaku[yaku].name) continue;
      win.events |= bit(yaku);
      return true;
    }
    return false;
  }

  const HandValues& values_ = the<HandValues>();
  const Class group_{"meldpath.core.tiles", "Group"};
  const Slot kind_ = group_.slot("kind"), lowest_ = group_.slot("tile");
  const Slot concealed_ = group_.slot("concealed"), reds_ = values_.hand.slot("reds");
};

class ScoreMaker {
 public:
  ScoreMaker() {
    const nb::object group = Class("meldpath.core.tiles", "Group").type;
    for (int tile = 0; tile < kTileKinds; ++tile) {
      singles_[tile] = group("single", values_.tile[tile]);
      pairs_[tile] = group("pair", values_.tile[tile]);
      melds_[Meld::kPung][tile] = group("pung", values_.tile[tile]);
      if (starts_chow(tile)) melds_[Meld::kChow][tile] = group("chow", values_.tile[tile]);
    }
    for (int yaku = 0; yaku < kYakuCount; ++yaku) names_[yaku] = nb::str(kYaku[yaku].name);
  }

  nb::object make(const Score& score, const Win& win, nb::handle hand) const {
    const int* payment = score.payments.begin();
    const auto payments =
        make_tuple_of(score.payments.size(), [&] { return nb::int_(*payment++); });
    return score_.make(nb::int_(score.points), payments, nb::int_(score.han), nb::int_(score.fu),
                       yaku_of(score, win.closed()), reading_of(score, win, hand), hand,
                       values_.tile[win.tile]);
  }

 private:
  nb::dict yaku_of(const Score& score, bool closed) const {
    nb::dict han;
    for (Word each = score.yaku; each; each &= each - 1)
      han[names_[lowest_bit(each)]] = nb::int_(han_of(lowest_bit(each), closed));
    if (score.dora > 0) han[dora_] = nb::int_(score.dora);
    if (score.red_fives > 0) han[aka_dora_] = nb::int_(score.red_fives);
    return han;
  }

  // In the order of a Decomposition: concealed melds or single tiles, pairs, and declared melds.
  nb::object reading_of(const Score& score, const Win& win, nb::handle hand) const {
    Few<nb::handle, 13> groups;
    if (score.form == Form::standard) {
      for (const Meld meld : score.split.melds) groups.push(melds_[meld.kind][meld.tile]);
      groups.push(pairs_[score.split.pair]);
      for (const nb::handle meld : nb::cast<nb::tuple>(values_.melds.of(hand))) groups.push(meld);
    } else {
      for (int tile = 0; tile < kTileKinds; ++tile)
        if (win.concealed[tile] == 1) groups.push(singles_[tile]);
      for (int tile = 0; tile < kTileKinds; ++tile)
        if (win.concealed[tile] == 2) groups.push(pairs_[tile]);
    }
    const nb::handle* group = groups.begin();
    const nb::object each = make_tuple_of(groups.size(), [&] { return nb::borrow(*group++); });
    return decomposition_.make(forms_[int(score.form)], each, no_jokers_);
  }

  const HandValues& values_ = the<HandValues>();
  const Class score_{"meldpath.core.score_results", "Score"};
  const Class decomposition_{"meldpath.core.hand_results", "Decomposition"};
  nb::object singles_[kTileKinds], pairs_[kTileKinds], melds_[2][kTileKinds], names_[kYakuCount];
  const nb::str dora_{"dora"}, aka_dora_{"aka_dora"};
  const nb::str forms_[3]{nb::str("standard"), nb::str("seven_pairs"), nb::str("thirteen_orphans")};
  const nb::tuple no_jokers_;
};

// The arguments are those of a vectorcall. Null means that Python must answer.
inline nb::object way_in(PyObject* const* arguments, Py_ssize_t positional, PyObject* keywords) {
  const WinReader& reader = the<WinReader>();
  Win win;
  if (positional != 2 || !reader.read_tile(arguments[1], win.tile)) return {};
  for (Py_ssize_t at = 0; keywords && at < PyTuple_GET_SIZE(keywords); ++at) {
    const std::string_view name = text_of(PyTuple_GET_ITEM(keywords, at));
    if (!reader.read_keyword(name, arguments[2 + at], win)) return {};
  }
  const nb::object hand = reader.as_hand(arguments[0]);
  if (!hand.is_valid() || !reader.read_hand(hand, win) || !win.can_occur()) return {};
  const std::optional<Score> best = Scorer::best(win);
  return best ? the<ScoreMaker>().make(*best, win, hand) : nb::none();
}

}  // namespace meldpath::scoring
