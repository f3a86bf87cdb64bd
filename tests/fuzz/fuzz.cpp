// Feeds arbitrary bytes to the native readers and solvers; `make fuzz` runs it under sanitizers.
// The first byte picks the target.
#include "boards.hpp"
#include "chances.hpp"
#include "hands.hpp"
#include "judge.hpp"
#include "scores.hpp"

using namespace meldpath::fuzz;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Bytes in{{reinterpret_cast<const char*>(data), size}};
  const int target = in.below(7);
  if (target == 0) reader(in);
  if (target == 1) hands(in);
  if (target == 2 || target == 3) boards(in, target == 3);
  if (target == 4 || target == 5) scores(in);
  if (target == 6) chances(in);
  return 0;
}
