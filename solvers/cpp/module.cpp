// The module meldpath.solvers._native. Each folder binds its own questions, in its bindings.cpp.
#include "common/python.hpp"

namespace meldpath {

void bind_hands(nb::module_& m);
void bind_links(nb::module_& m);
void bind_clearing(nb::module_& m);
void bind_judge(nb::module_& m);

}  // namespace meldpath

NB_MODULE(_native, m) {
  // A board that outlives the interpreter, as in a notebook's history, is no leak.
  nb::set_leak_warnings(false);
  meldpath::bind_hands(m);
  meldpath::bind_links(m);
  meldpath::bind_clearing(m);
  meldpath::bind_judge(m);
}
