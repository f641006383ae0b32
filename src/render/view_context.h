#pragma once

#include <array>
#include <cstdint>

#include "gpu/commands.h"
#include "layout/view.h"
#include "render/scene_buffers.h"
#include "render/view.h"

namespace myr::render {

/// Everything that a pass may use while one view is recorded.
struct ViewContext {
  gpu::Commands* commands = nullptr;
  SceneBuffers* scene = nullptr;
  ViewBuffers* buffers = nullptr;
  View* view = nullptr;
  const ViewSettings* settings = nullptr;
  const gpu::DescriptorSet* descriptors = nullptr;
  gpu::Buffer* report = nullptr;  ///< A layout::ViewReport, then requests.
  std::uint32_t tree_depth = 0;   ///< The most of any loaded mesh.
  layout::ViewConstants constants{};

  [[nodiscard]] bool has(std::uint32_t feature) const { return (constants.features & feature) != 0; }

  /// As Commands::use, for work that also reads the scene, the work lists and the constants in the given way.
  void use(gpu::Access read, gpu::Commands::Uses more) const {
    commands->use({{&buffers->constants, read},
                   {&buffers->counters, read | gpu::kIndirect},
                   {&scene->helper.counters, read},
                   {&scene->instances, read},
                   {&scene->extras, read},
                   {&scene->pool, read},
                   {&scene->work, read},
                   {&scene->records, read},
                   {&scene->plants, read},
                   {&scene->rigs, read},
                   {&scene->texture_memory, read}},
                  more);
  }

  /// The cascades that it is shaded with. Without any, this stands in for them.
  [[nodiscard]] gpu::Tracked* shadowMaps() const { return view->cascades ? &view->cascades->pixels : &scene->pool; }

  void dispatchQueue(VkPipeline pipeline, std::uint32_t queue) const {
    commands->dispatchIndirect(pipeline, buffers->counters, queue * sizeof(layout::Queue));
  }
  void drawQueue(VkPipeline pipeline, std::uint32_t queue) const {
    commands->drawIndirect(pipeline, buffers->counters, queue * sizeof(layout::Queue));
  }
  /// A workgroup for each square of `side` of these pixels.
  void dispatchPixels(VkPipeline pipeline, glm::uvec2 size, std::uint32_t side = layout::kShadeTile) const {
    commands->dispatch(pipeline, divideRoundingUp(size.x, side), divideRoundingUp(size.y, side));
  }
};

/// The features that change what a material shader does.
constexpr std::uint32_t kShadingFeatures =
    layout::kVertexFeatures | layout::kTexturesFeature | layout::kPaintFeature | layout::kShadowsFeature;

/// Whether a scene with these features can need a material shader.
constexpr bool mayNeedShader(std::uint32_t features, std::uint32_t shader) {
  constexpr std::array kNeeds{0U, layout::kTexturesFeature, layout::kPaintFeature, layout::kImpostorsFeature};
  return (features & kNeeds[shader]) == kNeeds[shader];
}

}  // namespace myr::render
