#pragma once

#include <cstdint>
#include <span>

#include "render/scene/gpu_scene.h"
#include "render/views/view.h"
#include "render/views/work_lists.h"

namespace myr::render {

/// Everything that a pass may use while one traversal is recorded: of some of a draw's views, of their cascades,
/// or of the maps of lights.
struct Traversal {
  gpu::Commands* commands = nullptr;
  const Frame* frame = nullptr;
  GpuScene* scene = nullptr;
  WorkLists* work = nullptr;
  const Targets* targets = nullptr;
  gpu::Buffer* report = nullptr;
  gpu::Tracked* light_maps = nullptr;  ///< If it is shaded with them.
  View* view = nullptr;                ///< That is drawn, or that the casters are drawn for.

  ViewKind kind;
  TraversalBuffers* buffers = nullptr;
  const gpu::DescriptorSet* descriptors = nullptr;
  VisibilityBuffer* visibility = nullptr;
  std::uint32_t first_view = 0;  ///< In that buffer.
  std::span<const layout::View> views;
  std::span<const glm::vec4> clip_planes;
  std::optional<std::uint32_t> picked_view;  ///< Among the views.
  layout::DrawConstants constants{};

  template <typename Features>
  [[nodiscard]] bool has(Features any) const {
    return kind.has(any);
  }
  [[nodiscard]] std::uint32_t phaseCount() const { return constants.cut.occlusion != 0 ? 2 : 1; }
  /// Whether what is past its cap on triangles needs a pass of its own.
  [[nodiscard]] bool maySpill() const {
    return has(layout::kViewHardwareOnly) && constants.cut.max_triangles != layout::kNoTriangleCap;
  }
  /// A draw with no image at all is there to get things ready, and only shading finds the tiles that it will need.
  [[nodiscard]] bool shadesForTiles() const {
    return targets->mask() == 0 && targets->depth_attachment == VK_NULL_HANDLE &&
           (has(layout::kSceneTextures | layout::kScenePaint) || constants.cut.mode == layout::kTextureLevelMode);
  }
  [[nodiscard]] bool makesLight() const { return targets->hasLight() || shadesForTiles(); }
  /// The cascades that it is shaded with, if any.
  [[nodiscard]] gpu::Tracked* shadowMaps() const { return view->shadows ? &view->shadows->maps.pixels : nullptr; }
  /// In the view's buffer of them.
  [[nodiscard]] std::uint64_t clipPlaneOffset() const {
    return has(layout::kViewCasting) ? view->clip_planes.size() / (1 + layout::kCascadeCount) : 0;
  }
  /// Of a view, in the host's images.
  [[nodiscard]] glm::uvec2 targetSize() const { return constants.size / constants.supersampling; }

  /// The host's, where the views lie.
  [[nodiscard]] gpu::Attachments hostAttachments() const {
    const glm::ivec2 origin = constants.target_origin;
    return {.origin = {origin.x, origin.y},
            .size = {constants.target_size.x, constants.target_size.y},
            .color = targets->color_attachment,
            .depth = targets->depth_attachment,
            .reversed = views.front().host_depth.z > 0.0F};
  }

  /// As Commands::use, for work that also reads the scene, the work lists and the constants in the given way.
  void use(gpu::Access read, gpu::Commands::Uses more) const {
    commands->use({{&buffers->constants, read},
                   {&buffers->counters, read | gpu::kIndirect},
                   {&work->of_casters.constants, read},
                   {&work->of_casters.counters, read},
                   {light_maps, read},
                   {&scene->memory, read},
                   {&scene->scratch, read}},
                  more);
  }

  void dispatchQueue(VkPipeline pipeline, std::uint32_t queue) const {
    commands->dispatchIndirect(pipeline, buffers->counters, queue * sizeof(layout::Queue));
  }
  /// A workgroup for each square of `side` of these pixels, in each view.
  void dispatchPixels(VkPipeline pipeline, glm::uvec2 size, std::uint32_t side = layout::kShadeTile) const {
    commands->dispatch(pipeline, divideRoundingUp(size.x, side), divideRoundingUp(size.y, side), constants.view_count);
  }
  /// Binds the resources of each, pushes its number with the arguments, and calls `record` with it and that number.
  template <typename Record>
  void forEachHostShader(layout::PassArguments arguments, const Record& record) const {
    for (std::uint32_t number = layout::kFirstHostShader; number < layout::kShaderCount; ++number) {
      HostShader* shader = frame->shaders[number - layout::kFirstHostShader].get();
      if (shader == nullptr) continue;
      commands->bindSecond(shader->pipelines, shader->set);
      arguments.shader = number;
      commands->push(arguments);
      record(*shader, number);
    }
  }
};

/// Whether any of its bins may go to the hardware.
inline bool usesHardware(const ViewKind& kind, const layout::CutOptions& cut) {
  return kind.has(layout::kViewHardwareOnly) || cut.hardware_pixels < layout::kInfiniteError;
}

/// Whether vertex shaders may draw any of its clusters.
inline bool listsTriangles(const ViewKind& kind, const layout::CutOptions& cut) {
  return (usesHardware(kind, cut) && !layout::drawsMeshes(kind.view, kind.device)) || kind.has(layout::kSceneShaping);
}

}  // namespace myr::render
