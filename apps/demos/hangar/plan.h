// Where things are in the hangar. The hall runs along Z, toward a great window at the far, negative end.
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <cstdint>
#include <vector>

namespace app::demos::hangar {

constexpr std::uint32_t kBaysOfSide = 7;
/// The nearest bays of each side hold cargo, and the rest a mech each.
constexpr std::uint32_t kCargoBays = 2;
constexpr float kBayWidth = 11.0F;
/// From a bay's mech to the wall behind it.
constexpr float kBayDepth = 5.0F;
constexpr float kHalfWidth = 19.5F;
constexpr float kHeight = 17.0F;
constexpr float kNearEnd = 22.0F;
constexpr float kFarEnd = kNearEnd - (kBaysOfSide * kBayWidth);
constexpr float kGalleryHeight = 10.2F;
constexpr float kPlinthHeight = 0.5F;

/// Of the mech that stands out in the hall.
constexpr glm::vec3 kDais{5.5F, 0.0F, 0.0F};
/// Of the first camera.
constexpr glm::vec3 kEye{7.0F, 2.6F, 12.0F};

/// Linear, like all colours here.
constexpr glm::vec3 kWarm{1.0F, 0.72F, 0.45F};
constexpr glm::vec3 kAmber{1.0F, 0.3F, 0.03F};
constexpr glm::vec3 kCool{0.62F, 0.8F, 1.0F};
constexpr glm::vec3 kCyan{0.08F, 0.55F, 1.0F};

struct Bay {
  [[nodiscard]] float z() const { return kNearEnd - ((static_cast<float>(index) + 0.5F) * kBayWidth); }
  [[nodiscard]] float heading() const { return -side * glm::half_pi<float>(); }
  /// A bay's own space has its mech at the origin, facing the aisle along +Z.
  [[nodiscard]] glm::mat4 worldFromBay() const {
    const glm::vec3 origin(side * (kHalfWidth - kBayDepth), 0.0F, z());
    return glm::rotate(glm::translate(glm::mat4(1.0F), origin), heading(), {0.0F, 1.0F, 0.0F});
  }
  [[nodiscard]] glm::vec3 toWorld(const glm::vec3& point) const { return worldFromBay() * glm::vec4(point, 1.0F); }
  [[nodiscard]] bool hasMech() const { return index >= kCargoBays; }

  float side;  ///< The sign of its x.
  std::uint32_t index;
};

/// Those at -X first, each side from near to far.
inline std::vector<Bay> allBays() {
  std::vector<Bay> bays;
  for (const float side : {-1.0F, 1.0F}) {
    for (std::uint32_t i = 0; i < kBaysOfSide; ++i) bays.push_back({side, i});
  }
  return bays;
}

}  // namespace app::demos::hangar
