#include "render/frames_in_flight.h"

#include <algorithm>
#include <utility>

#include "core/error.h"

namespace myr::render {
namespace {

/// Far more than any engine keeps in flight: a host that gets here has forgotten to complete its frames.
constexpr std::size_t kMaxFrames = 16;

/// Empties a list. It keeps its memory for the next frame, unless this one used little of a lot.
template <typename Change>
void empty(std::pmr::vector<Change>& list) {
  constexpr std::size_t kAlwaysKept = 1U << 17U;
  if (list.capacity() > std::max(kAlwaysKept, 4 * list.size())) list = std::pmr::vector<Change>(list.get_allocator());
  list.clear();
}

}  // namespace

FramesInFlight::FramesInFlight(const gpu::Pipelines& pipelines, std::pmr::memory_resource* change_memory,
                               std::uint32_t request_capacity, bool timed)
    : pipelines_(&pipelines), change_memory_(change_memory), request_capacity_(request_capacity), timed_(timed) {
  spare_frames_.reserve(kMaxFrames);
}

Frame& FramesInFlight::begin() {
  checkArgument(frames_.size() < kMaxFrames, "{} frames are in flight: call myrCompleteFrame", kMaxFrames);
  if (spare_frames_.empty()) spare_frames_.push_back({.changes = scene::Changes(change_memory_)});
  Frame& frame = spare_frames_.back();
  if (timed_ && !frame.timer) frame.timer.emplace(pipelines_->device());
  frames_.push_back(std::move(frame));
  spare_frames_.pop_back();
  frames_.back().number = ++latest_number_;
  return frames_.back();
}

void FramesInFlight::checkOpen() const {
  checkArgument(!frames_.empty(), "no frame is open: call myrBeginFrame first");
}

void FramesInFlight::abandonLatest() {
  recycle(std::move(frames_.back()));
  frames_.pop_back();
  --latest_number_;
}

void FramesInFlight::reserveDraws(std::size_t count) {
  const gpu::Device& device = pipelines_->device();
  const std::uint64_t report_bytes = sizeof(layout::ViewReport) + (request_capacity_ * sizeof(layout::Request));
  while (spare_draws_.size() < count) {
    spare_draws_.push_back({.descriptors = gpu::DescriptorSet(pipelines_->setLayout()),
                            .report = gpu::Buffer(device, report_bytes, gpu::Memory::kMapped, "report"),
                            .timer = timed_ ? std::optional<gpu::Timer>(device) : std::nullopt});
  }
}

Draw& FramesInFlight::addDraw(std::shared_ptr<View> view, const ViewSettings& settings, bool is_helper) {
  reserveDraws(1);
  latest().draws.splice(latest().draws.end(), spare_draws_, spare_draws_.begin());
  Draw& draw = latest().draws.back();
  draw.view = std::move(view);
  draw.settings = settings;
  draw.is_helper = is_helper;
  // If the host never submits the frame, this reads as empty. Reusing it needs no barrier: the host has waited.
  std::ranges::fill(draw.report.mapped().first(sizeof(layout::ViewReport)), std::byte{0});
  static_cast<gpu::Tracked&>(draw.report) = {};
  return draw;
}

Frame* FramesInFlight::oldestUpTo(std::uint64_t number) {
  return !frames_.empty() && frames_.front().number <= number ? &frames_.front() : nullptr;
}

void FramesInFlight::recycleOldest() {
  recycle(std::move(frames_.front()));
  frames_.pop_front();
}

void FramesInFlight::recycle(Frame frame) {
  for (Draw& draw : frame.draws) draw.view.reset();
  spare_draws_.splice(spare_draws_.end(), frame.draws);
  frame.upload.reset();
  frame.shaders = {};
  frame.textures = {};
  frame.growth.clear();
  frame.retired.clear();
  frame.rays.reset();
  static_cast<gpu::Tracked&>(frame.events) = {};
  std::apply([](auto&... lists) { (empty(lists), ...); }, frame.changes.lists());
  spare_frames_.push_back(std::move(frame));
}

}  // namespace myr::render
