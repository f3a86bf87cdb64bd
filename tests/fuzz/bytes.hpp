// What the targets share: the fuzzer's bytes as choices, and a check that stops it.
#pragma once

#include <cstdlib>
#include <string_view>

namespace meldpath::fuzz {

inline void require(bool holds) {
  if (!holds) std::abort();
}

struct Bytes {
  std::string_view rest;

  int below(int limit) {
    if (rest.empty()) return 0;
    const int value = static_cast<unsigned char>(rest.front());
    rest.remove_prefix(1);
    return value % limit;
  }
};

}  // namespace meldpath::fuzz
