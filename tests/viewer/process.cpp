#include "viewer/process.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>

namespace test {

Process::Process(const std::string& command) : id_(::fork()) {
  if (id_ < 0) throw std::runtime_error("cannot start " + command);
  if (id_ > 0) return;
  ::prctl(PR_SET_PDEATHSIG, SIGTERM);
  ::execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
  ::_exit(127);
}

Process::~Process() {
  if (status()) return;
  ::kill(id_, SIGTERM);
  wait();
}

void Process::collect(int options) {
  int status = 0;
  if (!status_ && ::waitpid(id_, &status, options) == id_) status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

std::optional<int> Process::status() {
  collect(WNOHANG);
  return status_;
}

int Process::wait() {
  collect(0);
  return status_.value_or(-1);
}

}  // namespace test
