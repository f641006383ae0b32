#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "streaming/pool.h"

namespace myr::streaming {

/// What the GPU asked for in one frame.
struct Feedback {
  std::vector<layout::Request> requests;
  std::uint64_t frame = 0;
  std::uint64_t uploads_seen = 0;  ///< How many uploads had been taken when the frame was drawn.
  bool moved = false;
};

struct StreamerStatus {
  PoolStats pool;
  /// The latest frame that had all that it asked for and could get; 0 while there is work to do.
  std::uint64_t settled_frame = 0;
};

/// Runs a Pool on a scene thread, and its reads on workers. Any thread may call in, and only `wait` blocks.
class Streamer {
 public:
  /// `report` is called on the scene thread.
  Streamer(const PoolShape& shape, std::uint32_t workers, Pool::ErrorSink report);

  void load(AssetLoad load);
  void unload(std::uint32_t serial);
  void observe(Feedback feedback);

  /// Takes the next upload, if one is ready. Rethrows whatever stopped the scene thread.
  std::optional<Upload> takeUpload();
  StreamerStatus status();
  /// Blocks until nothing more can happen without another frame.
  void wait();

 private:
  using Command = std::function<void()>;

  void post(Command command, bool unsettles);
  void runScene(const std::stop_token& stop);
  void step(std::unique_lock<std::mutex>& lock);
  void runWorker(const std::stop_token& stop);

  // Only the scene thread touches these.
  Pool pool_;
  std::uint64_t uploads_made_ = 0;
  std::uint64_t latest_frame_ = 0;
  std::uint64_t uploads_seen_ = 0;

  std::mutex mutex_;
  std::condition_variable_any scene_wakes_;
  std::condition_variable_any worker_wakes_;
  std::condition_variable goes_quiet_;
  std::vector<Command> commands_;
  std::deque<PageRead> reads_;
  std::size_t unfinished_reads_ = 0;
  std::uint64_t unsettling_posts_ = 0;
  bool stepping_ = false;
  std::optional<Upload> upload_;
  StreamerStatus status_;
  std::exception_ptr failure_;

  std::vector<std::jthread> threads_;  ///< Last, so that they stop before anything they use is destroyed.
};

}  // namespace myr::streaming
