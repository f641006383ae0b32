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

/// Streams are only added to, so two of them may end in one terminal or log.
bool areOneOutput(const std::string& a, const std::string& b) {
  if (isStream(a) && isStream(b)) return a == b;
  std::error_code ignored;
  return fs::equivalent(a, b, ignored) || resolved(a) == resolved(b);
}

void checkSpared(const std::string& output, const std::string& file) {
  std::error_code ignored;
  if (fs::is_regular_file(file, ignored)) {
    if (!fs::equivalent(output, file, ignored)) return;
    throw Failure("{}: the output would replace {}, which is part of the input; give it another name", output, file);
  }
  // The next run would take the output for the missing file, which is looked for in any letter case.
  const auto nameOf = [](const std::string& path) { return lowerCase(fs::path(path).filename()); };
  if (nameOf(output) == nameOf(file) && !isStream(output) && lowerCase(resolved(output)) == lowerCase(resolved(file))) {
    throw Failure("{}: the input looks for a file of this name; give the output another", output);
  }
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

std::string lowerCase(std::string text) {
  std::ranges::transform(text, text.begin(),
                         [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
  return text;
}

std::string extensionOf(const std::string& path) { return lowerCase(fs::path(path).extension()); }

FileListener guardOutputs(std::vector<std::string> outputs) {
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    checkWritable(outputs[i]);
    for (const std::string& earlier : std::span(outputs).first(i)) {
      if (areOneOutput(earlier, outputs[i])) {
        throw Failure("{} and {} are one file; give each output its own", earlier, outputs[i]);
      }
    }
  }
  return [outputs = std::move(outputs)](const std::string& file) {
    for (const std::string& output : outputs) checkSpared(output, file);
  };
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
