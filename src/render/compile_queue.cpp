#include "render/compile_queue.h"

#include "gpu/pipelines.h"

namespace myr::render {
namespace {

void runAhead(const CompileQueue::Job& job) noexcept {
  const gpu::Pipelines::Ahead ahead;
  try {
    job();
  } catch (...) {  // NOLINT(bugprone-empty-catch): see CompileQueue::add
  }
}

}  // namespace

void CompileQueue::add(std::vector<Job> jobs, Job last, std::uint32_t threads) {
  if (jobs.empty()) jobs.emplace_back([] {});
  const std::size_t count = jobs.size();
  std::unique_lock lock(mutex_);
  Workers& workers = workers_ ? *workers_ : workers_.emplace(tasks_, threads, [this] { runOne(); });
  waiting_.push_back(std::make_shared<Batch>(Batch{std::move(jobs), std::move(last)}));
  size_ += count;
  lock.unlock();
  workers.wake(count);
}

std::uint64_t CompileQueue::size() {
  const std::scoped_lock lock(mutex_);
  return size_;
}

void CompileQueue::runOne() {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<Batch> batch = waiting_.front();
  const Job& job = batch->jobs[batch->begun++];
  if (batch->begun == batch->jobs.size()) waiting_.pop_front();
  lock.unlock();
  runAhead(job);

  lock.lock();
  if (++batch->done == batch->jobs.size()) {
    lock.unlock();
    runAhead(batch->last);
    lock.lock();
  }
  --size_;
}

}  // namespace myr::render
