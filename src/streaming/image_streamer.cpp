#include "streaming/image_streamer.h"

#include <algorithm>

#include "core/formatted.h"
#include "streaming/retry.h"

namespace myr::streaming {
namespace {

/// Each is at most a megabyte.
constexpr std::uint32_t kPagesAFrame = 16;

PageFetch fetchOf(const std::shared_ptr<const ImageLoad>& load, std::uint32_t page) {
  const auto start = [load, page](const PageFetch::Deliver& deliver) {
    // The host may keep this for longer than the renderer lasts, so it must not keep the receiver.
    load->asset->startImageRead(
        load->image, page, [asset = load->asset, weak = std::weak_ptr(load), page, deliver](ReadResult result) {
          deliver([asset, weak, page, result = std::move(result)]() mutable {
            if (const std::shared_ptr<const ImageLoad> wanted = weak.lock()) {
              wanted->receive(asset->images()[wanted->image].pages[page].pieces,
                              asset->unpackImage(wanted->image, page, std::move(result).take()));
            }
            return LoadedPage{};
          });
        });
  };
  return {.name = load->asset->imagePageName(load->image, page), .start = start};
}

}  // namespace

ImageStreamer::ImageStreamer(const ReadOptions& options, Pool::ErrorSink report)
    : options_(options), report_(std::move(report)) {}

void ImageStreamer::load(std::uint32_t serial, std::vector<ImageLoad> images) {
  if (images.empty()) return;
  const std::scoped_lock lock(mutex_);
  if (!readers_) readers_ = std::make_unique<Readers>(options_, [this](const PageRead& read) { finish(read); });
  for (ImageLoad& load : images) {
    const std::uint64_t key = meshKey(serial, load.image);
    images_[key] = std::make_shared<const ImageLoad>(std::move(load));
    waiting_.insert({.image = key});
  }
  startReads();
}

void ImageStreamer::unload(std::uint32_t serial) {
  const std::scoped_lock lock(mutex_);
  images_.erase(images_.lower_bound(meshKey(serial, 0)), images_.upper_bound(meshKey(serial, kNone)));
  std::erase_if(waiting_, [&](const Want& want) { return !images_.contains(want.image); });
  std::erase_if(retries_, [&](const auto& retry) { return !images_.contains(retry.second.image); });
}

void ImageStreamer::advance() {
  giveUpOnSlow();
  const std::scoped_lock lock(mutex_);
  ++frame_;
  while (!retries_.empty() && retries_.begin()->first <= frame_) {
    waiting_.insert(retries_.extract(retries_.begin()).mapped());
  }
  startReads();
}

void ImageStreamer::startReads() {
  std::vector<PageRead> reads;
  while (!waiting_.empty() && reading_ + reads.size() < kPagesAFrame) {
    const Want want = waiting_.extract(waiting_.begin()).value();
    reads.push_back({.id = {want.image, want.page},
                     .fetch = fetchOf(images_.at(want.image), want.page),
                     .earlier_failures = want.failures});
  }
  if (reads.empty()) return;
  reading_ += static_cast<std::uint32_t>(reads.size());
  readers_->start(std::move(reads));
}

void ImageStreamer::finish(const PageRead& read) {
  const std::scoped_lock lock(mutex_);
  --reading_;
  goes_quiet_.notify_all();
  const auto found = images_.find(read.id.mesh);
  if (found == images_.end()) return;

  if (!read.page) {
    retries_.emplace(frame_ + framesToRetry(read.earlier_failures),
                     Want{read.id.group, read.id.mesh, read.earlier_failures + 1});
    if (read.earlier_failures > 0) return;
    ++failures_;
    report_(formatted("{}: {}", read.fetch.name, read.failure));
  } else if (read.id.group == 0) {
    const ImageLoad& load = *found->second;
    const auto& pages = load.asset->images()[load.image].pages;
    for (std::uint32_t page = 1; page < pages.size() && pages[page].pieces.front().level >= load.first_level; ++page) {
      waiting_.insert({.page = page, .image = read.id.mesh});
    }
  }
}

void ImageStreamer::giveUpOnSlow() {
  std::unique_lock lock(mutex_);
  if (reading_ == 0) return;
  lock.unlock();
  readers_->checkHealth();
  readers_->giveUpOnSlow();
}

void ImageStreamer::wait() {
  std::unique_lock lock(mutex_);
  while (!goes_quiet_.wait_for(lock, options_.checkPeriod(), [&] { return reading_ == 0; })) {
    lock.unlock();
    giveUpOnSlow();
    lock.lock();
  }
}

bool ImageStreamer::isBusy() {
  const std::scoped_lock lock(mutex_);
  return reading_ > 0 || !waiting_.empty();
}

std::uint64_t ImageStreamer::failures() {
  const std::scoped_lock lock(mutex_);
  return failures_;
}

}  // namespace myr::streaming
