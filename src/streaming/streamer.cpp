#include "streaming/streamer.h"

#include <algorithm>

namespace myr::streaming {

Streamer::Streamer(const StreamerOptions& options)
    : pool_(options.pool, options.report),
      tiles_(options.tiles, options.report),
      check_period_(options.reading.checkPeriod()),
      readers_(options.reading,
               [this](PageRead read) {
                 const std::scoped_lock lock(mutex_);
                 --unfinished_reads_;
                 post([this, read = std::move(read)]() mutable {
                   TilePool::owns(read) ? tiles_.finishRead(std::move(read)) : pool_.finishRead(std::move(read));
                 });
               }),
      scene_thread_(std::make_unique<Workers>(options.reading.tasks, 1, [this] { runScene(); })) {}

// Reads may go on ending until their own workers stop, and must find nobody to wake.
Streamer::~Streamer() {
  std::unique_lock lock(mutex_);
  const std::unique_ptr<Workers> stopped = std::move(scene_thread_);
  lock.unlock();
}

void Streamer::load(AssetLoad load) {
  const std::scoped_lock lock(mutex_);
  unready_[load.serial] = AssetState::kLoading;
  unsettle();
  post([this, load = std::move(load)]() mutable { pool_.load(std::move(load)); });
}

void Streamer::unload(std::uint32_t serial) {
  const std::scoped_lock lock(mutex_);
  unready_.erase(serial);
  unsettle();
  post([this, serial] {
    pool_.unload(serial);
    readers_.cancel(serial);
  });
}

void Streamer::observe(Feedback feedback) {
  const std::scoped_lock lock(mutex_);
  post([this, feedback = std::move(feedback)] {
    pool_.observeFrame(feedback.requests, feedback.moved);
    tiles_.observeFrame(feedback.tiles);
    // The first still frame is the one whose wants stand.
    latest_frame_ = feedback.moved ? 0 : feedback.frame;
    uploads_seen_ = feedback.uploads_seen;
    observed_frame_ = feedback.frame;
  });
}

void Streamer::loadTextures(std::vector<TextureLoad> loads) {
  const std::scoped_lock lock(mutex_);
  unsettle();
  post([this, loads = std::move(loads)]() mutable {
    for (TextureLoad& load : loads) tiles_.load(std::move(load));
  });
}

void Streamer::unloadTextures(std::vector<std::uint32_t> words) {
  const std::scoped_lock lock(mutex_);
  unsettle();
  post([this, words = std::move(words)] {
    for (const std::uint32_t word : words) tiles_.unload(word);
  });
}

void Streamer::post(Command command) {
  if (failure_ || !scene_thread_) return;
  commands_.push_back(std::move(command));
  if (commands_.size() == 1) scene_thread_->wake();
}

void Streamer::unsettle() {
  ++unsettling_posts_;
  status_.settled_frame = 0;
}

void Streamer::checkHealth() {
  readers_.checkHealth();
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
}

std::optional<Upload> Streamer::takeUpload() {
  const std::scoped_lock lock(mutex_);
  if (upload_) post([] {});  // a step to make the next
  oldest_in_upload_ = kNone;
  return std::exchange(upload_, std::nullopt);
}

std::unique_ptr<TileUpload> Streamer::takeTileUpload() {
  const std::scoped_lock lock(mutex_);
  if (tile_upload_) post([] {});
  return std::move(tile_upload_);
}

StreamerStatus Streamer::status() {
  const std::scoped_lock lock(mutex_);
  return status_;
}

AssetState Streamer::stateOf(std::uint32_t serial) {
  const std::scoped_lock lock(mutex_);
  const auto found = unready_.find(serial);
  return found == unready_.end() ? AssetState::kReady : found->second;
}

std::uint32_t Streamer::oldestLoading() {
  const std::scoped_lock lock(mutex_);
  const auto loading =
      std::ranges::find_if(unready_, [](const auto& entry) { return entry.second == AssetState::kLoading; });
  return std::min(oldest_in_upload_, loading == unready_.end() ? kNone : loading->first);
}

void Streamer::wait() {
  std::unique_lock lock(mutex_);
  const auto isQuiet = [&] { return failure_ || (commands_.empty() && !stepping_ && unfinished_reads_ == 0); };
  while (!goes_quiet_.wait_for(lock, check_period_, isQuiet)) {
    readers_.checkHealth();
    post([] {});  // a step to give up on slow reads
  }
  if (failure_) std::rethrow_exception(failure_);
}

void Streamer::runScene() {
  std::unique_lock lock(mutex_);
  if (failure_) return;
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

void Streamer::step(std::unique_lock<std::mutex>& lock) {
  std::vector<Command> commands = std::exchange(commands_, {});
  const std::uint64_t unsettling_posts = unsettling_posts_;
  const bool has_room = !upload_;
  const bool has_tile_room = !tile_upload_;
  lock.unlock();

  for (const Command& command : std::exchange(commands, {})) command();
  if (Readers::Clock::now() >= next_check_) {
    readers_.giveUpOnSlow();
    next_check_ = Readers::Clock::now() + check_period_;
  }
  const bool was_serving_rays = pool_.isServingRays();
  std::optional<Upload> upload;
  if (has_room) upload.emplace(pool_.makeUpload());
  if (upload && upload->writes.empty()) upload.reset();
  std::vector<PageRead> reads = pool_.startReads();
  std::ranges::move(tiles_.startReads(), std::back_inserter(reads));
  std::optional<TileUpload> tile_upload = has_tile_room ? tiles_.makeUpload() : std::nullopt;
  if (tile_upload) std::ranges::move(tiles_.startReads(), std::back_inserter(reads));
  const bool tiles_settled = tiles_.isSettled();
  const TileStats tile_stats = tiles_.stats();
  const bool starved =
      tiles_settled && !was_serving_rays && !pool_.isServingRays() && uploads_seen_ >= pool_.uploadForRays();
  const bool settled = tiles_settled && !pool_.isBusy() && uploads_seen_ == pool_.uploadsMade();

  lock.lock();
  if (upload) upload_.emplace(std::move(*upload));
  if (tile_upload) tile_upload_ = std::make_unique<TileUpload>(std::move(*tile_upload));
  for (const auto& [serial, state] : pool_.takeStateChanges()) {
    if (!unready_.contains(serial)) continue;
    unready_[serial] = state;
    if (state != AssetState::kReady) continue;
    unready_.erase(serial);
    oldest_in_upload_ = std::min(oldest_in_upload_, serial);
  }
  status_ = {.pool = pool_.stats(),
             .tiles = tile_stats,
             .settled_frame = settled && unsettling_posts == unsettling_posts_ ? latest_frame_ : 0,
             .starved_frame = starved ? observed_frame_ : status_.starved_frame};
  unfinished_reads_ += reads.size();
  readers_.start(std::move(reads));
}

}  // namespace myr::streaming
