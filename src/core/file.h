// Every operating-system call of the library is behind this header. Paths are UTF-8.
// Errors give the cause only; the caller knows which name the user should read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace myr {

using Bytes = std::vector<std::byte>;
using ByteSpan = std::span<const std::byte>;

/// A regular file that any number of threads can read at once.
class InputFile {
 public:
  explicit InputFile(const std::string& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// Reads exactly `count` bytes, or fails.
  [[nodiscard]] Bytes read(std::uint64_t offset, std::uint64_t count) const;

 private:
  int descriptor_;
  std::uint64_t size_ = 0;
};

Bytes readFile(const std::string& path);

/// Writes `pieces` in order to a temporary file, and renames it to `path` once it is safely on disk.
/// On failure `path` is as it was, and nothing is left behind.
void writeFileAtomically(const std::string& path, std::span<const ByteSpan> pieces);

}  // namespace myr
