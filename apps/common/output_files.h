#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace app {

template <typename Range>
void appendBytes(std::string& bytes, const Range& values) {
  const auto added = std::as_bytes(std::span(values));
  bytes.append(reinterpret_cast<const char*>(added.data()), added.size());
}

/// Of the letters of ASCII.
std::string lowerCase(std::string text);
/// In lower case, with its dot.
std::string extensionOf(const std::string& path);

/// Hears of a file that an input reads, names or looks for. It may fail.
using FileListener = std::function<void(const std::string& file)>;

/// Fails now, before any long work, if an output plainly cannot be written, or two are one file. The result fails when
/// it hears of a file that is one of them, by any path or link.
[[nodiscard]] FileListener guardOutputs(const std::vector<std::string>& outputs);

/// An unused name beside `target`. Its file is removed if it is still there at the end.
class TemporaryPath {
 public:
  explicit TemporaryPath(const std::string& target);
  TemporaryPath(TemporaryPath&&) = delete;
  ~TemporaryPath();

  [[nodiscard]] const std::string& get() const { return path_; }

 private:
  std::string path_;
};

struct OutputFile {
  std::string path;
  std::string bytes;
};

/// Replaces no file until all are safely on disk, and leaves nothing behind if one fails, or on Ctrl-C. A path that
/// is a device or a pipe, such as /dev/stdout, is simply written to.
void writeFiles(std::span<const OutputFile> files);

}  // namespace app
