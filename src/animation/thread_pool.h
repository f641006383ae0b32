#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

namespace myr::animation {

/// Does the items from `begin` up to `end`. It does not throw.
using Task = void (*)(void* context, std::uint32_t begin, std::uint32_t end);

/// A parallel loop, for hosts without one. Its threads sleep between loops.
class ThreadPool {
 public:
  /// The caller's thread is one of them.
  explicit ThreadPool(std::uint32_t thread_count);

  /// Returns when all `count` items are done. Any thread may call it; they take turns.
  void run(Task task, void* context, std::uint32_t count, std::uint32_t min_range);

 private:
  struct Loop {
    /// Takes ranges until there are none left.
    void drain();

    Task task;
    void* context;
    std::uint64_t count;
    std::uint64_t range;
    std::atomic<std::uint64_t> next{0};
  };

  void work(const std::stop_token& stop);

  std::mutex turn_mutex_;
  std::mutex mutex_;
  std::condition_variable_any started_;
  std::condition_variable left_;
  Loop* open_ = nullptr;  ///< While it may have ranges left.
  std::uint32_t helpers_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace myr::animation
