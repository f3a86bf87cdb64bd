// The module meldpath.solvers._native. Each folder binds its own questions, in its bindings.cpp.
#include "common/python.hpp"

NB_MODULE(_native, m) {
  // A board that outlives the interpreter, as in a notebook's history, is no leak.
  nb::set_leak_warnings(false);
  for (const auto bind : meldpath::Bindings::all()) bind(m);
}
