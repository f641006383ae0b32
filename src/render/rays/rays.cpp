#include "render/rays/rays.h"

#include "render/view_kind.h"

namespace myr::render {
namespace {

constexpr auto kCastRaysCode = std::to_array<std::uint32_t>({
#include "cast_rays.comp.inc"
});

}  // namespace

Rays::Pipelines Rays::pipelinesFor(layout::SceneFeatures features) const {
  return {InstanceBvh::compile(context_->pipelines, features),
          context_->pipelines.compute(kCastRaysCode, "cast rays",
                                      specialize(0, features & (layout::kSceneVertices | layout::kSceneCutouts)))};
}

void Rays::enable(layout::SceneFeatures features) {
  if (is_enabled_) return;
  static_cast<void>(pipelinesFor(features));
  is_enabled_ = true;
}

void Rays::compile(layout::SceneFeatures features) {
  if (is_enabled_) static_cast<void>(pipelinesFor(features));
}

void Rays::prepare(Frame& frame, scene::Scene& /*scene*/) {
  Cast& cast = casts_[frame.slot];
  cast.batch.reset();
  if (!queries_.beginFrame(frame.number)) return;
  if (!bvh_) {
    constants_ = {context_->device, gpu::kSecondBlockOffset + sizeof(layout::Queries), gpu::Memory::kDevice,
                  "constants of rays"};
    bvh_.emplace(context_->device, scene_->plan.max_instances);
  }
  if (!cast.descriptors) cast.descriptors.emplace(context_->set_layout);
  cast.batch.emplace(queries_.gather(frame.oldest_loading, &context_->staging));
}

void Rays::simulate(gpu::Commands& commands, Frame& frame) {
  if (!bvh_) return;
  if (frame.upload || !frame.changes.empty()) bvh_->invalidate();
  Cast& cast = casts_[frame.slot];
  if (!cast.batch || !cast.descriptors) return;
  queries_.confirm(*cast.batch);
  frame.moved = frame.moved || cast.batch->has_precise;
  if (!cast.batch->rays.empty()) record(commands, frame, *cast.batch, *cast.descriptors, *bvh_);
}

void Rays::record(gpu::Commands& commands, const Frame& frame, RayBatch& batch, const gpu::DescriptorSet& descriptors,
                  InstanceBvh& bvh) {
  const Pipelines pipelines = pipelinesFor(frame.features);
  layout::Queries queries{.rays = context_->staging.addressOf(batch.rays.data()),
                          .hits = context_->staging.addressOf(batch.hits.data()),
                          .ray_count = static_cast<std::uint32_t>(batch.rays.size())};
  bvh.describe(queries, frame.instance_count);
  gpu::Bindings bindings = scene_->bindings;
  bindings.constants = &constants_;
  descriptors.write(bindings);

  commands.pass("rays", [&] {
    commands.bind(descriptors);
    commands.use({{&constants_, gpu::kCopyTo}});
    scene_->writeConstants(commands, constants_, queries);
    commands.use({{&constants_, gpu::kComputeRead}});
    bvh.build(commands, pipelines.build, *scene_, queries);

    feedback_->open(commands, frame);
    commands.use({{&scene_->memory, gpu::kComputeRead},
                  {&scene_->scratch, gpu::kComputeRead},
                  {&scene_->requests, gpu::kComputeWrite},
                  {&batch.hit_memory, gpu::kComputeWrite}});
    commands.dispatchMany(pipelines.cast, queries.ray_count);
    feedback_->close(commands, frame);
    commands.use({{&batch.hit_memory, gpu::kHostRead}});
    feedback_->publish(commands, frame);
  });
}

void Rays::readBack(const Frame& frame, scene::Scene& scene, const streaming::StreamerStatus& status) {
  std::optional<RayBatch>& batch = casts_[frame.slot].batch;
  if (!batch) return;
  queries_.answer(*batch, frame.changes.batch, scene);
  queries_.giveUp(status.starved_frame);
  batch.reset();
}

void Rays::count(RendererStats& stats) { stats.state_bytes += bvh_ ? bvh_->bytes() + constants_.size() : 0; }

}  // namespace myr::render
