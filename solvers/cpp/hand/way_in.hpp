// The one native way in to the hand questions: from a call's arguments to its result.
//
// It takes a clean hand, and perhaps clean `seen`, `rules` and `backend`. Where it has any doubt it
// gives no result, and the Python function gets the call, and words the error if there is one.
#pragma once

#include <algorithm>
#include <string_view>
#include <utility>

#include "hand/concealed.hpp"
#include "hand/questions.hpp"
#include "hand/values.hpp"

namespace meldpath {

class WayIn {
 public:
  // The arguments are those of a vectorcall. Null means that Python must answer.
  template <Question question>
  static nb::object answer(PyObject* const* arguments, Py_ssize_t positional, PyObject* keywords) {
    WayIn& self = the<WayIn>();
    static constexpr bool kTakesSeen =
        question == Question::useful_tiles || question == Question::discards;
    if (positional > 2) return {};
    Call call{nullptr, nullptr, self.values_.riichi.ptr()};
    if (positional > 0) call.hand = arguments[0];
    if (positional > 1) call.seen = arguments[1];
    if (keywords && !read_keywords(arguments + positional, keywords, call)) return {};
    if (!call.hand || (call.seen && !kTakesSeen)) return {};

    const HandRules* rules = self.encoded(call.rules);
    GivenTiles tiles;
    if (!rules || !self.values_.read(call.hand, tiles)) return {};
    if (rules->usual && tiles.melds == 0) return self.ask<question, UsualHand>(call, tiles, *rules);
    if (rules->whole_set && tiles.melds == 0)
      return self.ask<question, ConcealedHand>(call, tiles, *rules);
    if constexpr (question == Question::shanten) {
      if (rules->usual && rules->count_melded)
        return self.ask<question, OpenHand>(call, tiles, *rules);
    }
    return self.ask<question, AnyHand>(call, tiles, *rules);
  }

 private:
  struct Call {
    PyObject *hand, *seen, *rules;
  };

  template <Question question, class SomeHand>
  MELDPATH_INLINE nb::object ask(const Call& call, const GivenTiles& tiles,
                                 const HandRules& rules) const {
    const SomeHand hand(tiles.concealed.data(), tiles.called.data(), rules);
    if (!hand.legal(sizes_for(question))) return {};
    if (hand.size() + 3 * tiles.melds > rules.most_tiles) return {};

    if constexpr (question == Question::is_win) {
      return nb::bool_(hand.wins());
    } else if constexpr (question == Question::decompositions) {
      return hand.wins() ? nb::object() : nb::tuple();  // Python builds the readings.
    } else if constexpr (question == Question::waits) {
      return values_.tiles(hand.waits());
    } else if constexpr (question == Question::shanten) {
      const int shanten = hand.shanten();
      if (shanten == kNoWinningHand) return {};
      return nb::int_(shanten);
    } else {
      Counts left;
      if (!count_left(tiles, call.seen, rules, left)) return {};
      if constexpr (question == Question::discards) {
        return discards<SomeHand>(tiles, rules, left);
      } else {
        const Word useful = hand.useful_tiles();
        return useful ? values_.useful_tiles(useful, left) : nb::object();
      }
    }
  }

  template <class SomeHand>
  nb::object discards(const GivenTiles& tiles, const HandRules& rules, const Counts& left) const {
    struct Option {
      int shanten, copies, tile;
      Word useful;
      int rank() const { return (shanten * 256 - copies) * 256 + tile; }
    };
    Option options[kTileKinds];
    int count = 0;
    for (int tile = 0; tile < kTileKinds; ++tile) {
      if (tiles.concealed[tile] == 0) continue;
      if (!rules.usual && PyErr_CheckSignals()) throw nb::python_error();  // Some take a while.
      Counts rest = tiles.concealed;
      --rest[tile];
      const SomeHand hand(rest.data(), tiles.called.data(), rules);
      Option& option = options[count++] = {hand.shanten(), 0, tile, hand.useful_tiles()};
      if (option.shanten == kNoWinningHand) return {};
      for (Word useful = option.useful; useful;) option.copies += left[take_lowest(useful)];
    }
    std::sort(options, options + count, [](Option a, Option b) { return a.rank() < b.rank(); });
    const Option* next = options;
    const nb::object each = make_tuple_of(count, [&] {
      const Option& option = *next++;
      return values_.discard(option.tile, option.shanten,
                             values_.useful_tiles(option.useful, left));
    });
    return values_.discards(each);
  }

  // The copies of each tile that are not in the hand, its melds or `seen`.
  bool count_left(const GivenTiles& tiles, PyObject* seen, const HandRules& rules,
                  Counts& left) const {
    for (int tile = 0; tile < kTileKinds; ++tile)
      left[tile] = std::uint8_t(std::max(0, kCopies - tiles.concealed[tile] - tiles.called[tile]));
    if (!seen || seen == Py_None) return true;
    GivenTiles others;
    if (!values_.read(seen, others) || others.melds > 0) return false;
    for (int tile = 0; tile < kTileKinds; ++tile) {
      if (others.concealed[tile] > (has(rules.kinds, tile) ? left[tile] : 0)) return false;
      left[tile] -= others.concealed[tile];
    }
    return true;
  }

  static bool read_keywords(PyObject* const* values, PyObject* keywords, Call& call) {
    for (Py_ssize_t at = 0; at < PyTuple_GET_SIZE(keywords); ++at) {
      const std::string_view name = text_of(PyTuple_GET_ITEM(keywords, at));
      if (name == "rules") {
        call.rules = values[at];
      } else if (name == "hand" && !call.hand) {
        call.hand = values[at];
      } else if (name == "seen" && !call.seen) {
        call.seen = values[at];
      } else if (name == "backend") {
        const std::string_view backend = text_of(values[at]);
        if (backend != "auto" && backend != "native") return false;
      } else {
        return false;
      }
    }
    return true;
  }

  // The native backend leaves its encoding on each Rules that it has accepted, so rules that it
  // would refuse have none. The last is kept at hand, since a loop asks under the same rules.
  const HandRules* encoded(PyObject* rules) {
    if (rules == last_rules_.ptr()) return last_encoded_;
    if (!PyObject_TypeCheck(rules, Py_TYPE(values_.riichi.ptr()))) return nullptr;
    const nb::object encoding = nb::getattr(rules, "_encoded", nb::none());
    if (!nb::isinstance<HandRules>(encoding)) return nullptr;
    const nb::object earlier = std::exchange(last_rules_, nb::borrow(rules));
    last_encoded_ = nb::inst_ptr<HandRules>(encoding);
    return last_encoded_;
  }

  const HandValues values_;
  nb::object last_rules_;
  const HandRules* last_encoded_ = nullptr;
};

}  // namespace meldpath
