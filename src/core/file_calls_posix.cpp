#ifndef _WIN32

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "core/file_calls.h"

namespace myr::os {
namespace {

/// Repeats a call that a signal interrupts, and returns its result.
template <typename Call>
auto checked(const Call& call) {
  while (true) {
    const auto result = call();
    if (result >= 0) return result;
    if (errno != EINTR) throw std::system_error(errno, std::generic_category());
  }
}

FileKind kindOfMode(mode_t mode) {
  if (S_ISREG(mode)) return FileKind::kRegular;
  return S_ISDIR(mode) ? FileKind::kDirectory : FileKind::kOther;
}

}  // namespace

// O_NONBLOCK keeps a named pipe from hanging the open; it has no effect on regular files.
int openToRead(const std::string& path) {
  return checked([&] { return ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK); });
}

int createFile(const std::string& path) {
  return checked([&] { return ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666); });
}

void closeFile(int descriptor) noexcept { ::close(descriptor); }

FileStatus statusOf(int descriptor) {
  struct stat status{};
  checked([&] { return ::fstat(descriptor, &status); });
  return {.kind = kindOfMode(status.st_mode), .size = static_cast<std::uint64_t>(status.st_size)};
}

FileKind kindOf(const std::string& path) {
  struct stat status{};
  return ::stat(path.c_str(), &status) == 0 ? kindOfMode(status.st_mode) : FileKind::kMissing;
}

std::size_t readSome(int descriptor, std::uint64_t offset, std::span<std::byte> bytes) {
  return static_cast<std::size_t>(
      checked([&] { return ::pread(descriptor, bytes.data(), bytes.size(), static_cast<off_t>(offset)); }));
}

std::size_t writeSome(int descriptor, std::span<const std::byte> bytes) {
  return static_cast<std::size_t>(checked([&] { return ::write(descriptor, bytes.data(), bytes.size()); }));
}

void flushFile(int descriptor) {
  checked([&] { return ::fsync(descriptor); });
}

void renameFile(const std::string& from, const std::string& to) {
  checked([&] { return std::rename(from.c_str(), to.c_str()); });
}

void removeFile(const std::string& path) noexcept { ::unlink(path.c_str()); }

}  // namespace myr::os

#endif
