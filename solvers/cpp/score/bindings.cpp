// Scoring, for Python.
#include <string_view>
#include <utility>

#include "common/fronted_function.hpp"
#include "score/values.hpp"

namespace meldpath::scoring {
namespace {

class Scoring {
 public:
  Scoring(WinReader reader, ScoreMaker maker, nb::object riichi_rules)
      : reader_(std::move(reader)),
        maker_(std::move(maker)),
        riichi_rules_(std::move(riichi_rules)) {}

  // For what Python has read and checked.
  nb::object score(nb::handle hand, nb::handle tile, nb::kwargs situation) const {
    Win win;
    require(reader_.read_hand(hand, win) && reader_.read_tile(tile.ptr(), win.tile));
    for (const auto& [name, value] : situation)
      require(read(text_of(name.ptr()), value.ptr(), win));
    require(win.can_occur());
    return answer(hand, win);
  }

  // The way in, from the arguments of a vectorcall. It takes a hand and a clean situation that can
  // occur. Else it gives null, and Python answers or words the error.
  nb::object way_in(PyObject* const* arguments, Py_ssize_t positional, PyObject* keywords) {
    Win win;
    if (positional != 2 || !reader_.read_tile(arguments[1], win.tile)) return {};
    for (Py_ssize_t at = 0; keywords && at < PyTuple_GET_SIZE(keywords); ++at)
      if (!read(text_of(PyTuple_GET_ITEM(keywords, at)), arguments[2 + at], win)) return {};
    const nb::object hand = reader_.as_hand(arguments[0]);
    if (!hand.is_valid() || !reader_.read_hand(hand, win) || !win.can_occur()) return {};
    return answer(hand, win);
  }

 private:
  bool read(std::string_view keyword, PyObject* value, Win& win) const {
    if (keyword == "self_drawn") return reader_.read_flag(value, win.self_drawn);
    if (keyword == "riichi") return reader_.read_flag(value, win.riichi);
    if (keyword == "seat") return reader_.read_tile(value, win.seat);
    if (keyword == "round") return reader_.read_tile(value, win.round);
    if (keyword == "indicators") return reader_.read_indicators(value, win);
    if (keyword == "extra") return reader_.read_extra(value, win);
    if (keyword == "rules") return riichi_rules_.is(value);
    return keyword == "backend" && (text_of(value) == "auto" || text_of(value) == "native");
  }

  nb::object answer(nb::handle hand, const Win& win) const {
    const std::optional<Score> best = Scorer::best(win);
    return best ? maker_.make(*best, win, hand, reader_.melds_of(hand)) : nb::none();
  }

  WinReader reader_;
  ScoreMaker maker_;
  nb::object riichi_rules_;
};

nb::object in_front_of(nb::handle scoring, nb::callable function) {
  scoring.inc_ref();  // The result is never released, so neither may this be.
  return FrontedFunction<Scoring>::make<&Scoring::way_in>(nb::inst_ptr<Scoring>(scoring), function);
}

const Bindings bindings([](nb::module_& m) {
  using Type = nb::type_object;
  nb::class_<WinReader>(m, "WinReader").def(nb::init<Type, Type, Type>());
  nb::class_<ScoreMaker>(m, "ScoreMaker").def(nb::init<nb::tuple, Type, Type, Type>());
  nb::class_<Scoring>(m, "Scoring")
      .def(nb::init<WinReader, ScoreMaker, nb::object>())
      .def("score", &Scoring::score)
      .def("in_front_of", in_front_of);
});

}  // namespace
}  // namespace meldpath::scoring
