#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <vector>

#include "format/asset.h"
#include "streaming/readers.h"

namespace myr::streaming {

struct ImageLoad {
  /// Called on a worker, with a page's pieces and their texels. The coarsest page comes before any other.
  using Receive = std::function<void(std::span<const format::ImagePiece>, std::span<const glm::u8vec4>)>;

  std::shared_ptr<const format::Asset> asset;
  std::uint32_t image = 0;
  std::uint32_t first_level = 0;  ///< Pages that hold only finer levels are not read.
  Receive receive;
};

/// Reads the images of all loaded assets, from coarse to fine, a few pages a frame. A page that fails is reported once
/// and tried again with back-off. Any thread may call in, and only `wait` blocks.
class ImageStreamer {
 public:
  /// Its workers start with the first image. `report` is called on any thread.
  ImageStreamer(const ReadOptions& options, Pool::ErrorSink report);

  void load(std::uint32_t serial, std::vector<ImageLoad> images);
  void unload(std::uint32_t serial);
  /// Call once a frame. Rethrows whatever stopped the workers.
  void advance();
  /// Blocks until nothing more can happen without another frame.
  void wait();

  /// True while a page that has not failed is yet to be received.
  bool isBusy();
  std::uint64_t failures();

 private:
  struct Want {
    std::uint32_t page = 0;  ///< First, so that the coarsest pages of all images go first.
    std::uint64_t image = 0;
    std::uint32_t failures = 0;

    auto operator<=>(const Want&) const = default;
  };

  /// Call with the mutex held.
  void startReads();
  void finish(const PageRead& read);
  void giveUpOnSlow();

  ReadOptions options_;
  Pool::ErrorSink report_;

  std::mutex mutex_;
  std::condition_variable goes_quiet_;
  std::map<std::uint64_t, std::shared_ptr<const ImageLoad>> images_;  ///< By serial and index.
  std::set<Want> waiting_;
  std::multimap<std::uint64_t, Want> retries_;  ///< By the frame when they are due.
  std::uint64_t frame_ = 0;
  std::uint32_t reading_ = 0;
  std::uint64_t failures_ = 0;
  std::unique_ptr<Readers> readers_;  ///< Last, so that they stop before anything they use is destroyed.
};

}  // namespace myr::streaming
