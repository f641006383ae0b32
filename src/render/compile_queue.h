#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "core/workers.h"

namespace myr::render {

/// Runs jobs that compile shaders in the background. It has no threads until it has work. Any thread may use it.
class CompileQueue {
 public:
  using Job = std::function<void()>;

  explicit CompileQueue(const HostTasks& tasks) : tasks_(tasks) {}

  /// The jobs may run side by side, on at most the first call's number of threads. `last` runs once they are all done.
  /// What a job throws is dropped: the call that needs its shader will fail the same way, and can say so.
  void add(std::vector<Job> jobs, Job last, std::uint32_t threads);
  /// Jobs that are not yet done.
  [[nodiscard]] std::uint64_t size();

 private:
  struct Batch {
    std::vector<Job> jobs;
    Job last;
    std::size_t begun = 0;
    std::size_t done = 0;
  };

  void runOne();

  HostTasks tasks_;
  std::mutex mutex_;
  std::deque<std::shared_ptr<Batch>> waiting_;  ///< Those with jobs that are yet to begin.
  std::uint64_t size_ = 0;
  std::optional<Workers> workers_;  ///< After all that they use.
};

}  // namespace myr::render
