#include "render/frames_in_flight.h"

#include <algorithm>
#include <utility>

#include "core/error.h"

namespace myr::render {
namespace {

constexpr std::uint32_t kTimedPasses = 8;

/// Empties a list. It keeps its memory for the next frame, unless this one used little of a lot.
template <typename Change>
void empty(std::pmr::vector<Change>& list) {
  constexpr std::size_t kAlwaysKept = 1U << 17U;
  if (list.capacity() > std::max(kAlwaysKept, 4 * list.size())) list = std::pmr::vector<Change>(list.get_allocator());
  list.clear();
}

}  // namespace

void Frame::grow(const gpu::Device& device, gpu::Buffer& buffer, std::uint64_t least, std::uint64_t more,
                 const char* name) {
  if (least > buffer.size())
    growth.emplace_back(&buffer, gpu::Buffer(device, least + more, gpu::Memory::kDevice, name));
}

FramesInFlight::FramesInFlight(Context& context) : context_(&context) { spare_frames_.reserve(kMaxFrames); }

Frame& FramesInFlight::begin() {
  checkArgument(frames_.size() < kMaxFrames, "{} frames are in flight: call myrCompleteFrame", kMaxFrames);
  if (spare_frames_.empty()) {
    spare_frames_.push_back({.slot = slots_, .changes = scene::Changes(&context_->staging)});
    ++slots_;
  }
  Frame& frame = spare_frames_.back();
  if (context_->is_timed && !frame.timer) frame.timer.emplace(context_->device, kTimedPasses);
  frames_.push_back(std::move(frame));
  spare_frames_.pop_back();
  frames_.back().number = ++latest_number_;
  return frames_.back();
}

void FramesInFlight::abandonLatest() {
  recycle(std::move(frames_.back()));
  frames_.pop_back();
  --latest_number_;
}

Frame& FramesInFlight::latest() {
  checkArgument(!frames_.empty(), "no frame is open: call myrBeginFrame first");
  return frames_.back();
}

std::uint64_t FramesInFlight::lastMoved() const {
  const auto found = std::ranges::find_if(frames_.rbegin(), frames_.rend(), &Frame::moved);
  return found == frames_.rend() ? 0 : found->number;
}

Frame* FramesInFlight::oldestUpTo(std::uint64_t number) {
  return !frames_.empty() && frames_.front().number <= number ? &frames_.front() : nullptr;
}

void FramesInFlight::recycleOldest() {
  recycle(std::move(frames_.front()));
  frames_.pop_front();
}

void FramesInFlight::recycle(Frame frame) {
  frame.moved = frame.is_converging = false;
  frame.upload.reset();
  frame.tiles.reset();
  frame.shaders = {};
  frame.growth.clear();
  frame.retired.clear();
  std::apply([](auto&... lists) { (empty(lists), ...); }, frame.changes.lists());
  spare_frames_.push_back(std::move(frame));
}

}  // namespace myr::render
