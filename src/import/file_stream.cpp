#include "import/file_stream.h"

#include <algorithm>

#include "import/limits.h"
#include "import/text.h"

namespace myr::import {
namespace {

constexpr std::size_t kWindowBytes = std::size_t{1} << 16U;

}  // namespace

void FileStream::seek(std::uint64_t position) {
  window_end_ = position;
  unread_ = {};
}

void FileStream::skipByteOrderMark() {
  if (peek(kByteOrderMark.size()) == kByteOrderMark) take(kByteOrderMark.size());
}

bool FileStream::widen() {
  if (window_end_ == file_->size()) return false;
  const std::uint64_t start = position();
  window_ = file_->read(start, std::min<std::uint64_t>(remaining(), std::max(kWindowBytes, 2 * unread_.size())));
  window_end_ = start + window_.size();
  unread_ = {reinterpret_cast<const char*>(window_.data()), window_.size()};
  return true;
}

template <typename Ends>
std::size_t FileStream::measure(const Ends& ends) {
  for (;;) {
    const auto length = static_cast<std::size_t>(std::ranges::find_if(unread_, ends) - unread_.begin());
    checkData(length <= kMaxLineBytes, "it has a line of more than {} MiB", kMaxLineBytes >> 20U);
    if (length < unread_.size() || !widen()) return length;
  }
}

std::string_view FileStream::line() {
  const std::size_t length = measure([](char c) { return c == '\n' || c == '\r'; });
  const std::string_view ending = peek(length + 2).substr(length);
  return trimmed(take(length + (ending == "\r\n" || ending.empty() ? ending.size() : 1)));
}

std::string_view FileStream::word() {
  take(measure([](char c) { return !isSpace(c); }));
  return take(measure([](char c) { return isSpace(c); }));
}

}  // namespace myr::import
