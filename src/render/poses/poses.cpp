#include "render/poses/poses.h"

#include <algorithm>
#include <array>

#include "layout/work.h"

namespace myr::render {
namespace {

constexpr auto kPoseRigsCode = std::to_array<std::uint32_t>({
#include "pose_rigs.comp.inc"
});

}  // namespace

Poses::Poses(Context& context, GpuScene& scene) : context_(&context), scene_(&scene) {}

VkPipeline Poses::pipeline() const { return context_->pipelines.compute(kPoseRigsCode, "pose rigs"); }

void Poses::compile(layout::SceneFeatures features) {
  if (hasAny(features, layout::kSceneRigs)) static_cast<void>(pipeline());
}

void Poses::prepare(Frame& frame, scene::Scene& scene) {
  frame.grow(context_->device, rigs_, bytesOf(scene), bytesOf(scene) / 2, "rigs");
}

void Poses::describe(const Frame& /*frame*/, layout::SceneConstants& constants) const {
  constants.rigs = rigs_.address();
}

void Poses::update(gpu::Commands& commands, Frame& frame) {
  const scene::Changes& changes = frame.changes;
  if (changes.rig_writes.empty()) return;
  scene_->write(commands, rigs_, changes.rig_slots.data(), changes.rig_writes);
  const layout::RigArguments arguments{.slots = rigs_.address(),
                                       .rigs = context_->staging.addressOf(changes.posed_rigs.data()),
                                       .count = static_cast<std::uint32_t>(changes.posed_rigs.size()),
                                       .batch = changes.batch};
  commands.use({{&scene_->memory, gpu::kComputeWrite}});
  commands.push(arguments);
  commands.dispatch(pipeline(), std::min(arguments.count, layout::kMaxWorkgroups), 1);
}

void Poses::count(RendererStats& stats) { stats.pose_bytes += rigs_.size(); }

}  // namespace myr::render
