#pragma once

#include "common/picture.h"
#include "host/device.h"

namespace app {

/// Colour and view depth, off screen. Both renderers can draw to it.
class Target {
 public:
  static constexpr VkFormat kColorFormat = VK_FORMAT_R8G8B8A8_UNORM;
  static constexpr VkFormat kDepthFormat = VK_FORMAT_R32_SFLOAT;

  /// `device` must outlive this. Only virtual geometry draws linear colour.
  Target(const Device& device, glm::uvec2 size, bool has_linear_color = false);

  [[nodiscard]] const Device& device() const { return *device_; }
  [[nodiscard]] glm::uvec2 size() const { return size_; }
  [[nodiscard]] VkImageView color() const { return color_.view; }
  [[nodiscard]] VkImageView depth() const { return depth_.view; }
  /// Null if it has none.
  [[nodiscard]] VkImageView linearColor() const { return linear_color_.view; }

  [[nodiscard]] Picture read() const;
  [[nodiscard]] std::vector<glm::vec4> readLinearColor() const;
  /// Clears the colour, `times` over, and waits.
  void clear(int times) const;

 private:
  const Device* device_;
  glm::uvec2 size_;
  myriad::Target target_;
  MyrTargetImage color_{};
  MyrTargetImage depth_{};
  MyrTargetImage linear_color_{};
};

}  // namespace app
