// The hand questions, for Python.
#include <functional>

#include "common/fronted_function.hpp"
#include "common/parallel.hpp"
#include "common/python.hpp"
#include "hand/concealed.hpp"
#include "hand/questions.hpp"
#include "hand/way_in.hpp"

namespace meldpath {
namespace {

using namespace nb::literals;

void make_blueprint(Blueprint* plan, int groups, int set_size, Word sets, Word chows, Word pairs,
                    bool distinct, bool tabled, const std::vector<int>& fixed) {
  require(set_size >= 1 && groups >= 0 && groups <= kLargestHand / 3);
  require(set_size <= 3 && fixed.size() <= kLargestHand);
  new (plan) Blueprint{groups, set_size, sets, chows, pairs, distinct, tabled, {}};
  for (const int tile : fixed) ++plan->fixed.at(tile);
}

void make_rules(HandRules* rules, std::vector<std::vector<Blueprint>> blueprints, bool seven_pairs,
                bool quad_is_two_pairs, bool thirteen_orphans, Word kinds, Word wild,
                bool count_melded, bool fifth_copy, bool knitted) {
  const TabledForms forms{seven_pairs, quad_is_two_pairs, thirteen_orphans};
  new (rules)
      HandRules(std::move(blueprints), forms, kinds, wild, count_melded, fifth_copy, knitted);
}

AnyHand unpack(const nb::bytes& packed, const HandRules& rules, HandSize sizes) {
  GivenTiles tiles;
  require(read_packed(packed.ptr(), tiles));
  const AnyHand hand(tiles.concealed.data(), tiles.called.data(), rules);
  require(hand.legal(sizes));
  return hand;
}

void bind_single_hands(nb::module_& m) {
  m.def("is_win", [](const nb::bytes& packed, const HandRules& rules) {
    return unpack(packed, rules, kFull).wins();
  });
  m.def("waits", [](const nb::bytes& packed, const HandRules& rules) {
    return unpack(packed, rules, kWaiting).waits();
  });
  m.def("shanten", [](const nb::bytes& packed, const HandRules& rules) -> std::optional<int> {
    const int shanten = unpack(packed, rules, kAnySize).shanten();
    if (shanten == kNoWinningHand) return std::nullopt;
    return shanten;
  });
  m.def("useful_tiles", [](const nb::bytes& packed, const HandRules& rules) {
    return unpack(packed, rules, kWaiting).useful_tiles();
  });
  m.def("readings", [](const nb::bytes& packed, const HandRules& rules, std::size_t most) {
    nb::list found;
    const auto by_blueprint = unpack(packed, rules, kFull).readings(most);
    for (std::size_t plan = 0; plan < by_blueprint.size(); ++plan)
      for (const Reading& reading : by_blueprint[plan])
        found.append(nb::make_tuple(plan, reading.sets, reading.chows, reading.pairs));
    return found;
  });
}

// Writes one answer of a batch, or says that the row has none.
template <Question question, class SomeHand, class Answer>
MELDPATH_INLINE bool answer_row(const SomeHand& hand, Answer& answer) {
  if (!hand.legal(sizes_for(question))) return false;
  if constexpr (question == Question::is_win) {
    answer = hand.wins();
    return true;
  } else if constexpr (question == Question::waits) {
    answer = hand.waits();
    return true;
  } else if constexpr (question == Question::shanten) {
    const int shanten = hand.shanten();
    answer = Answer(shanten);
    return shanten != kNoWinningHand;
  } else {
    answer = hand.useful_tiles();
    return answer != 0;
  }
}

// Gives the first row that has no answer, or `end`.
template <Question question, class SomeHand, class Answer>
std::size_t answer_rows(const std::uint8_t* rows, std::size_t begin, std::size_t end,
                        const HandRules& rules, Answer* answers) {
  for (std::size_t row = begin; row < end; ++row) {
    const SomeHand hand(rows + kTileKinds * row, nullptr, rules);
    if (!answer_row<question>(hand, answers[row])) return row;
  }
  return end;
}

std::size_t share_rows(std::size_t count, const HandRules& rules, int threads,
                       const std::function<std::size_t(std::size_t, std::size_t)>& answer) {
  // Ctrl-C is heard between chunks, so those of slower rows are shorter.
  const std::size_t chunk = rules.usual ? 8192 : 128;
  return without_gil(
      [&](Watch& watch) { return for_each_chunk(count, chunk, threads, watch, answer); });
}

template <Question question, class Answer>
std::size_t batch(Array<const std::uint8_t, -1, kTileKinds> counts, const HandRules& rules,
                  int threads, Array<Answer, -1> out) {
  const std::size_t count = counts.shape(0);
  require(count == out.shape(0));
  const bool worth_warming = count > 10'000;
  if (worth_warming && question == Question::waits && !rules.wild) {
    tables::warm(tables::kWaits);
  } else if (worth_warming) {
    tables::warm(rules.wild ? tables::kUnlimitedClass : tables::kClass);
  }
  return share_rows(count, rules, threads, [&](std::size_t begin, std::size_t end) {
    if (rules.usual)
      return answer_rows<question, UsualHand>(counts.data(), begin, end, rules, out.data());
    if (rules.whole_set)
      return answer_rows<question, ConcealedHand>(counts.data(), begin, end, rules, out.data());
    return answer_rows<question, AnyHand>(counts.data(), begin, end, rules, out.data());
  });
}

template <Question question>
nb::object in_front_of(nb::handle way_in, nb::callable function) {
  way_in.inc_ref();  // The result is never released, so neither may this be.
  WayIn* const owner = nb::inst_ptr<WayIn>(way_in);
  return FrontedFunction<WayIn>::make<&WayIn::answer<question>>(owner, function);
}

void bind_way_in(nb::module_& m) {
  nb::class_<HandValues>(m, "HandValues")
      .def(nb::init<nb::tuple, nb::type_object, nb::type_object, nb::type_object,
                    nb::type_object>());
  nb::class_<WayIn>(m, "WayIn")
      .def(nb::init<HandValues, nb::object, nb::callable>())
      .def("is_win", in_front_of<Question::is_win>)
      .def("decompositions", in_front_of<Question::decompositions>)
      .def("waits", in_front_of<Question::waits>)
      .def("shanten", in_front_of<Question::shanten>)
      .def("useful_tiles", in_front_of<Question::useful_tiles>)
      .def("discards", in_front_of<Question::discards>);
}

const Bindings bindings([](nb::module_& m) {
  nb::class_<Blueprint>(m, "Blueprint")
      .def("__init__", make_blueprint, "groups"_a, "set_size"_a, "sets"_a, "chows"_a, "pairs"_a,
           "distinct"_a, "tabled"_a, "fixed"_a);
  nb::class_<HandRules>(m, "HandRules")
      .def("__init__", make_rules, "blueprints"_a, "seven_pairs"_a, "quad_is_two_pairs"_a,
           "thirteen_orphans"_a, "kinds"_a, "wild"_a, "count_melded"_a, "fifth_copy"_a,
           "knitted"_a);
  bind_single_hands(m);
  bind_way_in(m);
  m.def("batch_is_win", batch<Question::is_win, bool>);
  m.def("batch_waits", batch<Question::waits, std::uint64_t>);
  m.def("batch_shanten", batch<Question::shanten, std::int8_t>);
  m.def("batch_useful_tiles", batch<Question::useful_tiles, std::uint64_t>);
});

}  // namespace
}  // namespace meldpath
