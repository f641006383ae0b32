#pragma once

#include <cstdint>
#include <string_view>

#include "core/error.h"
#include "core/file.h"

namespace myr::import {

/// Reads a file from front to back through a small window, so that its size costs no memory. What a function returns
/// is valid until the next call.
class FileStream {
 public:
  /// `file` must outlive this.
  explicit FileStream(const InputFile& file) : file_(&file) {}
  FileStream(FileStream&&) = delete;

  [[nodiscard]] std::uint64_t position() const { return window_end_ - unread_.size(); }
  [[nodiscard]] std::uint64_t remaining() const { return file_->size() - position(); }
  void seek(std::uint64_t position);

  /// The next bytes, left unread: `count` of them, or all that there are.
  std::string_view peek(std::size_t count) {
    while (unread_.size() < count && widen()) {
    }
    return unread_.substr(0, count);
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = peek(count);
    checkData(taken.size() == count, "the file is truncated");
    unread_.remove_prefix(count);
    return taken;
  }

  void skipByteOrderMark();
  /// As Scanner's.
  std::string_view line();
  std::string_view word();

 private:
  /// Moves the window to the first unread byte, and adds to it. Returns false at the end of the file.
  bool widen();
  /// How many bytes come before the first that `ends` accepts, or before the end. They are all in the window.
  template <typename Ends>
  std::size_t measure(const Ends& ends);

  const InputFile* file_;
  Bytes window_;
  std::uint64_t window_end_ = 0;  ///< In the file.
  std::string_view unread_;       ///< The end of the window.
};

}  // namespace myr::import
