#include "common/interrupts.h"

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

namespace app {
namespace {

struct Signal {
  int number;
  struct sigaction before{};  ///< Whole, since Python, for one, counts on its flags.
};

// A limit on the size of files ends a process by a signal too. Without it, the write fails as on a full disk.
std::array<Signal, 4> signals{{{SIGINT}, {SIGTERM}, {SIGHUP}, {SIGXFSZ}}};
std::mutex mutex;
int owners = 0;
std::atomic<int> noted = 0;

void note(int signal) {
  if (signal != SIGXFSZ) noted = signal;
}

}  // namespace

DeferredInterrupts::DeferredInterrupts() {
  const std::scoped_lock lock(mutex);
  if (owners++ > 0) return;
  for (Signal& signal : signals) {
    ::sigaction(signal.number, nullptr, &signal.before);
    if (signal.before.sa_handler != SIG_IGN) static_cast<void>(std::signal(signal.number, note));  // it is, under nohup
  }
}

DeferredInterrupts::~DeferredInterrupts() {
  const std::scoped_lock lock(mutex);
  if (--owners > 0) return;
  for (const Signal& signal : signals) ::sigaction(signal.number, &signal.before, nullptr);
  if (any()) static_cast<void>(std::raise(noted.exchange(0)));
}

bool DeferredInterrupts::any() { return noted != 0; }

}  // namespace app
