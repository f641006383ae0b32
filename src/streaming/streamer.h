#pragma once

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "streaming/pool.h"
#include "streaming/readers.h"
#include "streaming/textures/tile_pool.h"

namespace myr::streaming {

struct StreamerOptions {
  PoolShape pool;
  TilePoolShape tiles;
  ReadOptions reading;
  Pool::ErrorSink report;  ///< Called on the scene thread.
};

/// What the GPU asked for in one frame.
struct Feedback {
  std::vector<layout::Request> requests;
  std::uint64_t frame = 0;
  std::uint64_t uploads_seen = 0;  ///< How many uploads had been taken when the frame was drawn.
  bool moved = false;
  TileFeedback tiles;
};

struct StreamerStatus {
  PoolStats pool;
  TileStats tiles;
  /// The latest frame that had all that it asked for and could get; 0 while there is work to do.
  std::uint64_t settled_frame = 0;
  /// The latest frame whose precise rays had every page that they could get.
  std::uint64_t starved_frame = 0;
};

/// Runs a Pool and a TilePool on one worker at a time, the scene thread, and their reads on others. Any thread may call
/// in, and only `wait` blocks.
class Streamer {
 public:
  explicit Streamer(const StreamerOptions& options);
  Streamer(Streamer&&) = delete;
  ~Streamer();

  void load(AssetLoad load);
  void unload(std::uint32_t serial);
  void observe(Feedback feedback);
  void loadTextures(std::vector<TextureLoad> loads);
  void unloadTextures(std::vector<std::uint32_t> words);

  /// Rethrows whatever stopped the scene thread.
  void checkHealth();
  /// Takes the next upload, if one is ready.
  std::optional<Upload> takeUpload();
  std::unique_ptr<TileUpload> takeTileUpload();
  StreamerStatus status();
  /// An asset that is ready is in the upload that is taken next, or in an earlier one.
  AssetState stateOf(std::uint32_t serial);
  /// The least serial of the assets that are not yet in an upload that has been taken, and have not failed; or kNone.
  std::uint32_t oldestLoading();
  /// Blocks until nothing more can happen without another frame.
  void wait();

 private:
  using Command = std::function<void()>;

  /// Call with the mutex held.
  void post(Command command);
  void unsettle();
  void runScene();
  void step(std::unique_lock<std::mutex>& lock);

  // Only the scene thread touches these.
  Pool pool_;
  TilePool tiles_;
  std::chrono::milliseconds check_period_;
  Readers::Clock::time_point next_check_;
  std::uint64_t latest_frame_ = 0;
  std::uint64_t uploads_seen_ = 0;
  std::uint64_t observed_frame_ = 0;

  std::mutex mutex_;
  std::condition_variable goes_quiet_;
  std::vector<Command> commands_;
  std::size_t unfinished_reads_ = 0;
  std::uint64_t unsettling_posts_ = 0;
  bool stepping_ = false;
  std::optional<Upload> upload_;
  std::unique_ptr<TileUpload> tile_upload_;
  std::uint32_t oldest_in_upload_ = kNone;  ///< The least serial of the assets that it makes ready.
  StreamerStatus status_;
  std::map<std::uint32_t, AssetState> unready_;  ///< By serial.
  std::exception_ptr failure_;

  // Last, so that they stop before anything they use is destroyed.
  Readers readers_;
  std::unique_ptr<Workers> scene_thread_;  ///< Null once it has stopped.
};

}  // namespace myr::streaming
