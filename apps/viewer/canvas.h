#pragma once

#include <imgui.h>
#include <imgui_impl_vulkan.h>

#include "host/target.h"

namespace app::viewer {

/// A target that the interface can show. Any thread may make one, and end one that was never shown.
class Canvas {
 public:
  Canvas(const Device& device, glm::uvec2 size) : target_(device, size) {}

  [[nodiscard]] const Target& target() const { return target_; }
  /// Only for the window's thread.
  [[nodiscard]] ImTextureRef texture() const {
    if (!texture_) {
      texture_ = {ImGui_ImplVulkan_AddTexture(target_.color(), VK_IMAGE_LAYOUT_GENERAL),
                  ImGui_ImplVulkan_RemoveTexture};
    }
    return reinterpret_cast<ImTextureID>(texture_.get());
  }

 private:
  Target target_;
  mutable Owned<VkDescriptorSet> texture_;
};

}  // namespace app::viewer
