#include "import/text.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "core/error.h"

namespace myr::import {
namespace {

template <typename Predicate>
std::string_view takeWhile(std::string_view& text, const Predicate& predicate) {
  const std::string_view taken(text.begin(), std::ranges::find_if_not(text, predicate));
  text.remove_prefix(taken.size());
  return taken;
}

std::string_view withoutPlus(std::string_view word) { return word.substr(word.starts_with('+') ? 1 : 0); }

}  // namespace

std::string_view asText(ByteSpan bytes) {
  std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  return text;
}

std::string toLower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  takeWhile(text, isSpace);
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view withoutComment(std::string_view text) {
  std::size_t mark = text.find('#');
  while (mark != std::string_view::npos && text.substr(0, mark).ends_with("1.")) mark = text.find('#', mark + 1);
  return text.substr(0, mark);
}

std::string_view unquoted(std::string_view text) {
  return text.size() > 2 && text.starts_with('"') && text.ends_with('"') ? text.substr(1, text.size() - 2) : text;
}

bool Scanner::done() const { return std::ranges::all_of(rest_, isSpace); }

std::string_view Scanner::line() {
  const std::string_view line = takeWhile(rest_, [](char c) { return c != '\n' && c != '\r'; });
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
  return trimmed(line);
}

std::string_view Scanner::word() {
  takeWhile(rest_, isSpace);
  return takeWhile(rest_, [](char c) { return !isSpace(c); });
}

double Scanner::number() { return parseNumber(word()); }

double parseNumber(std::string_view word) {
  checkData(!word.empty(), "a number is missing; the file may be truncated");
  const std::string_view digits = withoutPlus(word);
  double value = 0.0;
  const auto result = fast_float::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), value);
  if (result.ec == std::errc::invalid_argument || result.ptr != std::to_address(digits.end())) {
    // How older Windows programs print what is not finite: 1.#INF, 1.#QNAN or -1.#IND.
    if (word.starts_with("1.#") || word.starts_with("-1.#")) return std::numeric_limits<double>::quiet_NaN();
    fail(ErrorCode::kBadData, "{} is not a number{}", quote(word),
         word.find(',') == std::string_view::npos ? "" : ": the decimal mark must be a point, and spaces part numbers");
  }
  return value;
}

std::int64_t parseInteger(std::string_view word) {
  const std::string_view digits = withoutPlus(word);
  std::int64_t value = 0;
  const auto result = std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), value);
  if (result.ec != std::errc{} || result.ptr != std::to_address(digits.end())) {
    fail(ErrorCode::kBadData, "{} is not a whole number", quote(word));
  }
  return value;
}

Bytes decodeBase64(std::string_view text) {
  constexpr std::string_view kAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  Bytes bytes;
  bytes.reserve(text.size() / 4 * 3);
  std::uint32_t window = 0;
  std::uint32_t held = 0;
  for (const char c : text.substr(0, text.find('='))) {
    const std::size_t digit = kAlphabet.find(c);
    checkData(digit != std::string_view::npos, "an embedded file is not valid base64");
    window = window << 6U | static_cast<std::uint32_t>(digit);
    held += 6;
    if (held >= 8) {
      held -= 8;
      bytes.push_back(static_cast<std::byte>(window >> held));
    }
  }
  return bytes;
}

std::string quote(std::string_view text) {
  constexpr std::size_t kMostShown = 48;
  std::string shown(text.substr(0, kMostShown));
  std::ranges::replace_if(shown, [](char c) { return c < ' ' || c > '~'; }, '?');
  return formatted("\"{}{}\"", shown, text.size() > kMostShown ? "..." : "");
}

}  // namespace myr::import
