#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "gpu/image.h"
#include "gpu/timer.h"
#include "render/shadows/shadow_maps.h"
#include "render/views/blended_layers.h"

namespace myr::render {

/// Of the latest draw that the GPU has finished, summed over its traversals.
struct ViewStats {
  std::uint64_t frame = 0;
  std::uint64_t uploads_seen = 0;
  std::uint64_t drawn_clusters = 0;
  std::uint64_t drawn_triangles = 0;
  std::uint64_t spilled_triangles = 0;
  std::uint64_t drawn_impostors = 0;
  std::uint64_t shadow_triangles = 0;
  std::uint64_t drawn_light_maps = 0;
  float achieved_error = 0.0F;
  std::uint32_t draw_calls = 0;
  std::uint32_t traversals = 0;
  bool is_converging = false;
  bool complete = false;  ///< No asset was still loading, and nothing stood in for more detail.
  std::vector<gpu::PassTime> passes;
};

/// The answer to the latest pick that the GPU has finished.
struct PickAnswer {
  std::uint64_t frame = 0;
  std::uint32_t batch = 0;  ///< Of the changes that the frame had seen.
  glm::dvec3 eye{0.0};
  layout::Pick pick{};
};

/// With a layer for each view of a traversal.
struct OwnAttachments {
  OwnAttachments(const gpu::Device& device, glm::uvec2 size, VkFormat color_format, std::uint32_t samples,
                 std::uint32_t layers);

  gpu::Image color;
  gpu::Image depth;
};

/// What one view of a batch remembers from its last draw.
struct ViewPast {
  /// That the eye which picks levels of detail takes, to a draw with that aim.
  [[nodiscard]] glm::dvec3 stepTo(const Aim& next) const {
    return aim ? next.lod_camera.position - aim->lod_camera.position : glm::dvec3(0.0);
  }

  std::optional<Aim> aim;
  std::optional<Camera> pyramid_camera;  ///< Whose depth its pyramid holds.
  glm::uvec2 pyramid_size{0};            ///< Of the draw that made it.
  glm::dvec3 step{0.0};                  ///< That the eye of its `lod_camera` had taken since the draw before.
  History history;
};

/// What a view, or a batch of them, keeps from one frame to the next.
struct View {
  View(const gpu::Device& device, const ViewShape& view_shape);

  /// Makes what only some scenes and modes need, once one does.
  void provideFor(const gpu::Device& device, const ViewKind& kind);
  /// Those that this kind of draw goes to, if it has any of its own.
  [[nodiscard]] OwnAttachments* attachmentsFor(const ViewKind& kind) const;
  [[nodiscard]] std::uint64_t bytes() const;

  ViewShape shape;
  VisibilityBuffer visibility;
  gpu::Buffer history;  ///< As in layout::DrawConstants, like the buffers that follow.
  gpu::Buffer motion;
  gpu::Buffer screen_shade;
  gpu::Buffer cap_error;

  // These hold nothing between traversals, so they have room only for the most views that one takes.
  std::uint32_t most_at_once;
  gpu::Buffer views;
  gpu::Buffer clip_planes;  ///< Of the views, and then of their cascades.
  gpu::Buffer tiles;
  gpu::Buffer more_tiles;  ///< In place of `tiles`, once the host has shaders. Barriers still go by those.
  gpu::Buffer colors;
  gpu::Buffer resolved;
  gpu::Buffer backdrop;
  BlendedLayers layers;
  std::unique_ptr<OwnAttachments> forward_attachments;
  std::unique_ptr<OwnAttachments> id_attachments;  ///< On the mobile tier.
  gpu::Tracked attachment_memory;                  ///< Of all those, and of the host's.
  std::unique_ptr<ShadowMaps> shadows;

  std::vector<ViewPast> pasts;
  std::optional<DrawSettings> last_options;  ///< Without shots.
  std::uint64_t options_version = 0;
  std::uint32_t moving_draws = 0;
  std::optional<double> views_that_fit;  ///< In one traversal, by the last draw that the GPU has finished.
  ViewStats stats;
  PickAnswer picked;

 private:
  /// Of the most views that a traversal takes.
  [[nodiscard]] std::uint64_t tileCount() const;
  [[nodiscard]] gpu::Buffer makeTiles(const gpu::Device& device, std::uint32_t shaders) const;
  [[nodiscard]] std::unique_ptr<OwnAttachments> makeAttachments(const gpu::Device& device, VkFormat color_format,
                                                                std::uint32_t samples) const;
};

}  // namespace myr::render
