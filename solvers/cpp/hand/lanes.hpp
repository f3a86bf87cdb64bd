// The step that both dynamic programmes repeat, written so that compilers use vector instructions.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace meldpath {

template <std::size_t kLanes>
using Lanes = std::array<std::uint8_t, kLanes>;

// Lowers each of `best` to its entry of `from` plus `cost`, if that is less. No sum may pass 255.
template <std::size_t kLanes>
void improve(Lanes<kLanes>& best, const std::uint8_t* from, int cost) {
  Lanes<kLanes> source;  // A copy, which the compiler knows not to overlap `best`.
  std::memcpy(source.data(), from, kLanes);
#ifdef __GNUC__
#pragma GCC unroll 3  // Unrolled in full, the loop would no longer be seen as one vector.
#endif
  for (std::size_t lane = 0; lane < kLanes; ++lane)
    best[lane] = std::min(best[lane], std::uint8_t(source[lane] + cost));
}

}  // namespace meldpath
