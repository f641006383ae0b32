#include "animation/thread_pool.h"

#include <algorithm>

namespace myr::animation {
namespace {

/// Enough that the others can take over from a thread that wakes late.
constexpr std::size_t kRangesPerThread = 8;

}  // namespace

ThreadPool::ThreadPool(std::uint32_t thread_count) {
  for (std::uint32_t i = 1; i < thread_count; ++i) {
    threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
  }
}

void ThreadPool::Loop::drain() {
  for (std::uint64_t begin = next.fetch_add(range); begin < count; begin = next.fetch_add(range)) {
    task(context, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(std::min(begin + range, count)));
  }
}

void ThreadPool::run(Task task, void* context, std::uint32_t count, std::uint32_t min_range) {
  if (threads_.empty() || count <= min_range) {
    task(context, 0, count);
    return;
  }
  const std::size_t even_range = count / ((threads_.size() + 1) * kRangesPerThread);
  Loop loop{task, context, count, std::max<std::uint64_t>(min_range, even_range)};

  const std::scoped_lock turn(turn_mutex_);
  std::unique_lock lock(mutex_);
  open_ = &loop;
  lock.unlock();
  started_.notify_all();
  loop.drain();

  // Threads that have not woken by now are not waited for.
  lock.lock();
  open_ = nullptr;
  left_.wait(lock, [&] { return helpers_ == 0; });
}

void ThreadPool::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (started_.wait(lock, stop, [&] { return open_ != nullptr; })) {
    Loop& loop = *open_;
    ++helpers_;
    lock.unlock();
    loop.drain();
    lock.lock();
    open_ = nullptr;
    if (--helpers_ == 0) left_.notify_one();
  }
}

}  // namespace myr::animation
