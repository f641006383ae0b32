#pragma once

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace myr {

/// As MyrTasks.
struct HostTasks {
  void (*start)(void* user, void (*task)(void*), void* argument) = nullptr;
  void* user = nullptr;
};

/// Calls one function in the background, once each time it is woken: as the host's tasks, or else on its own threads.
/// All of the runtime's threads are these: streaming's, the readers' and those of a ParallelLoop.
class Workers {
 public:
  /// At most `count` calls run at once.
  Workers(const HostTasks& tasks, std::uint32_t count, std::function<void()> work);
  Workers(Workers&&) = delete;
  /// Waits for the calls that have begun, and drops the rest.
  ~Workers();

  void wake(std::size_t times = 1) noexcept;
  /// Rethrows what a call threw. None begins after that.
  void checkHealth();

 private:
  void serve();
  static void runTask(void* workers);
  void drain(std::unique_lock<std::mutex>& lock);

  HostTasks tasks_;
  std::uint32_t count_;
  std::function<void()> work_;

  std::mutex mutex_;
  std::condition_variable changes_;
  std::size_t wakes_ = 0;
  std::uint32_t started_ = 0;  ///< Of the host's tasks, and not yet finished.
  bool stopping_ = false;
  std::exception_ptr failure_;
  std::vector<std::thread> threads_;
};

}  // namespace myr
