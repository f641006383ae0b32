#pragma once

#include <glm/glm.hpp>

#include "host/device.h"

namespace app {

struct ReferenceVertex {
  glm::vec3 position;
  glm::vec3 normal;
  glm::u8vec4 color;
};

/// The ordinary renderer's pipelines. Vertices come from binding 0, and a glm::mat4x3 an instance from binding 1.
/// Viewport, scissor, culling and winding are dynamic.
struct ReferencePipelines {
  static constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;
  static constexpr VkShaderStageFlags kStages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

  ReferencePipelines(const Device& device, std::uint32_t constant_bytes);

  Owned<VkPipelineLayout> layout;
  Owned<VkPipeline> mesh;
  Owned<VkPipeline> sky;
};

}  // namespace app
