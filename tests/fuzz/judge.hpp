// The judge's reader must not depend on how its input is cut into chunks.
#pragma once

#include "bytes.hpp"
#include "judge/judge.hpp"

namespace meldpath::fuzz {

inline std::string judged(const char* problem, std::string_view text, std::size_t chunk) {
  std::string out;
  Judge judge(
      [&](char* buffer, std::size_t size) {
        const std::size_t given = text.copy(buffer, std::min(size, chunk));
        text.remove_prefix(given);
        return given;
      },
      [&](std::string_view answers) { out += answers; });
  return judge.run(problem) ? out : out + std::to_string(judge.input().lines_answered());
}

inline void reader(Bytes in) {
  const char* const problems[] = {"hdu4431", "hdu3391", "hdu1175"};
  const char* problem = problems[in.below(3)];
  const std::size_t chunk = 1 + in.below(40);
  require(judged(problem, in.rest, chunk) == judged(problem, in.rest, 1 << 16));
}

}  // namespace meldpath::fuzz
