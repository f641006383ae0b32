#pragma once

#include <cstdint>
#include <optional>

#include "gpu/pipelines.h"
#include "layout/features.h"

namespace myr::render {

constexpr VkFormat kForwardColorFormat = VK_FORMAT_R16G16B16A16_SFLOAT;
constexpr VkFormat kIdFormat = VK_FORMAT_R32_UINT;
constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;

constexpr gpu::Specialization specialize(std::uint32_t variant, layout::SceneFeatures scene,
                                         layout::ViewFeatures view = {}) {
  return {variant, static_cast<std::uint32_t>(scene), static_cast<std::uint32_t>(view)};
}

struct DrawKinds;

/// All that the pipelines of a draw depend on.
struct ViewKind {
  layout::SceneFeatures scene{};
  layout::ViewFeatures view{};
  layout::DeviceFeatures device{};
  std::uint32_t samples = 1;  ///< Like the formats, of the host's attachments or the forward pipeline's own.
  VkFormat color_format = VK_FORMAT_UNDEFINED;
  VkFormat depth_format = VK_FORMAT_UNDEFINED;

  auto operator<=>(const ViewKind&) const = default;
  [[nodiscard]] bool has(layout::SceneFeatures any) const { return hasAny(scene, any); }
  [[nodiscard]] bool has(layout::ViewFeatures any) const { return hasAny(view, any); }
  [[nodiscard]] bool has(layout::DeviceFeatures any) const { return hasAny(device, any); }

  /// The same in a scene: with what follows from its device, and less what this kind of view makes no use of.
  [[nodiscard]] ViewKind in(layout::SceneFeatures features) const;
  /// What a view of this kind is drawn as, in a scene and with the features that a draw's options ask for.
  [[nodiscard]] DrawKinds drawnWith(layout::ViewFeatures options, layout::SceneFeatures features) const;
  /// What its cascades are drawn with.
  [[nodiscard]] ViewKind ofCasters() const;
  /// What the maps of lights are drawn with, if it is shaded with any.
  [[nodiscard]] std::optional<ViewKind> ofLightMaps() const;
  /// A draw that only finds what is seen, with none of the host's images.
  [[nodiscard]] ViewKind unshaded() const;
  /// The same, but it still asks for the tiles that it would be shaded with.
  [[nodiscard]] ViewKind withoutHost() const;

  /// The constants of a shader that depends on these features, and on whose views it serves. Kinds that differ only in
  /// others then share its pipeline.
  [[nodiscard]] gpu::Specialization seeing(layout::SceneFeatures of_scene, layout::ViewFeatures of_view = {},
                                           std::uint32_t variant = 0) const {
    return specialize(variant, scene & of_scene, view & (of_view | layout::kViewBatched | layout::kViewCasting));
  }
  /// What it takes to find the true depth of a pixel.
  [[nodiscard]] gpu::Specialization seeingDepth() const {
    return seeing(onlyIf(has(layout::kSceneDepthBias), layout::kSceneVertices));
  }

  /// Whether it takes a second draw to find the true depth of close layers. A cap on triangles has no room for one.
  [[nodiscard]] bool redrawsForDepth() const;
  /// Whether its shaded pixels are combined by a pass of their own, in the deferred pipeline.
  [[nodiscard]] bool composesColors() const;
  /// Whether it draws to attachments, which a traversal of several views needs a layer of for each.
  [[nodiscard]] bool hasAttachments() const { return has(layout::kViewHardwareOnly) && !has(layout::kViewCasting); }
  [[nodiscard]] bool drawsToLayers() const;
  [[nodiscard]] bool drawsGlass() const { return has(layout::kSceneTransmission) && has(layout::kSceneBlend); }
  [[nodiscard]] bool mayNeedShader(std::uint32_t shader) const;
  /// Whether any cluster may have to be tested at each pixel.
  [[nodiscard]] bool cutsOut() const { return has(layout::kSceneAlpha) || has(layout::kViewClipped); }
};

struct DrawKinds {
  ViewKind main;
  /// The forward pipeline keeps no ids. So a draw of its own comes first: for a pick, the true depth of close layers,
  /// and the passes of layout::kViewScreenPasses.
  std::optional<ViewKind> for_ids;
};

}  // namespace myr::render
