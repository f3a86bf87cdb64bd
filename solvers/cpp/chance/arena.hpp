// Memory that stays with the process from one search to the next. A short search would otherwise
// spend a third of its time on the page faults of fresh memory.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>

namespace meldpath::chance {

// An array that is not initialised, and must not outlive its arena.
template <class T>
struct Buffer {
  T* items;
  std::unique_ptr<std::byte[]> own;  // If the arena had no room for it.
};

class Arena {
 public:
  // Searches that run at the same time each get their own memory, and one is kept.
  Arena() : bytes_(kept_.exchange(nullptr)) {
    if (!bytes_) bytes_.reset(new std::byte[kSize]);
  }
  ~Arena() { delete[] kept_.exchange(bytes_.release()); }

  template <class T>
  Buffer<T> take(std::size_t count) {
    static_assert(sizeof(T) % alignof(double) == 0);
    const std::size_t size = count * sizeof(T);
    if (size > kSize - used_) {
      std::unique_ptr<std::byte[]> own(new std::byte[size]);
      return {reinterpret_cast<T*>(own.get()), std::move(own)};
    }
    used_ += size;
    return {reinterpret_cast<T*>(&bytes_[used_ - size]), nullptr};
  }

 private:
  static constexpr std::size_t kSize = std::size_t{24} << 20;
  static inline std::atomic<std::byte*> kept_{nullptr};

  std::unique_ptr<std::byte[]> bytes_;
  std::size_t used_ = 0;
};

}  // namespace meldpath::chance
