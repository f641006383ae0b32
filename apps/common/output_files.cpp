#include "common/output_files.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <list>
#include <memory>
#include <random>

#include "common/failure.h"
#include "common/interrupts.h"

namespace app {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failToWrite(const std::string& path, int code) {
  throw Failure("{}: cannot write: {}", path, std::generic_category().message(code));
}

bool isStream(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) || path == "/dev/stdout" || path == "/dev/stderr";
}

void writeWhole(const std::string& path, const OutputFile& output, bool is_new) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), is_new ? "wbx" : "ab"),
                                                             std::fclose);
  if (!file || std::fwrite(output.bytes.data(), 1, output.bytes.size(), file.get()) != output.bytes.size() ||
      std::fflush(file.get()) != 0 || (is_new && ::fsync(::fileno(file.get())) != 0)) {
    failToWrite(output.path, errno);
  }
}

}  // namespace

TemporaryPath::TemporaryPath(const std::string& target)
    : path_(formatted("{}.{:08x}.tmp", target, std::random_device{}())) {}

TemporaryPath::~TemporaryPath() { ::unlink(path_.c_str()); }

std::string extensionOf(const std::string& path) {
  std::string extension = fs::path(path).extension().string();
  std::ranges::transform(extension, extension.begin(),
                         [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
  return extension;
}

void checkWritable(const std::string& path, const std::string& input) {
  if (path.empty()) throw UsageError("the name of an output is empty");
  if (isStream(path)) return;
  std::error_code ignored;
  if (fs::equivalent(path, input, ignored)) throw UsageError("{}: the output would replace the input", path);
  if (fs::is_directory(path, ignored)) failToWrite(path, EISDIR);
  if (::access((fs::path(path).parent_path() / ".").c_str(), W_OK) != 0) failToWrite(path, errno);
}

void writeFiles(std::span<const OutputFile> files) {
  // A pipe may block for ever, so it must stay open to interrupts.
  for (const OutputFile& file : files) {
    if (isStream(file.path)) writeWhole(file.path, file, false);
  }
  const DeferredInterrupts interrupts;
  std::list<std::pair<TemporaryPath, std::string>> written;
  for (const OutputFile& file : files) {
    if (!isStream(file.path)) writeWhole(written.emplace_back(file.path, file.path).first.get(), file, true);
  }
  if (DeferredInterrupts::any()) throw Failure("interrupted");
  for (const auto& [temporary, target] : written) {
    if (std::rename(temporary.get().c_str(), target.c_str()) != 0) failToWrite(target, errno);
  }
}

}  // namespace app
