#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "core/workers.h"
#include "streaming/pool.h"

namespace myr::streaming {

struct ReadOptions {
  HostTasks tasks;
  std::uint32_t workers = 1;
  std::chrono::milliseconds patience{1000};  ///< With a read.

  /// How often to look for reads that have run out of it.
  [[nodiscard]] std::chrono::milliseconds checkPeriod() const { return (patience / 4) + std::chrono::milliseconds(1); }
};

/// Runs fetches on workers. One that takes too long is given up as failed, and gets twice as long the next time.
class Readers {
 public:
  using Clock = std::chrono::steady_clock;
  /// Called once for each read, on a worker or within the two functions that end reads.
  using Finished = std::function<void(PageRead)>;

  Readers(const ReadOptions& options, Finished finished);
  Readers(Readers&&) = delete;
  ~Readers();

  void start(std::vector<PageRead> reads);
  /// Ends the reads of an asset that have not started, as failed.
  void cancel(std::uint32_t serial);
  /// Call several times within the patience, while any read is unfinished.
  void giveUpOnSlow();
  /// Rethrows whatever stopped the workers. Their reads will never end.
  void checkHealth();

 private:
  /// A host may deliver a read after this is gone, so what that touches is shared.
  class Shared;

  std::shared_ptr<Shared> shared_;
};

}  // namespace myr::streaming
