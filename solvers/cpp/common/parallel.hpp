// Shares the rows of a batch among threads, which take chunks from one atomic counter.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <system_error>
#include <vector>

#include "common/watch.hpp"

namespace meldpath {

// Calls answer(begin, end) on chunks of [0, rows). It returns the first row that it refuses, or
// `end`; this returns the first refused row of all, or `rows`. Only the calling thread polls.
template <class Answer>
std::size_t for_each_chunk(std::size_t rows, std::size_t chunk, int threads, Watch& watch,
                           const Answer& answer) {
  std::atomic<std::size_t> next{0};
  const auto work = [&](Watch* polled) {
    try {
      for (std::size_t begin; (begin = next.fetch_add(chunk)) < rows;) {
        const std::size_t end = std::min(rows, begin + chunk), refused = answer(begin, end);
        if (refused < end) {
          next = rows;  // Earlier chunks are all handed out, so no earlier refusal is missed.
          return refused;
        }
        if (polled) polled->check();
      }
    } catch (...) {
      next = rows;
      throw;
    }
    return rows;
  };

  std::vector<std::future<std::size_t>> helpers;
  try {
    for (std::size_t i = 1; i < std::size_t(threads) && i * chunk < rows; ++i)
      helpers.push_back(std::async(std::launch::async, work, nullptr));
  } catch (const std::system_error&) {
    // The system has no more threads to give; those that started do all the work.
  }
  std::size_t refused = work(&watch);
  for (auto& helper : helpers) refused = std::min(refused, helper.get());
  return refused;
}

}  // namespace meldpath
