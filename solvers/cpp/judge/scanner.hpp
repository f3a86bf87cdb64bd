// Reads clean ASCII from a stream, and keeps the text of the current case so that it can be handed
// back whole. Memory follows the largest case, not the number of cases.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <new>
#include <string_view>
#include <utility>

#include "common/bits.hpp"

namespace meldpath {

class Scanner {
 public:
  // Fills a buffer with at most `size` bytes and returns how many; 0 at the end of the input.
  using Read = std::function<std::size_t(char* buffer, std::size_t size)>;

  explicit Scanner(Read read) : read_(std::move(read)) {}
  Scanner(const Scanner&) = delete;
  ~Scanner() { std::free(text_); }

  // Everything before this point is answered, and need not be kept.
  void commit() {
    kept_ = at_;
    lines_kept_ = lines_;
  }
  std::string_view unanswered() const { return {text_ + kept_, size_ - kept_}; }
  std::int64_t lines_answered() const { return lines_kept_; }

  // Moves to the next line that is not blank. False when there is none, or it cannot be had whole.
  bool next_line() {
    while (at_ < whole_ || fill()) {
      skip_blanks();
      if (!end_line()) return true;
    }
    return false;
  }

  bool exhausted() const { return ended_ && at_ == size_; }

  // Steps over the end of the line, if nothing else is left on it.
  bool end_line() {
    skip_blanks();
    const std::size_t newline = text_[at_] == '\r' ? at_ + 1 : at_;
    if (text_[newline] != '\n') return false;
    at_ = newline + 1;
    ++lines_;
    return true;
  }

  // A whole token of at most ten digits, below 2^31.
  bool number(std::int32_t& value) {
    skip_blanks();
    const char* text = text_ + at_;
    Word sum = 0;
    int length = 0;
    for (; length < 10 && text[length] >= '0' && text[length] <= '9'; ++length)
      sum = sum * 10 + Word(text[length] - '0');
    value = std::int32_t(sum);
    return length > 0 && sum <= INT32_MAX && end_token(length);
  }

  bool numbers(std::int32_t* values, int count) {
    int read = 0;
    while (read < count) {
      if (count - read >= 8 && eight_single_digits(values + read)) {
        read += 8;
      } else if (number(values[read])) {
        ++read;
      } else {
        return false;
      }
    }
    return true;
  }

  // A whole token of two characters.
  bool two_characters(unsigned char& first, unsigned char& second) {
    skip_blanks();
    first = text_[at_];
    second = text_[at_ + 1];
    return first > ' ' && second > ' ' && end_token(2);
  }

 private:
  static constexpr std::size_t kChunk = 1 << 16, kPadding = 32;
  static constexpr std::size_t kLongestLine = 1 << 24, kLongestCase = 1 << 28;

  // Boards are mostly single digits, each with one space after it. Takes eight, or nothing.
  bool eight_single_digits(std::int32_t* values) {
    // A word holds four such cells, of 16 bits each. Less the text "0 ", each is its value.
    static constexpr Word kEveryCell = 0x0001000100010001;
    static constexpr Word kZeroAndSpace = ('0' | ' ' << 8) * kEveryCell;
    const Word first = load_bytes(text_ + at_) ^ kZeroAndSpace;
    const Word second = load_bytes(text_ + at_ + 8) ^ kZeroAndSpace;
    // A value is below 10 if it fits four bits, and still does with 6 more.
    const Word raised = (first + 6 * kEveryCell) | (second + 6 * kEveryCell);
    if ((first | second | raised) & ~(0xF * kEveryCell)) return false;

    std::uint16_t digits[8];  // A copy that nothing else can alias, so it widens as a vector.
    for (int cell = 0; cell < 4; ++cell) {
      digits[cell] = std::uint16_t(first >> 16 * cell);
      digits[cell + 4] = std::uint16_t(second >> 16 * cell);
    }
    std::copy_n(digits, 8, values);
    at_ += 16;
    return true;
  }

  void skip_blanks() {
    while (text_[at_] == ' ' || text_[at_] == '\t') ++at_;
  }

  bool end_token(int length) {
    const char next = text_[at_ + length];
    at_ += next == ' ' ? length + 1 : length;
    return next == ' ' || next == '\n' || next == '\r' || next == '\t';
  }

  // Reads until there is another whole line. Tokens then need no check for the end of the buffer.
  bool fill() {
    if (kept_ > 0) {
      std::memmove(text_, text_ + kept_, size_ - kept_);
      at_ -= kept_;
      whole_ -= kept_;
      size_ -= kept_;
      kept_ = 0;
    }
    while (at_ == whole_) {
      if (ended_ || size_ - at_ > kLongestLine || size_ > kLongestCase) return false;
      reserve(size_ + kChunk + kPadding);
      const std::size_t before = size_;
      size_ += read_(text_ + size_, kChunk);
      ended_ = size_ == before;
      if (ended_ && at_ < size_) text_[size_++] = '\n';
      std::memset(text_ + size_, 0, kPadding);
      for (std::size_t end = size_; end > before && at_ == whole_; --end)
        if (text_[end - 1] == '\n') whole_ = end;
    }
    return true;
  }

  void reserve(std::size_t size) {
    if (size <= capacity_) return;
    // realloc can grow a large block without copying it or touching the new part.
    void* grown = std::realloc(text_, 2 * size);
    if (!grown) throw std::bad_alloc();
    text_ = static_cast<char*>(grown);
    capacity_ = 2 * size;
  }

  Read read_;
  char* text_ = nullptr;
  // Places in the text, in rising order.
  std::size_t kept_ = 0;   // The start of the current case.
  std::size_t at_ = 0;     // The next character to read.
  std::size_t whole_ = 0;  // The end of the last whole line.
  std::size_t size_ = 0;   // The end of what has been read. kPadding zeros follow.
  std::size_t capacity_ = 0;
  std::int64_t lines_ = 0, lines_kept_ = 0;
  bool ended_ = false;
};

}  // namespace meldpath
