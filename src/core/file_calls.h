// The calls that file.cpp needs of an operating system. To port the library, implement these.
// Paths are UTF-8. A call that fails throws std::system_error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace myr::os {

enum class FileKind : std::uint8_t { kMissing, kRegular, kDirectory, kOther };

struct FileStatus {
  FileKind kind = FileKind::kMissing;
  std::uint64_t size = 0;
};

/// Returns a descriptor. It may open what is not a regular file, but does not wait to.
int openToRead(const std::string& path);
/// Returns a descriptor to write to. The file must not exist.
int createFile(const std::string& path);
void closeFile(int descriptor) noexcept;

FileStatus statusOf(int descriptor);
FileKind kindOf(const std::string& path);

/// Returns how many bytes it read: 0 only at the end of the file. Several threads may read one descriptor at once.
std::size_t readSome(int descriptor, std::uint64_t offset, std::span<std::byte> bytes);
/// Returns how many bytes it wrote.
std::size_t writeSome(int descriptor, std::span<const std::byte> bytes);
/// Returns once what was written is on the disk.
void flushFile(int descriptor);

/// Replaces `to` in one step, if it exists. `from` is closed.
void renameFile(const std::string& from, const std::string& to);
void removeFile(const std::string& path) noexcept;

}  // namespace myr::os
