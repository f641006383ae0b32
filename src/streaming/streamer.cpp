#include "streaming/streamer.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace myr::streaming {

Streamer::Streamer(const PoolShape& shape, std::uint32_t workers, Pool::ErrorSink report)
    : pool_(shape, std::move(report)) {
  threads_.emplace_back([this](const std::stop_token& stop) { runScene(stop); });
  for (std::uint32_t i = 0; i < workers; ++i) {
    threads_.emplace_back([this](const std::stop_token& stop) { runWorker(stop); });
  }
}

void Streamer::load(AssetLoad load) {
  post([this, load = std::move(load)] { pool_.load(load); }, true);
}

void Streamer::unload(std::uint32_t serial) {
  post([this, serial] { pool_.unload(serial); }, true);
}

void Streamer::observe(Feedback feedback) {
  post(
      [this, feedback = std::move(feedback)] {
        pool_.observeFrame(feedback.requests, feedback.moved);
        latest_frame_ = feedback.frame;
        uploads_seen_ = feedback.uploads_seen;
      },
      false);
}

void Streamer::post(Command command, bool unsettles) {
  const std::scoped_lock lock(mutex_);
  if (failure_) return;
  commands_.push_back(std::move(command));
  if (unsettles) {
    ++unsettling_posts_;
    status_.settled_frame = 0;
  }
  scene_wakes_.notify_one();
}

std::optional<Upload> Streamer::takeUpload() {
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  if (upload_) {
    commands_.emplace_back([] {});  // a step to make the next
    scene_wakes_.notify_one();
  }
  return std::exchange(upload_, std::nullopt);
}

StreamerStatus Streamer::status() {
  const std::scoped_lock lock(mutex_);
  return status_;
}

void Streamer::wait() {
  std::unique_lock lock(mutex_);
  goes_quiet_.wait(lock, [&] { return failure_ || (commands_.empty() && !stepping_ && unfinished_reads_ == 0); });
}

void Streamer::runScene(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (!failure_ && scene_wakes_.wait(lock, stop, [&] { return !commands_.empty(); }) && !stop.stop_requested()) {
    stepping_ = true;
    try {
      step(lock);
    } catch (...) {
      if (!lock.owns_lock()) lock.lock();
      failure_ = std::current_exception();
    }
    stepping_ = false;
    goes_quiet_.notify_all();
  }
}

void Streamer::step(std::unique_lock<std::mutex>& lock) {
  const std::vector<Command> commands = std::exchange(commands_, {});
  const std::uint64_t unsettling_posts = unsettling_posts_;
  const bool has_room = !upload_;
  lock.unlock();

  for (const Command& command : commands) command();
  Upload upload = has_room ? pool_.makeUpload() : Upload{};
  if (!upload.writes.empty()) ++uploads_made_;
  std::vector<PageRead> reads = pool_.startReads();
  const bool settled = !pool_.isBusy() && uploads_seen_ == uploads_made_;

  lock.lock();
  if (!upload.writes.empty()) upload_ = std::move(upload);
  unfinished_reads_ += reads.size();
  std::ranges::move(reads, std::back_inserter(reads_));
  if (!reads.empty()) worker_wakes_.notify_all();
  status_ = {.pool = pool_.stats(),
             .settled_frame = settled && unsettling_posts == unsettling_posts_ ? latest_frame_ : 0};
}

void Streamer::runWorker(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (worker_wakes_.wait(lock, stop, [&] { return !reads_.empty(); }) && !stop.stop_requested()) {
    PageRead read = std::move(reads_.front());
    reads_.pop_front();
    lock.unlock();
    read.run();
    lock.lock();
    commands_.emplace_back([this, read = std::move(read)]() mutable { pool_.finishRead(std::move(read)); });
    --unfinished_reads_;
    scene_wakes_.notify_one();
  }
}

}  // namespace myr::streaming
