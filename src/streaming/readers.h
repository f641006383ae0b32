#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <thread>
#include <vector>

#include "streaming/pool.h"

namespace myr::streaming {

/// Runs fetches on workers. One that takes too long is given up as failed, and gets twice as long the next time.
class Readers {
 public:
  using Clock = std::chrono::steady_clock;
  /// Called once for each read, on a worker or within the two functions that end reads.
  using Finished = std::function<void(PageRead)>;

  Readers(std::uint32_t workers, Clock::duration patience, Finished finished);
  Readers(Readers&&) = delete;
  ~Readers();

  void start(std::vector<PageRead> reads);
  /// Ends the reads of an asset that have not started, as failed.
  void cancel(std::uint32_t serial);
  /// Call several times within the patience, while any read is unfinished.
  void giveUpOnSlow();

 private:
  /// A host may deliver a read after this is gone, so what that touches is shared.
  class Shared;

  std::shared_ptr<Shared> shared_;
  std::vector<std::jthread> threads_;
};

}  // namespace myr::streaming
