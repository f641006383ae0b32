// Reading text formats. Nothing here depends on the locale.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/file.h"

namespace myr::import {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
/// How a file starts that stands in for one that was never fetched.
constexpr std::string_view kGitLfsPointer = "version https://git-lfs";

constexpr bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

/// The bytes as text, less a UTF-8 byte-order mark.
std::string_view asText(ByteSpan bytes);

std::string toLower(std::string_view text);
/// Without white space at either end.
std::string_view trimmed(std::string_view text);
/// Up to the first #, but for the one in 1.#INF.
std::string_view withoutComment(std::string_view text);
std::string_view unquoted(std::string_view text);

/// Takes lines or words from the front of some text.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  [[nodiscard]] std::string_view rest() const { return rest_; }
  /// True if only white space is left.
  [[nodiscard]] bool done() const;

  /// Up to the next LF, CRLF or CR, without white space at either end.
  std::string_view line();
  /// Empty at the end of the text.
  std::string_view word();
  double number();

 private:
  std::string_view rest_;
};

/// Fail, quoting `word`, unless all of it is a number.
double parseNumber(std::string_view word);
std::int64_t parseInteger(std::string_view word);

Bytes decodeBase64(std::string_view text);

/// The start of `text`, fit to show in a message.
std::string quote(std::string_view text);

}  // namespace myr::import
