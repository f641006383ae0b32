#include "core/parallel_loop.h"

#include <algorithm>

namespace myr {
namespace {

/// Enough that the others can take over from a thread that wakes late.
constexpr std::uint64_t kRangesPerThread = 8;

}  // namespace

ParallelLoop::ParallelLoop(const HostTasks& tasks, std::uint32_t thread_count)
    : helper_count_(std::max(thread_count, 1U) - 1), helpers_(tasks, helper_count_, [this] { help(); }) {}

void ParallelLoop::Ranges::drain() {
  for (std::uint64_t begin = next.fetch_add(length); begin < count; begin = next.fetch_add(length)) {
    body(context, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(std::min(begin + length, count)));
  }
}

void ParallelLoop::run(Body body, void* context, std::uint32_t count, std::uint32_t min_range) {
  if (helper_count_ == 0 || count <= min_range) {
    body(context, 0, count);
    return;
  }
  const std::uint64_t even_length = count / ((helper_count_ + 1) * kRangesPerThread);
  Ranges ranges{body, context, count, std::max<std::uint64_t>(min_range, even_length)};

  const std::scoped_lock turn(turn_mutex_);
  std::unique_lock lock(mutex_);
  open_ = &ranges;
  lock.unlock();
  helpers_.wake(helper_count_);
  ranges.drain();

  // Helpers that have not begun by now are not waited for: a host's tasks may all be queued behind this one.
  lock.lock();
  open_ = nullptr;
  left_.wait(lock, [&] { return helping_ == 0; });
}

void ParallelLoop::help() {
  std::unique_lock lock(mutex_);
  Ranges* ranges = open_;
  if (ranges == nullptr) return;
  ++helping_;
  lock.unlock();
  ranges->drain();
  lock.lock();
  open_ = nullptr;
  if (--helping_ == 0) left_.notify_one();
}

}  // namespace myr
