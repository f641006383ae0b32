#include "common/interrupts.h"

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

namespace app {
namespace {

struct Signal {
  int number;
  void (*handler)(int) = nullptr;  ///< The one that it had before.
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
    signal.handler = std::signal(signal.number, note);
    if (signal.handler == SIG_IGN) static_cast<void>(std::signal(signal.number, SIG_IGN));  // as under nohup
  }
}

DeferredInterrupts::~DeferredInterrupts() {
  const std::scoped_lock lock(mutex);
  if (--owners > 0) return;
  for (const Signal& signal : signals) static_cast<void>(std::signal(signal.number, signal.handler));
  if (any()) static_cast<void>(std::raise(noted.exchange(0)));
}

bool DeferredInterrupts::any() { return noted != 0; }

}  // namespace app
