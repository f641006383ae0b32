#include "render/motion/motion.h"

#include "layout/lod.h"

namespace myr::render {

void Motion::prepare(Frame& frame, scene::Scene& scene) {
  if (!frame.has(layout::kSceneMotion)) return;
  frame.grow(context_->device, past_instances_, scene_->plan.max_instances * sizeof(layout::PastInstance), 0,
             "past instances");
  frame.grow(context_->device, past_rigs_, Poses::bytesOf(scene), Poses::bytesOf(scene) / 2, "past rigs");
}

void Motion::describe(const Frame& frame, layout::SceneConstants& constants) const {
  constants.past_instances = past_instances_.address();
  constants.past_rigs = (frame.changes.rig_writes.empty() ? poses_->rigs() : past_rigs_).address();
}

void Motion::update(gpu::Commands& commands, Frame& frame) {
  if (frame.changes.rig_writes.empty() || past_rigs_.size() == 0) return;
  commands.use({{&scene_->memory, gpu::kCopyFrom | gpu::kCopyTo}});
  commands.copy(poses_->rigs(), past_rigs_);
}

void Motion::count(RendererStats& stats) { stats.state_bytes += past_instances_.size() + past_rigs_.size(); }

}  // namespace myr::render
