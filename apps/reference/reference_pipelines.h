#pragma once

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

enum class ReferencePass : std::uint8_t {
  kSolid,
  kTested,  ///< What a cutout has that is solid.
  kBlended,
  kCasting,
};

/// The ordinary renderer's pipelines. The two parts of a vertex come from bindings 0 and 1, and a glm::mat4x3 an
/// instance from binding 2. Strides, viewport, scissor, culling and winding are dynamic. Set 0 is the frame's, set 1
/// a material's, and the one push constant picks a matrix of the frame.
struct ReferencePipelines {
  static constexpr VkFormat kColorFormat = VK_FORMAT_R16G16B16A16_SFLOAT;
  static constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;
  static constexpr std::uint32_t kMaps = 5;

  explicit ReferencePipelines(const Device& device);

  [[nodiscard]] VkPipeline of(ReferencePass pass) const { return meshes.at(static_cast<std::size_t>(pass)).get(); }

  SetLayout frame_layout;
  SetLayout material_layout;
  Owned<VkPipelineLayout> layout;
  std::array<Owned<VkPipeline>, 4> meshes;
  Owned<VkPipeline> resolve;
};

}  // namespace app
