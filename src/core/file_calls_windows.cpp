#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <system_error>

#include "core/file_calls.h"

namespace myr::os {
namespace {

void checkCall(bool succeeded) {
  if (!succeeded) throw std::system_error(static_cast<int>(::GetLastError()), std::system_category());
}

/// The narrow calls of Windows take the process's code page, which is rarely UTF-8.
std::wstring widen(const std::string& path) {
  const int room = static_cast<int>(path.size()) + 1;
  std::wstring wide(path.size() + 1, L'\0');
  checkCall(::MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path.c_str(), room, wide.data(), room) != 0);
  return wide;
}

int openDescriptor(const std::string& path, DWORD access, DWORD disposition, DWORD flags) {
  const HANDLE file = ::CreateFileW(widen(path).c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                    nullptr, disposition, flags, nullptr);
  checkCall(file != INVALID_HANDLE_VALUE);
  const int descriptor = ::_open_osfhandle(reinterpret_cast<std::intptr_t>(file), _O_NOINHERIT);
  if (descriptor < 0) {
    ::CloseHandle(file);
    throw std::system_error(std::make_error_code(std::errc::too_many_files_open));
  }
  return descriptor;
}

HANDLE handleOf(int descriptor) { return reinterpret_cast<HANDLE>(::_get_osfhandle(descriptor)); }

/// One call moves less than 4 GiB.
DWORD portionOf(std::size_t bytes) { return static_cast<DWORD>(std::min<std::size_t>(bytes, 1U << 30U)); }

FileKind kindOfAttributes(DWORD attributes) {
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::kDirectory : FileKind::kRegular;
}

}  // namespace

// The flag lets a directory open, so that the message can say what it is.
int openToRead(const std::string& path) {
  return openDescriptor(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

int createFile(const std::string& path) {
  return openDescriptor(path, GENERIC_WRITE, CREATE_NEW, FILE_ATTRIBUTE_NORMAL);
}

void closeFile(int descriptor) noexcept { ::_close(descriptor); }

FileStatus statusOf(int descriptor) {
  if (::GetFileType(handleOf(descriptor)) != FILE_TYPE_DISK) return {.kind = FileKind::kOther};
  BY_HANDLE_FILE_INFORMATION info{};
  checkCall(::GetFileInformationByHandle(handleOf(descriptor), &info) != 0);
  return {.kind = kindOfAttributes(info.dwFileAttributes),
          .size = (std::uint64_t{info.nFileSizeHigh} << 32U) | info.nFileSizeLow};
}

FileKind kindOf(const std::string& path) {
  const DWORD attributes = ::GetFileAttributesW(widen(path).c_str());
  return attributes == INVALID_FILE_ATTRIBUTES ? FileKind::kMissing : kindOfAttributes(attributes);
}

std::size_t readSome(int descriptor, std::uint64_t offset, std::span<std::byte> bytes) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
  DWORD count = 0;
  checkCall(::ReadFile(handleOf(descriptor), bytes.data(), portionOf(bytes.size()), &count, &place) != 0 ||
            ::GetLastError() == ERROR_HANDLE_EOF);
  return count;
}

std::size_t writeSome(int descriptor, std::span<const std::byte> bytes) {
  DWORD count = 0;
  checkCall(::WriteFile(handleOf(descriptor), bytes.data(), portionOf(bytes.size()), &count, nullptr) != 0);
  return count;
}

void flushFile(int descriptor) { checkCall(::FlushFileBuffers(handleOf(descriptor)) != 0); }

void renameFile(const std::string& from, const std::string& to) {
  checkCall(::MoveFileExW(widen(from).c_str(), widen(to).c_str(), MOVEFILE_REPLACE_EXISTING) != 0);
}

void removeFile(const std::string& path) noexcept try {
  ::DeleteFileW(widen(path).c_str());
} catch (const std::exception&) {
  // There was no memory for the name, so the file stays.
}

}  // namespace myr::os

#endif
