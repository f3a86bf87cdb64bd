// The min-plus step that the dynamic programmes repeat, written so that compilers vectorise it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace meldpath {

template <std::size_t kWidth>
using Costs = std::array<std::uint8_t, kWidth>;

// Lowers each of `best` to its entry of `from` plus `cost`, if that is less. No sum may pass 255.
template <std::size_t kWidth>
void improve(Costs<kWidth>& best, const std::uint8_t* from, int cost) {
  Costs<kWidth> source;  // A copy, which the compiler knows not to overlap `best`.
  std::memcpy(source.data(), from, kWidth);
#ifdef __GNUC__
#pragma GCC unroll 3  // Unrolled in full, the loop would no longer be seen as one vector.
#endif
  for (std::size_t at = 0; at < kWidth; ++at)
    best[at] = std::min(best[at], std::uint8_t(source[at] + cost));
}

}  // namespace meldpath
