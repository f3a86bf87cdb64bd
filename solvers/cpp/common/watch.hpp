// Lets a long search be stopped by a clock, by a budget of work, or by the caller.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <utility>

namespace meldpath {

struct OutOfTime {};
struct CalledOff {};

class Watch {
 public:
  static constexpr double kNoLimit = std::numeric_limits<double>::infinity();

  // `poll` runs about 50 times a second and may throw. A limit on `work` stops a search at the
  // same point on every machine, which a limit on `seconds` cannot.
  explicit Watch(std::function<void()> poll = {}, double seconds = kNoLimit, double work = kNoLimit)
      : poll_(std::move(poll)), seconds_(seconds), work_(work) {}

  // A check throws CalledOff once another thread has raised this flag, which may be null.
  void heed(const std::atomic<bool>* flag) { called_off_ = flag; }

  // Accounts for work: a unit is roughly one look at a line of the board.
  void spend(std::int64_t work) {
    if ((unchecked_ += work) >= kWorkBetweenChecks) check();
  }

  void check() {
    if (called_off_ && *called_off_) throw CalledOff{};
    work_ -= double(std::exchange(unchecked_, 0));
    const double now = std::chrono::duration<double>(Clock::now() - start_).count();
    if (now > seconds_ || work_ < 0) throw OutOfTime{};
    if (poll_ && now > polled_ + 0.02) {
      polled_ = now;
      poll_();
    }
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::int64_t kWorkBetweenChecks = 1 << 13;

  std::function<void()> poll_;
  const std::atomic<bool>* called_off_ = nullptr;
  double seconds_, work_, polled_ = 0;
  std::int64_t unchecked_ = 0;
  Clock::time_point start_ = Clock::now();
};

}  // namespace meldpath
