// Scoring, for Python.
#include "common/fronted_function.hpp"
#include "score/way_in.hpp"

namespace meldpath::scoring {

static const Bindings bindings([](nb::module_& m) {
  m.def("front_score", FrontedFunction::make<way_in>);
});

}  // namespace meldpath::scoring
