#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>

#include "core/workers.h"

namespace myr {

/// Shares the items of a loop between the caller's thread and Workers.
class ParallelLoop {
 public:
  /// Does the items from `begin` up to `end`. It does not throw.
  using Body = void (*)(void* context, std::uint32_t begin, std::uint32_t end);

  /// `thread_count` counts the caller's thread.
  ParallelLoop(const HostTasks& tasks, std::uint32_t thread_count);

  /// Returns when all `count` items are done. Any thread may call it; they take turns.
  void run(Body body, void* context, std::uint32_t count, std::uint32_t min_range);

 private:
  struct Ranges {
    /// Takes ranges until there are none left.
    void drain();

    Body body;
    void* context;
    std::uint64_t count;
    std::uint64_t length;
    std::atomic<std::uint64_t> next{0};
  };

  void help();

  std::uint32_t helper_count_;
  std::mutex turn_mutex_;
  std::mutex mutex_;
  std::condition_variable left_;
  Ranges* open_ = nullptr;  ///< While it may have ranges left.
  std::uint32_t helping_ = 0;
  Workers helpers_;  ///< Last, so that they stop before what they use is gone.
};

}  // namespace myr
