#pragma once

#include <imgui.h>
#include <imgui_impl_vulkan.h>

#include "host/target.h"

namespace app::viewer {

/// A target that the interface can show.
class Canvas {
 public:
  Canvas(const Device& device, glm::uvec2 size)
      : target_(device, size),
        texture_(ImGui_ImplVulkan_AddTexture(target_.color(), VK_IMAGE_LAYOUT_GENERAL),
                 ImGui_ImplVulkan_RemoveTexture) {}

  [[nodiscard]] const Target& target() const { return target_; }
  [[nodiscard]] ImTextureRef texture() const { return reinterpret_cast<ImTextureID>(texture_.get()); }

 private:
  Target target_;
  Owned<VkDescriptorSet> texture_;
};

}  // namespace app::viewer
