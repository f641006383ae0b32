#pragma once

#include <array>
#include <cstdint>

#include "gpu/commands.h"
#include "layout/view.h"
#include "render/host_shader.h"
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
  const HostShaders* shaders = nullptr;
  gpu::Buffer* report = nullptr;  ///< A layout::ViewReport, then requests.
  std::uint32_t tree_depth = 0;   ///< The most of any loaded mesh.
  layout::ViewConstants constants{};

  [[nodiscard]] bool has(std::uint32_t feature) const { return (constants.features & feature) != 0; }

  [[nodiscard]] std::uint32_t phaseCount() const { return settings->occlusion ? 2 : 1; }

  [[nodiscard]] bool listsTriangles() const { return constants.triangle_list != 0; }

  /// Those of the host, or else the forward pipeline's own.
  [[nodiscard]] gpu::Attachments attachments() const {
    const OwnAttachments* own = view->forward_attachments.get();
    return {.size = {view->size.x, view->size.y},
            .color = own != nullptr ? own->color.view() : settings->targets.color_attachment,
            .depth = own != nullptr ? own->depth.view() : settings->targets.depth_attachment,
            .reversed = constants.host_depth.x > 0.0F};
  }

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
                   {&scene->past_rigs, read},
                   {&scene->past_instances, read},
                   {&scene->grids, read},
                   {&scene->texture_memory, read}},
                  more);
  }

  /// The cascades that it is shaded with. Without any, this stands in for them.
  [[nodiscard]] gpu::Tracked* shadowMaps() const { return view->cascades ? &view->cascades->pixels : &scene->pool; }

  void dispatchQueue(VkPipeline pipeline, std::uint32_t queue) const {
    commands->dispatchIndirect(pipeline, buffers->counters, queue * sizeof(layout::Queue));
  }
  /// Returns how many draws it recorded: none without a pipeline.
  [[nodiscard]] std::uint32_t drawQueue(VkPipeline pipeline, std::uint32_t queue) const {
    if (pipeline == VK_NULL_HANDLE) return 0;
    if (layout::drawsMeshes(constants.features)) {
      commands->drawMeshesIndirect(pipeline, buffers->counters, queue * sizeof(layout::Queue));
    } else {
      commands->drawIndirect(pipeline, buffers->counters, queue * sizeof(layout::Queue));
    }
    return 1;
  }
  /// Pushes the arguments, and draws the list of triangles that they name, or else the bin.
  [[nodiscard]] std::uint32_t drawBin(VkPipeline pipeline, std::uint32_t bin, layout::PassArguments arguments) const {
    commands->push(arguments);
    return drawQueue(pipeline, arguments.list != layout::kNoList ? layout::listQueue(arguments.phase, arguments.list)
                                                                 : layout::binQueue(arguments.phase, bin));
  }
  /// Binds the resources and pushes the number of each, and calls `record` with it and its queue.
  template <typename Record>
  void forEachHostShader(std::uint32_t phase, const Record& record) const {
    for (std::uint32_t number = layout::kFirstHostShader; number < layout::kShaderCount; ++number) {
      HostShader* shader = (*shaders)[number - layout::kFirstHostShader].get();
      if (shader == nullptr) continue;
      commands->bindSecond(shader->pipelines, shader->set);
      commands->push(layout::PassArguments{phase, number});
      record(*shader, layout::shaderQueue(phase, number));
    }
  }
  /// A workgroup for each square of `side` of these pixels.
  void dispatchPixels(VkPipeline pipeline, glm::uvec2 size, std::uint32_t side = layout::kShadeTile) const {
    commands->dispatch(pipeline, divideRoundingUp(size.x, side), divideRoundingUp(size.y, side));
  }
};

/// Whether a draw with these features and this cap needs the scene's list of triangles.
constexpr bool listsTriangles(std::uint32_t features, std::uint32_t max_triangles) {
  return (features & layout::kHardwareFeatures) != 0 && max_triangles != layout::kNoTriangleCap;
}

/// The features that change what a material shader does.
constexpr std::uint32_t kShadingFeatures =
    layout::kVertexFeatures | layout::kTexturesFeature | layout::kPaintFeature | layout::kShadowsFeature;

/// Those that it takes to find the true depth of a pixel.
constexpr std::uint32_t depthFeatures(std::uint32_t features) {
  return (features & layout::kDepthBiasFeature) != 0 ? features & layout::kVertexFeatures : 0;
}

/// Whether a scene with these features can need a material shader.
constexpr bool mayNeedShader(std::uint32_t features, std::uint32_t shader) {
  constexpr std::array kNeeds{0U, layout::kTexturesFeature, layout::kPaintFeature, layout::kImpostorsFeature};
  return (features & kNeeds[shader]) == kNeeds[shader];
}

}  // namespace myr::render
