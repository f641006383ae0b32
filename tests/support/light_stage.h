// Balls and panels of several materials, in linear light, with no sun and no sky.
#pragma once

#include <myriad/lights.h>

#include "support/gallery.h"

namespace test {

/// Its camera is frontCamera, and its picture has kSide pixels each way.
class LightStage {
 public:
  static constexpr std::uint32_t kSide = 33;

  LightStage(const app::Device& device, MyrPipeline pipeline, const std::function<void(Model&)>& add_materials,
             const glm::vec3& panel_normal = {0.0F, 0.0F, 1.0F});

  /// Each takes the place of what was shown. The ball has a radius of 1, and the panel fills the picture.
  MyrInstanceId showBall(std::uint32_t material) { return show(2 * material); }
  void showPanel(std::uint32_t material) { show((2 * material) + 1); }
  /// These add to what is shown. A panel is moved from the middle, and then has these half sides.
  // NOLINTNEXTLINE(modernize-use-nodiscard)
  MyrInstanceId addPanel(std::uint32_t material, const glm::dvec3& position, const glm::dvec2& half_sides,
                         double turn_about_y = 0.0) const;
  /// `light_at` takes a texel's column and row.
  void setEnvironment(glm::uvec2 size, const std::function<glm::vec3(glm::uvec2)>& light_at);
  /// It shines along `direction`, which is not vertical.
  // NOLINTNEXTLINE(modernize-use-nodiscard)
  MyrLightId addLight(MyrLight light, const glm::dvec3& position, const glm::dvec3& direction = {0.0, 0.0, -1.0}) const;

  /// In rows from the top.
  [[nodiscard]] std::vector<glm::vec4> draw() const;
  /// The middle one of those.
  [[nodiscard]] std::vector<glm::vec4> drawRow() const;
  [[nodiscard]] glm::vec3 drawMiddle() const { return draw()[kSide * kSide / 2]; }
  /// Where a pixel's centre lies, in X and Y from `origin`.
  static glm::vec2 placeOf(std::size_t pixel);
  [[nodiscard]] MyrRenderer* renderer() const { return gallery_.renderer.get(); }

  MyrLighting lighting{
      .struct_size = sizeof(MyrLighting), .sun_direction = {0.0F, 0.0F, 1.0F}, .environment_intensity = 1.0F};
  MyrViewDesc view;  ///< Its size is kSide.
  MyrMode mode = MYR_MODE_SHADED;
  glm::dvec3 origin{0.0};  ///< Of the camera and of what is placed next.

 private:
  MyrInstanceId show(std::uint32_t mesh);

  Built built_;
  Gallery gallery_;
  const app::Device* device_;
  MyrInstanceId shown_{};
};

/// White, and as `change` leaves it.
MyrMaterial whiteWith(float metallic, float roughness, const std::function<void(MyrLobes&)>& change = {});
/// It mirrors nothing, so Lambert's law holds.
MyrMaterial chalk();

}  // namespace test
