// A pass of the engine's own: one pipeline that clears its attachments, and draws to them. It knows nothing of Myriad.
#pragma once

#include <glm/glm.hpp>
#include <optional>

#include "engine/gpu.h"

namespace engine {

struct Vertex {
  glm::vec3 position;
  glm::vec3 normal;
  glm::vec3 color;
};

struct Mesh {
  VkBuffer vertices = VK_NULL_HANDLE;  ///< With none, the vertex shader makes them up.
  uint32_t vertex_count = 0;
};

struct PassDesc {
  Mesh mesh;
  std::span<const uint32_t> vertex_code;
  std::span<const uint32_t> fragment_code;  ///< Empty for depth alone.
  std::vector<Image> colors;
  VkClearColorValue background;
  std::optional<Image> depth;
  bool reversed_depth;
  std::span<const std::byte> uniforms;  ///< At binding 0, for both stages.
  std::vector<Image> inputs;            ///< From binding 1, for the fragment shader.
};

class Pass {
 public:
  Pass(Gpu& gpu, PassDesc desc);

  void record(VkCommandBuffer commands) const;

 private:
  [[nodiscard]] const Image& anyTarget() const { return desc_.depth ? *desc_.depth : desc_.colors.front(); }
  void createLayout(Gpu& gpu);
  void fillSet(Gpu& gpu) const;
  void createPipeline(Gpu& gpu);

  PassDesc desc_;
  VkDescriptorSet set_{};
  VkPipelineLayout layout_{};
  VkPipeline pipeline_{};
};

}  // namespace engine
