#include "common/output_files.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <list>
#include <map>
#include <memory>
#include <optional>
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

void checkWritable(const std::string& path) {
  if (path.empty()) throw UsageError("the name of an output is empty");
  if (isStream(path)) return;
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) failToWrite(path, EISDIR);
  if (::access((fs::path(path).parent_path() / ".").c_str(), W_OK) != 0) failToWrite(path, errno);
}

/// The one spelling of a path whose file need not exist.
std::string resolved(const std::string& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

/// A device and an inode.
using FileIdentity = std::pair<dev_t, ino_t>;

std::optional<FileIdentity> identityOf(const std::string& path) {
  struct stat status{};
  return ::stat(path.c_str(), &status) == 0 ? std::optional(FileIdentity(status.st_dev, status.st_ino)) : std::nullopt;
}

std::string lowerNameOf(const std::string& path) { return lowerCase(fs::path(path).filename()); }

/// The outputs of a command, of which a sequence may have a great many.
class OutputSet {
 public:
  void add(const std::string& output) {
    checkWritable(output);
    const auto claim = [&](auto& claimed, const auto& key) {
      const auto [found, is_new] = claimed.emplace(key, output);
      // Streams are only added to, so two of them may end in one terminal or log.
      if (is_new || (isStream(output) && isStream(found->second) && output != found->second)) return;
      throw Failure("{} and {} are one file; give each output its own", found->second, output);
    };
    claim(by_path_, resolved(output));
    if (const std::optional<FileIdentity> identity = identityOf(output)) claim(by_identity_, *identity);
    if (!isStream(output)) by_lower_name_.emplace(lowerNameOf(output), output);
  }

  /// As a FileListener.
  void operator()(const std::string& file) const {
    std::error_code ignored;
    if (fs::is_regular_file(file, ignored)) {
      const auto found = by_identity_.find(identityOf(file).value_or(FileIdentity()));
      if (found == by_identity_.end()) return;
      throw Failure("{}: the output would replace {}, which is part of the input; give it another name", found->second,
                    file);
    }
    // The next run would take the output for the missing file, which is looked for in any letter case.
    for (auto [named, end] = by_lower_name_.equal_range(lowerNameOf(file)); named != end; ++named) {
      if (lowerCase(resolved(named->second)) != lowerCase(resolved(file))) continue;
      throw Failure("{}: the input looks for a file of this name; give the output another", named->second);
    }
  }

 private:
  std::map<std::string, std::string> by_path_;
  std::map<FileIdentity, std::string> by_identity_;
  std::multimap<std::string, std::string> by_lower_name_;
};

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

std::string lowerCase(std::string text) {
  std::ranges::transform(text, text.begin(),
                         [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
  return text;
}

std::string extensionOf(const std::string& path) { return lowerCase(fs::path(path).extension()); }

FileListener guardOutputs(const std::vector<std::string>& outputs) {
  OutputSet set;
  for (const std::string& output : outputs) set.add(output);
  return set;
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
