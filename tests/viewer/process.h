#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

namespace test {

/// A shell command that runs beside the test. It is ended with this, or with the test's process.
class Process {
 public:
  /// For a signal to reach the program, the command should `exec` it.
  explicit Process(const std::string& command);
  Process(Process&&) = delete;
  ~Process();

  /// None while it runs; -1 if a signal ended it.
  std::optional<int> status();
  int wait();

 private:
  void collect(int options);

  pid_t id_;
  std::optional<int> status_;
};

}  // namespace test
