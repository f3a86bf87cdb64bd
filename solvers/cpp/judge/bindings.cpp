// The fast path of `meldpath judge`, for Python.
#include "common/python.hpp"
#include "judge/judge.hpp"

namespace meldpath {
namespace {

nb::object judge(std::string_view problem, nb::callable read, nb::callable write) {
  Judge judge(
      [&](char* buffer, std::size_t size) {
        if (PyErr_CheckSignals()) throw nb::python_error();
        const auto chunk = nb::cast<nb::bytes>(read(size));
        require(chunk.size() <= size);
        std::memcpy(buffer, chunk.data(), chunk.size());
        return chunk.size();
      },
      [&](std::string_view text) { write(nb::bytes(text.data(), text.size())); });
  if (judge.run(problem)) return nb::none();
  const std::string_view rest = judge.input().unanswered();
  return nb::make_tuple(nb::bytes(rest.data(), rest.size()), judge.input().lines_answered(),
                        judge.cases, judge.announced);
}

const Bindings bindings([](nb::module_& m) { m.def("judge", judge); });

}  // namespace
}  // namespace meldpath
