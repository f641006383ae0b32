// What the pilots defend: houses, a tower, a glasshouse, and a flag.
#pragma once

#include "game/common/land.h"
#include "game/play/building.h"

namespace game {

struct Plot {
  [[nodiscard]] glm::mat4 transform() const { return standing(onGround(kHamlet + offset), heading); }

  const char* mesh;
  uint32_t variant;
  glm::vec2 offset;
  float heading;
};

constexpr Plot kGlasshouse{"glasshouse", 0, {22.0F, 12.0F}, -0.4F};
constexpr auto kPlots = std::to_array<Plot>({kGlasshouse,
                                             {"tower", 0, {1.0F, -3.0F}, 0.2F},
                                             {"house", 0, {-14.0F, 7.0F}, 0.3F},
                                             {"house", 1, {-28.0F, 3.0F}, -0.5F},
                                             {"house", 1, {14.0F, -7.0F}, -0.9F},
                                             {"house", 0, {-15.0F, -17.0F}, 1.2F},
                                             {"house", 0, {29.0F, -12.0F}, 0.1F}});

/// The top of the pole. The flag flies along +X.
constexpr glm::vec3 kFlagTop{7.0F, 12.5F, -9.0F};
constexpr float kFlagRadiansASecond = 6.0F;

class Hamlet {
 public:
  Hamlet(const Content& content, Effects& effects);

  /// Knocks off the pieces within a sphere, and returns how many there were.
  uint32_t knockDown(const glm::vec3& position, float radius, const glm::vec3& velocity);
  void step(float time, const glm::vec3& flag_color);

  /// The share of all pieces that stand.
  [[nodiscard]] float intact() const;

  std::vector<Building> buildings;

 private:
  MyrRenderer* renderer_;
  Effects* effects_;
  MyrInstanceId flag_;
};

}  // namespace game
