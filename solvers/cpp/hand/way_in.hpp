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
  // `decompositions` builds the readings in Python, from a Hand or the bytes of its counts.
  WayIn(HandValues values, nb::object default_rules, nb::callable decompositions)
      : values_(std::move(values)),
        default_rules_(std::move(default_rules)),
        decompositions_(std::move(decompositions)) {}

  // The arguments are those of a vectorcall. Null means that Python must answer.
  template <Question question>
  nb::object answer(PyObject* const* arguments, Py_ssize_t positional, PyObject* keywords) {
    static constexpr bool kTakesSeen =
        question == Question::useful_tiles || question == Question::discards;
    if (positional > 2) return {};
    Call call{nullptr, nullptr, default_rules_.ptr()};
    if (positional > 0) call.hand = arguments[0];
    if (positional > 1) call.seen = arguments[1];
    if (keywords && !read_keywords(arguments + positional, keywords, call)) return {};
    if (!call.hand || (call.seen && !kTakesSeen)) return {};

    const HandRules* rules = encoded(call.rules);
    GivenTiles tiles;
    if (!rules || !values_.read(call.hand, tiles)) return {};
    if (rules->usual && tiles.melds == 0) return ask<question, UsualHand>(call, tiles, *rules);
    if (rules->whole_set && tiles.melds == 0)
      return ask<question, ConcealedHand>(call, tiles, *rules);
    if constexpr (question == Question::shanten) {
      if (rules->usual && rules->count_melded) return ask<question, OpenHand>(call, tiles, *rules);
    }
    return ask<question, AnyHand>(call, tiles, *rules);
  }

 private:
  struct Call {
    PyObject *hand, *seen, *rules;
  };

  // Counts of at most four, with a mask for each of their bits, to add up any of them at once.
  struct Tally {
    Word with_bit[3];
    explicit Tally(const Counts& counts) {
      for (const int at : {0, 1, 2})
        with_bit[at] = tiles_where(counts.data(), [at](Word eight) { return eight >> at; });
    }
    int of(Word tiles) const {
      int sum = 0;
      for (const int at : {0, 1, 2}) sum += count_bits(tiles & with_bit[at]) << at;
      return sum;
    }
  };

  template <Question question, class SomeHand>
  nb::object ask(const Call& call, const GivenTiles& tiles, const HandRules& rules) const {
    const SomeHand hand(tiles.concealed.data(), tiles.called.data(), rules);
    if (!hand.legal(sizes_for(question))) return {};
    if (hand.size() + 3 * tiles.melds > rules.most_tiles()) return {};

    if constexpr (question == Question::is_win) {
      return nb::bool_(hand.wins());
    } else if constexpr (question == Question::decompositions) {
      if (!hand.wins()) return nb::tuple();
      if (values_.is_hand(call.hand))
        return decompositions_(nb::handle(call.hand), nb::handle(call.rules));
      if (tiles.melds > 0 || tiles.red_fives > 0) return {};  // The counts would lose them.
      return decompositions_(nb::bytes(tiles.concealed.data(), kTileKinds), nb::handle(call.rules));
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
    };
    Option options[kTileKinds];
    int count = 0;
    const Tally tally(left);
    for (int tile = 0; tile < kTileKinds; ++tile) {
      options[count].tile = tile;  // With no branch: the next overwrites one that is not held.
      count += tiles.concealed[tile] > 0;
    }
    for (Option* option = options; option < options + count; ++option) {
      if (!rules.usual && PyErr_CheckSignals()) throw nb::python_error();  // Some take a while.
      Counts rest = tiles.concealed;
      --rest[option->tile];
      const SomeHand hand(rest.data(), tiles.called.data(), rules);
      option->shanten = hand.shanten();
      if (option->shanten == kNoWinningHand) return {};
      option->useful = hand.useful_tiles();
      option->copies = tally.of(option->useful);
    }
    // Each option's place is the number that come before it, which needs no branch either.
    const auto key = [](const Option& a) { return (a.shanten * 256 - a.copies) * 256 + a.tile; };
    const nb::object each = made(PyTuple_New(count));
    for (int at = 0; at < count; ++at) {
      const Option& option = options[at];
      int place = 0;
      for (int other = 0; other < count; ++other) place += key(options[other]) < key(option);
      nb::object discard = values_.discard(option.tile, option.shanten, option.useful, left);
      PyTuple_SET_ITEM(each.ptr(), place, discard.release().ptr());
    }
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
    if (!PyObject_TypeCheck(rules, Py_TYPE(default_rules_.ptr()))) return nullptr;
    const nb::object encoding = nb::getattr(rules, "_encoded", nb::none());
    if (!nb::isinstance<HandRules>(encoding)) return nullptr;
    const nb::object earlier = std::exchange(last_rules_, nb::borrow(rules));
    last_encoded_ = nb::inst_ptr<HandRules>(encoding);
    return last_encoded_;
  }

  HandValues values_;
  nb::object default_rules_;
  nb::callable decompositions_;
  nb::object last_rules_;
  const HandRules* last_encoded_ = nullptr;
};

}  // namespace meldpath
