#include "common/terminal.h"

#include <unistd.h>

#include <bit>
#include <iostream>
#include <mutex>
#include <set>

#include "common/formatted.h"

namespace app {
namespace {

constexpr std::string_view kReplacement = "\uFFFD";
constexpr std::string_view kClearLine = "\r\x1B[K";

bool onTerminal() { return ::isatty(STDERR_FILENO) != 0; }

struct Character {
  std::size_t length = 1;
  char32_t code = 0;
  bool valid = false;
};

Character decodeFirst(std::string_view text) {
  const auto lead = static_cast<std::uint8_t>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return {.code = lead, .valid = true};
  if (length == 1 || length > 4 || length > text.size()) return {};
  char32_t code = lead & (0x7FU >> length);
  for (const char next : text.substr(1, length - 1)) {
    if (std::countl_one(static_cast<std::uint8_t>(next)) != 1) return {};
    code = code << 6U | (static_cast<std::uint8_t>(next) & 0x3FU);
  }
  const bool shortest = code >= (length == 2 ? 0x80U : 1U << ((5 * length) - 9));
  return {.length = length, .code = code, .valid = shortest && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF)};
}

/// Control characters, line separators, and the marks that reverse the text after them.
bool steersText(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const Character first = decodeFirst(text);
    result += first.valid && !steersText(first.code) ? text.substr(0, first.length) : kReplacement;
    text.remove_prefix(first.length);
  }
  return result;
}

void say(std::string_view message) {
  std::cerr << formatted("{}myriad: {}\n", onTerminal() ? kClearLine : "", printable(message));
}

MyrLog warningLog() {
  return {.write = [](void*, const char* message) {
    static std::mutex mutex;
    static std::set<std::string> said;
    const std::scoped_lock lock(mutex);
    if (said.emplace(message).second) say(formatted("warning: {}", message));
  }};
}

std::string listed(const std::vector<std::string>& names) {
  std::string list;
  for (const std::string& name : names) list += (list.empty() ? "" : ", ") + name;
  return names.empty() ? "none" : list;
}

std::string withCommas(std::uint64_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string withUnit(std::uint64_t bytes) {
  auto size = static_cast<double>(bytes);
  for (const char* unit : {"bytes", "kB", "MB"}) {
    if (size < 999.5) return formatted("{:.3g} {}", size, unit);
    size /= 1000.0;
  }
  return formatted("{:.2f} GB", size);
}

Progress::~Progress() {
  if (has_bar_) std::cerr << kClearLine;
}

void Progress::show(float fraction) {
  if (Clock::now() < next_) return;
  has_bar_ = onTerminal();
  next_ = Clock::now() + std::chrono::milliseconds(has_bar_ ? 100 : 5000);
  if (has_bar_) {
    const std::string bar(static_cast<std::size_t>(fraction * 30.0F), '#');
    std::cerr << formatted("{}[{:.<30}] {:3.0f}% {:.40}", kClearLine, bar, fraction * 100.0F, title_);
  } else {
    say(formatted("{}: {:.0f}%", title_, fraction * 100.0F));
  }
}

}  // namespace app
