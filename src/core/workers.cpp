#include "core/workers.h"

#include <algorithm>

namespace myr {

Workers::Workers(const HostTasks& tasks, std::uint32_t count, std::function<void()> work)
    : tasks_(tasks), count_(count), work_(std::move(work)) {
  if (tasks_.start != nullptr) return;
  threads_.reserve(count);
  try {
    while (threads_.size() < count) threads_.emplace_back([this] { serve(); });
  } catch (...) {
    if (threads_.empty()) throw;  // fewer will do
  }
}

Workers::~Workers() {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  changes_.notify_all();
  changes_.wait(lock, [&] { return started_ == 0; });
  lock.unlock();
  for (std::thread& thread : threads_) thread.join();
}

void Workers::wake(std::size_t times) noexcept {
  std::unique_lock lock(mutex_);
  if (stopping_ || times == 0) return;
  wakes_ += times;
  if (tasks_.start == nullptr) {
    for (std::size_t i = 0; i < std::min<std::size_t>(times, count_); ++i) changes_.notify_one();
    return;
  }
  const auto more = static_cast<std::uint32_t>(std::min<std::size_t>(times, count_ - started_));
  started_ += more;
  lock.unlock();
  for (std::uint32_t i = 0; i < more; ++i) tasks_.start(tasks_.user, runTask, this);
}

void Workers::checkHealth() {
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
}

void Workers::serve() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    changes_.wait(lock, [&] { return stopping_ || (wakes_ > 0 && !failure_); });
    drain(lock);
  }
}

void Workers::runTask(void* workers) {
  Workers& self = *static_cast<Workers*>(workers);
  std::unique_lock lock(self.mutex_);
  self.drain(lock);
  --self.started_;
  self.changes_.notify_all();
}

void Workers::drain(std::unique_lock<std::mutex>& lock) {
  while (wakes_ > 0 && !stopping_ && !failure_) {
    --wakes_;
    lock.unlock();
    try {
      work_();
      lock.lock();
    } catch (...) {
      lock.lock();
      failure_ = std::current_exception();
    }
  }
}

}  // namespace myr
