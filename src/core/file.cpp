#include "core/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>

#include "core/error.h"

namespace myr {
namespace {

[[noreturn]] void failWithErrno(const char* action) {
  fail(ErrorCode::kIo, "cannot {}: {}", action, std::generic_category().message(errno));
}

/// A new file that removes itself unless it is renamed into place.
class TemporaryFile {
 public:
  explicit TemporaryFile(std::string path)
      : path_(std::move(path)), descriptor_(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) {
    if (descriptor_ < 0) failWithErrno("write");
  }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() {
    ::close(descriptor_);
    if (!path_.empty()) ::unlink(path_.c_str());
  }

  void write(ByteSpan bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) failWithErrno("write");
      if (written > 0) bytes = bytes.subspan(static_cast<std::size_t>(written));
    }
  }

  void renameTo(const std::string& path) {
    if (::fsync(descriptor_) != 0 || std::rename(path_.c_str(), path.c_str()) != 0) failWithErrno("write");
    path_.clear();
  }

 private:
  std::string path_;
  int descriptor_;
};

}  // namespace

// O_NONBLOCK keeps a named pipe from hanging the open; it has no effect on regular files.
InputFile::InputFile(const std::string& path) : descriptor_(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (descriptor_ < 0) failWithErrno("open");
  struct stat status{};
  if (::fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) {
    ::close(descriptor_);
    fail(ErrorCode::kIo, "cannot open: {}", S_ISDIR(status.st_mode) ? "it is a directory" : "not a regular file");
  }
  size_ = static_cast<std::uint64_t>(status.st_size);
}

InputFile::~InputFile() { ::close(descriptor_); }

Bytes InputFile::read(std::uint64_t offset, std::uint64_t count) const {
  checkData(offset <= size_ && count <= size_ - offset, "the file is truncated");
  Bytes bytes(count);
  for (std::size_t done = 0; done < count;) {
    const ssize_t got = ::pread(descriptor_, &bytes[done], count - done, static_cast<off_t>(offset + done));
    if (got < 0 && errno != EINTR) failWithErrno("read");
    checkData(got != 0, "the file is truncated");
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  return bytes;
}

Bytes readFile(const std::string& path) {
  const InputFile file(path);
  return file.read(0, file.size());
}

void writeFileAtomically(const std::string& path, std::span<const ByteSpan> pieces) {
  struct stat status{};
  if (::stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
    fail(ErrorCode::kIo, "cannot write: it exists and is not a regular file");
  }
  TemporaryFile file(formatted("{}.{:08x}.tmp", path, std::random_device{}()));
  for (const ByteSpan piece : pieces) file.write(piece);
  file.renameTo(path);
}

}  // namespace myr
