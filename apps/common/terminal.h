// Messages for people. They all go to standard error.
#pragma once

#include <myriad/common.h>

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace app {

/// With U+FFFD for bytes that are not UTF-8, and for characters that could steer a terminal: fit for a name from a
/// file.
std::string printable(std::string_view text);

/// Prints "myriad: `message`". Any thread may call it.
void say(std::string_view message);
/// A log that says each message as a warning, and only once: a command may open its input several times.
MyrLog warningLog();

/// As in "a, b, c", or "none".
std::string listed(const std::vector<std::string>& names);
/// As in 1,234,567.
std::string withCommas(std::uint64_t count);
/// As in 1.23 MB.
std::string withUnit(std::uint64_t bytes);

/// Shows how far a long job is: a bar on a terminal, and an occasional line elsewhere. A short job shows nothing.
class Progress {
 public:
  explicit Progress(std::string_view title) : title_(printable(title)) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(float fraction);

 private:
  using Clock = std::chrono::steady_clock;

  std::string title_;
  Clock::time_point next_ = Clock::now() + std::chrono::seconds(1);
  bool has_bar_ = false;
};

}  // namespace app
