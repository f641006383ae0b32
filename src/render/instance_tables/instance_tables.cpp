#include "render/instance_tables/instance_tables.h"

namespace myr::render {

void InstanceTables::prepare(Frame& frame, scene::Scene& scene) {
  const auto grow = [&](gpu::Buffer& table, std::uint64_t each, const char* name) {
    frame.grow(context_->device, table, each * frame.instance_count, each * (frame.instance_count / 2), name);
  };
  if (scene.hasLayers()) grow(layers_, sizeof(std::uint32_t), "layers of instances");
  // Its shaders read it unasked, so it is never empty.
  if (frame.has(layout::kSceneVariants))
    frame.grow(context_->device, variant_offsets_, sizeof(std::uint32_t) * (frame.instance_count + 1),
               sizeof(std::uint32_t) * (frame.instance_count / 2), "variants of instances");
  if (scene.hasValues()) grow(values_, sizeof(layout::InstanceValues), "values of instances");
}

void InstanceTables::describe(const Frame& /*frame*/, layout::SceneConstants& constants) const {
  constants.layers = layers_.address();
  constants.variant_offsets = variant_offsets_.address();
  constants.values = values_.address();
}

}  // namespace myr::render
