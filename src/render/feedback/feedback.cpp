#include "render/feedback/feedback.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "layout/work.h"

namespace myr::render {
namespace {

constexpr auto kFeedbackCode = std::to_array<std::uint32_t>({
#include "feedback.comp.inc"
});

/// Both buffers start with two words.
constexpr std::uint64_t kHeadBytes = sizeof(glm::uvec2);
/// A frame seldom asks for more groups than these have threads.
constexpr std::uint32_t kGatheringWorkgroups = 64;

}  // namespace

Feedback::Feedback(Context& context, GpuScene& scene)
    : context_(&context),
      scene_(&scene),
      pipeline_(context.pipelines.compute(kFeedbackCode, "feedback")),
      pending_(context.device, scene.plan.requestBytes(), gpu::Memory::kDevice, "requests") {}

VkDeviceAddress Feedback::countAddress(std::uint32_t which) const {
  return pending_.address() + (which % 2 * sizeof(std::uint32_t));
}

void Feedback::prepare(Frame& frame, scene::Scene& /*scene*/) {
  gpu::Buffer& result = results_[frame.slot];
  const std::uint64_t bytes = kHeadBytes + (scene_->plan.request_capacity * sizeof(layout::Request));
  if (result.size() == 0) result = {context_->device, bytes, gpu::Memory::kMapped, "feedback"};
  std::ranges::fill(result.mapped().first(kHeadBytes), std::byte{0});
  result.forgetUses();
}

void Feedback::describe(const Frame& /*frame*/, layout::SceneConstants& constants) const {
  constants.requests = pending_.address() + kHeadBytes;
  constants.request_count = countAddress(count_in_use_ + (has_gathered_ ? 1 : 0));
  constants.request_capacity = scene_->plan.request_capacity;
}

void Feedback::update(gpu::Commands& commands, Frame& frame) {
  if (std::exchange(has_gathered_, false)) ++count_in_use_;
  if (frame.number > 1) return;
  commands.use({{&scene_->requests, gpu::kCopyTo}});
  commands.fill(pending_, 0, kHeadBytes);
}

void Feedback::open(gpu::Commands& commands, const Frame& frame) {
  if (has_gathered_) run(commands, frame, layout::kRestoreRequests);
}

void Feedback::close(gpu::Commands& commands, const Frame& frame) {
  run(commands, frame, layout::kGatherRequests);
  has_gathered_ = true;
}

void Feedback::run(gpu::Commands& commands, const Frame& frame, std::uint32_t step) {
  const layout::SceneConstants& constants = scene_->constants;
  gpu::Buffer& result = results_[frame.slot];
  commands.use({{&scene_->requests, gpu::kComputeWrite},
                {step == layout::kGatherRequests ? &result : nullptr, gpu::kComputeWrite}});
  commands.push(layout::FeedbackArguments{.pool = constants.pool,
                                          .requests = constants.requests,
                                          .count = constants.request_count,
                                          .next_count = countAddress(count_in_use_ + 1),
                                          .feedback = result.address(),
                                          .capacity = constants.request_capacity,
                                          .step = step});
  commands.dispatch(pipeline_, kGatheringWorkgroups, 1);
}

void Feedback::publish(gpu::Commands& commands, const Frame& frame) {
  // Any shader that samples a texture may have asked for tiles, and none waits for another to.
  gpu::Tracked tiles{.last_write = gpu::kComputeWrite | gpu::kDrawWrite};
  commands.use({{&results_[frame.slot], gpu::kHostRead},
                {scene_->constants.tile_table != 0 ? &tiles : nullptr, gpu::kHostRead}});
}

std::vector<layout::Request> Feedback::read(const Frame& frame) const {
  const std::span<const std::byte> bytes = results_[frame.slot].mapped();
  std::uint32_t count = 0;
  std::memcpy(&count, bytes.data(), sizeof count);
  std::vector<layout::Request> requests(std::min(count, scene_->plan.request_capacity));
  const std::span<std::byte> copied = std::as_writable_bytes(std::span(requests));
  std::ranges::copy(bytes.subspan(kHeadBytes, copied.size()), copied.begin());
  return requests;
}

}  // namespace myr::render
