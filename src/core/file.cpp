#include "core/file.h"

#include <random>
#include <system_error>
#include <utility>

#include "core/error.h"
#include "core/file_calls.h"

namespace myr {
namespace {

/// Runs `calls` to the operating system, and names `action` if one fails.
template <typename Calls>
auto attempt(const char* action, const Calls& calls) {
  try {
    return calls();
  } catch (const std::system_error& error) {
    fail(ErrorCode::kIo, "cannot {}: {}", action, error.code().message());
  }
}

/// A new file that removes itself unless it is renamed into place.
class TemporaryFile {
 public:
  explicit TemporaryFile(std::string path) : path_(std::move(path)), descriptor_(os::createFile(path_)) {}
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() {
    if (descriptor_ >= 0) os::closeFile(descriptor_);
    if (!path_.empty()) os::removeFile(path_);
  }

  void write(ByteSpan bytes) const {
    while (!bytes.empty()) bytes = bytes.subspan(os::writeSome(descriptor_, bytes));
  }

  void renameTo(const std::string& path) {
    os::flushFile(descriptor_);
    os::closeFile(std::exchange(descriptor_, -1));
    os::renameFile(path_, path);
    path_.clear();
  }

 private:
  std::string path_;
  int descriptor_;
};

std::uint64_t sizeOfRegularFile(int descriptor) {
  const os::FileStatus status = attempt("open", [&] { return os::statusOf(descriptor); });
  if (status.kind == os::FileKind::kDirectory) fail(ErrorCode::kIo, "cannot open: it is a directory");
  if (status.kind != os::FileKind::kRegular) fail(ErrorCode::kIo, "cannot open: not a regular file");
  return status.size;
}

}  // namespace

InputFile::InputFile(const std::string& path) : descriptor_(attempt("open", [&] { return os::openToRead(path); })) {
  try {
    size_ = sizeOfRegularFile(descriptor_);
  } catch (...) {
    os::closeFile(descriptor_);
    throw;
  }
}

InputFile::~InputFile() { os::closeFile(descriptor_); }

Bytes InputFile::read(std::uint64_t offset, std::uint64_t count) const {
  checkData(offset <= size_ && count <= size_ - offset, "the file is truncated");
  Bytes bytes(count);
  for (std::size_t done = 0; done < count;) {
    const std::size_t got =
        attempt("read", [&] { return os::readSome(descriptor_, offset + done, std::span(bytes).subspan(done)); });
    checkData(got != 0, "the file is truncated");
    done += got;
  }
  return bytes;
}

Bytes readFile(const std::string& path) {
  const InputFile file(path);
  return file.read(0, file.size());
}

void writeFileAtomically(const std::string& path, std::span<const ByteSpan> pieces) {
  attempt("write", [&] {
    if (const os::FileKind kind = os::kindOf(path); kind != os::FileKind::kMissing && kind != os::FileKind::kRegular) {
      fail(ErrorCode::kIo, "cannot write: it exists and is not a regular file");
    }
    TemporaryFile file(formatted("{}.{:08x}.tmp", path, std::random_device{}()));
    for (const ByteSpan piece : pieces) file.write(piece);
    file.renameTo(path);
  });
}

}  // namespace myr
