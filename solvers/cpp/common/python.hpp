// What the bindings share. They only convert; _native.pyi describes the result. The Python layer
// words the errors that users see, and the checks here only keep a wrong call from reading wild
// memory.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <chrono>
#include <exception>
#include <optional>
#include <thread>
#include <vector>

#include "common/watch.hpp"

namespace nb = nanobind;

namespace meldpath {

// Each folder's bindings.cpp defines one of these, and module.cpp calls them all, in any order.
struct Bindings {
  using Bind = void (*)(nb::module_&);
  explicit Bindings(Bind bind) { all().push_back(bind); }

  static std::vector<Bind>& all() {
    static std::vector<Bind> registered;
    return registered;
  }
};

template <class T, nb::ssize_t... Shape>
using Array = nb::ndarray<T, nb::shape<Shape...>, nb::c_contig, nb::device::cpu>;

inline void require(bool holds) {
  if (!holds) throw nb::value_error("malformed argument to a native solver");
}

// Python ends a daemon thread that asks for the GIL during shutdown, by unwinding its stack. That
// would abort the process at the first noexcept frame, so the thread sleeps here until the exit.
// For the same reason, no destructor may call this.
inline void take_gil(PyThreadState* thread) {
  struct SleepIfEnded {
    bool returned = false;
    ~SleepIfEnded() {
      while (!returned) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } guard;
  PyEval_RestoreThread(thread);
  guard.returned = true;
}

// Runs search(watch) while other Python threads go on. The watch lets Ctrl-C through, and
// running out of seconds or of work raises TimeoutError.
template <class Search>
auto without_gil(Search search, double seconds = Watch::kNoLimit, double work = Watch::kNoLimit) {
  struct Interrupted {};
  PyThreadState* const thread = PyThreadState_Get();
  const auto poll_signals = [thread] {
    take_gil(thread);
    const bool raised = PyErr_CheckSignals() != 0;
    PyEval_SaveThread();
    if (raised) throw Interrupted{};
  };
  Watch watch(poll_signals, seconds, work);

  std::optional<decltype(search(watch))> result;
  std::exception_ptr failure;
  PyEval_SaveThread();
  try {
    result.emplace(search(watch));
  } catch (const OutOfTime&) {
    // There is no result, and no failure.
  } catch (...) {
    failure = std::current_exception();
  }
  take_gil(thread);
  if (!result && !failure) PyErr_SetNone(PyExc_TimeoutError);
  if (PyErr_Occurred()) throw nb::python_error();  // That, or what a signal's handler raised.
  if (failure) std::rethrow_exception(failure);
  return std::move(*result);
}

}  // namespace meldpath
