// The hand questions, for Python.
#include "common/fronted_function.hpp"
#include "common/parallel.hpp"
#include "hand/way_in.hpp"

namespace meldpath {
namespace {

// From tiles, or their indices.
Word mask_of(nb::handle tiles) {
  Word mask = 0;
  for (const nb::handle tile : tiles) {
    const int index = nb::cast<int>(tile);
    require(0 <= index && index < kTileKinds);
    mask |= bit(index);
  }
  return mask;
}

Form form_named(std::string_view name) {
  if (name == "standard") return Form::standard;
  if (name == "seven_pairs") return Form::seven_pairs;
  if (name == "thirteen_orphans") return Form::thirteen_orphans;
  if (name == "knitted_straight" || name == "honours_and_knitted") return Form::knitted;
  return Form::other;
}

Blueprint to_blueprint(nb::handle from) {
  const nb::object form = from.attr("form");
  Blueprint plan{form_named(text_of(form.ptr())),      nb::cast<int>(from.attr("groups")),
                 nb::cast<int>(from.attr("set_size")), mask_of(from.attr("sets")),
                 mask_of(from.attr("chows")),          mask_of(from.attr("pairs")),
                 nb::cast<bool>(from.attr("distinct"))};
  require(plan.set_size >= 1 && plan.groups >= 0 && plan.groups <= kLargestHand / 3);
  for (const nb::handle tile : from.attr("fixed_tiles")) ++plan.fixed.at(nb::cast<int>(tile));
  return plan;
}

// This is the one place where the native code reads the fields of a mahjong.Rules.
void make_rules(HandRules* self, nb::handle rules, nb::list blueprints_by_size) {
  std::vector<std::vector<Blueprint>> plans;
  for (const nb::handle blueprints : blueprints_by_size) {
    plans.emplace_back();
    for (const nb::handle plan : blueprints) plans.back().push_back(to_blueprint(plan));
  }
  require(!plans.empty());
  new (self) HandRules(std::move(plans), mask_of(rules.attr("kinds")), mask_of(rules.attr("wild")),
                       nb::cast<bool>(rules.attr("count_melded")),
                       nb::cast<bool>(rules.attr("fifth_copy")));
}

AnyHand unpack(const nb::bytes& packed, const HandRules& rules, HandSize sizes) {
  GivenTiles tiles;
  require(read_packed(packed.ptr(), tiles));
  const AnyHand hand(tiles.concealed.data(), tiles.called.data(), rules);
  require(hand.legal(sizes));
  return hand;
}

// For a hand that Python has read and checked.
void bind_single_hands(nb::module_& m) {
  m.def("is_win", [](const nb::bytes& packed, const HandRules& rules) {
    return unpack(packed, rules, kFull).wins();
  });
  m.def("waits", [](const nb::bytes& packed, const HandRules& rules) {
    return the<HandValues>().tiles(unpack(packed, rules, kWaiting).waits());
  });
  m.def("shanten", [](const nb::bytes& packed, const HandRules& rules) -> std::optional<int> {
    const int shanten = unpack(packed, rules, kAnySize).shanten();
    if (shanten == kNoWinningHand) return std::nullopt;
    return shanten;
  });
  m.def("useful_tiles", [](const nb::bytes& packed, const HandRules& rules) {
    return the<HandValues>().tiles(unpack(packed, rules, kWaiting).useful_tiles());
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

template <Question question, class Answer>
std::size_t batch(Array<const std::uint8_t, -1, kTileKinds> counts, const HandRules& rules,
                  int threads, Array<Answer, -1> out) {
  require(counts.shape(0) == out.shape(0));
  const bool worth_warming = out.shape(0) > 10'000;
  if (worth_warming && question == Question::waits && !rules.wild) {
    tables::warm(tables::kWaits);
  } else if (worth_warming) {
    tables::warm(rules.wild ? tables::kUnlimitedClass : tables::kClass);
  }
  auto answer = answer_rows<question, AnyHand, Answer>;
  if (rules.whole_set) answer = answer_rows<question, ConcealedHand, Answer>;
  if (rules.usual) answer = answer_rows<question, UsualHand, Answer>;
  const auto answer_chunk = [&](std::size_t begin, std::size_t end) {
    return answer(counts.data(), begin, end, rules, out.data());
  };
  // Ctrl-C is heard between chunks, so those of slower rows are shorter.
  const std::size_t chunk = rules.usual ? 8192 : 128;
  return without_gil([&](Watch& watch) {
    return for_each_chunk(out.shape(0), chunk, threads, watch, answer_chunk);
  });
}

template <Question question>
constexpr auto front = FrontedFunction::make<WayIn::answer<question>>;

const Bindings bindings([](nb::module_& m) {
  nb::class_<HandRules>(m, "HandRules").def("__init__", make_rules);
  bind_single_hands(m);
  m.def("front_is_win", front<Question::is_win>);
  m.def("front_decompositions", front<Question::decompositions>);
  m.def("front_waits", front<Question::waits>);
  m.def("front_shanten", front<Question::shanten>);
  m.def("front_useful_tiles", front<Question::useful_tiles>);
  m.def("front_discards", front<Question::discards>);
  m.def("batch_is_win", batch<Question::is_win, bool>);
  m.def("batch_waits", batch<Question::waits, std::uint64_t>);
  m.def("batch_shanten", batch<Question::shanten, std::int8_t>);
  m.def("batch_useful_tiles", batch<Question::useful_tiles, std::uint64_t>);
});

}  // namespace
}  // namespace meldpath
