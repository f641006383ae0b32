#pragma once

#include <myriad/contents.h>

#include <glm/glm.hpp>

#include <array>
#include <span>

#include "host/descriptors.h"

namespace app {

struct ReferenceVertex {
  glm::vec3 position;
  glm::vec3 normal;
  glm::u8vec4 color;
};

/// What only maps need.
struct MappedVertex {
  glm::vec4 uvs;
  glm::vec4 tangent;
};

/// The sets of UVs from the third on.
using MoreUvs = std::array<glm::vec2, MYR_MAX_UV_SETS - 2>;

struct SkinnedVertex {
  std::array<std::uint16_t, 8> joints{};
  std::array<std::uint16_t, 8> weights{};
};

/// What one morph target does to one vertex.
struct ReferenceMorph {
  glm::vec4 position{0.0F};
  glm::vec4 normal{0.0F};
};

struct ReferenceInstance {
  glm::mat4x3 relative_from_mesh;
  glm::uvec2 pose;  ///< Its first joint and its first morph weight, or MYR_NONE for either.
};

/// How the vertices of one draw may be posed.
struct ReferenceDeformation {
  std::uint32_t influences = 0;
  std::uint32_t morph_count = 0;
  std::uint32_t vertex_count = 0;
  std::uint32_t first_change = 0;  ///< Among the morphs, which run through all its vertices for each target in turn.
  std::uint32_t dual_joints = 0;
};

enum class ReferencePass : std::uint8_t {
  kSolid,
  kTested,  ///< What a cutout has that is solid.
  kBlended,
  kCasting,
};

/// The ordinary renderer's pipelines. The parts of a vertex come from bindings 0 to 3, and an instance from binding
/// 4. Strides, viewport, scissor, culling and winding are dynamic. Set 0 is the frame's, and set 1 a material's. The
/// push constants are the number of a matrix of the frame, and then a deformation.
struct ReferencePipelines {
  static constexpr VkFormat kColorFormat = VK_FORMAT_R16G16B16A16_SFLOAT;
  static constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;
  static constexpr std::uint32_t kMaps = 7;

  /// Without a cast, it has none that skin or morph.
  ReferencePipelines(const Device& device, bool has_cast, std::span<const MyrMaterial> materials);

  static std::array<MyrMap, kMaps> mapsOf(const MyrMaterial& material);
  /// True if any has a map on a third or later set of UVs. Otherwise those are neither stored nor read.
  static bool needMoreUvs(std::span<const MyrMaterial> materials);

  [[nodiscard]] VkPipeline of(ReferencePass pass, bool posed) const {
    return (posed ? posed_meshes : rigid_meshes).at(static_cast<std::size_t>(pass)).get();
  }

  SetLayout frame_layout;
  SetLayout material_layout;
  Owned<VkPipelineLayout> layout;
  std::array<Owned<VkPipeline>, 4> rigid_meshes;
  std::array<Owned<VkPipeline>, 4> posed_meshes;
  Owned<VkPipeline> resolve;
};

}  // namespace app
