#include "demos/hangar/lamps.h"

#include <algorithm>
#include <array>
#include <span>

#include "demos/hangar/kit.h"
#include "demos/hangar/plan.h"

namespace app::demos::hangar {
namespace {

struct Spot {
  glm::vec3 position;
  glm::vec3 target;
  glm::vec3 color;
  float brightness;  ///< What a white surface that faces it at the target sends back.
  float degrees;     ///< From its axis to where it ends.
  float radius = 0.12F;
  float reach = 1.5F;  ///< Its range, over the distance to the target.
};

/// Around the mech on the dais, from its middle: a warm key, a cool fill, and a rim from either side behind.
constexpr auto kDaisSpots = std::to_array<Spot>({
    {{-6.5F, 12.0F, 8.5F}, {0.0F, 4.8F, 0.0F}, {1.0F, 0.82F, 0.62F}, 1.9F, 26.0F, 0.4F, 1.7F},
    {{8.0F, 5.0F, 9.0F}, {0.0F, 4.6F, 0.0F}, kCool, 0.2F, 25.0F, 0.5F},
    {{6.0F, 11.5F, -5.5F}, {0.0F, 5.0F, 0.0F}, {0.16F, 0.58F, 1.0F}, 3.0F, 28.0F, 0.3F, 1.7F},
    {{-8.0F, 12.0F, -6.0F}, {0.0F, 5.0F, 0.0F}, kCool, 1.2F, 24.0F, 0.3F, 1.7F},
});

/// In a bay's space, for its mech.
constexpr auto kMechSpots = std::to_array<Spot>({
    {{3.0F, 11.6F, 6.4F}, {0.0F, 4.6F, 0.0F}, {1.0F, 0.8F, 0.58F}, 2.0F, 27.0F, 0.25F, 1.6F},
    {{-3.0F, 11.6F, 6.4F}, {0.0F, 4.8F, 0.0F}, kWarm, 0.9F, 22.0F, 0.25F},
    {{0.0F, 9.3F, -2.8F}, {0.0F, 5.5F, 0.0F}, kCyan, 2.5F, 42.0F, 0.15F, 1.8F},
});

/// In a bay's space, at +X; each has a twin at -X. They wash the wall, the gallery and the tower.
constexpr auto kPairedSpots = std::to_array<Spot>({
    {{1.3F, 9.3F, -4.0F}, {1.3F, 5.5F, -5.0F}, kCyan, 5.0F, 36.0F, 0.1F, 2.0F},
    {{3.3F, 0.35F, -4.2F}, {3.3F, 4.0F, -5.0F}, kCyan, 4.0F, 32.0F, 0.1F, 2.0F},
    {{2.4F, 13.2F, -4.1F}, {2.4F, 10.6F, -4.7F}, kWarm, 3.5F, 42.0F, 0.1F},
    {{4.2F, 9.3F, -1.2F}, {4.1F, 5.4F, -1.6F}, kWarm, 1.6F, 26.0F, 0.1F, 1.8F},
});

class Rigger {
 public:
  explicit Rigger(Model& model) : model_(&model) {}

  void add(Spot spot, const glm::mat4& world_from_own = glm::mat4(1.0F)) {
    for (glm::vec3* point : {&spot.position, &spot.target}) *point = world_from_own * glm::vec4(*point, 1.0F);
    const float distance = glm::distance(spot.position, spot.target);
    model_->addLight({.kind = MYR_LIGHT_SPOT,
                      .color = {spot.color.r, spot.color.g, spot.color.b},
                      .intensity = glm::pi<float>() * spot.brightness * distance * distance,
                      .range = spot.reach * distance,
                      .inner_cone_angle = glm::radians(0.5F * spot.degrees),
                      .outer_cone_angle = glm::radians(spot.degrees),
                      .radius = spot.radius},
                     spot.position, spot.target);
    const glm::vec3 back = (spot.position - spot.target) / distance;
    const float size = std::min(spot.radius, 0.2F);
    housings_.tube(kGirder, spot.position + (0.05F * back), spot.position + (3.0F * size * back), 1.25F * size);
    housings_.tube(spot.color.r > spot.color.b ? kWarmGlow : kCoolGlow, spot.position + (0.02F * back),
                   spot.position + (0.1F * back), size);
  }

  /// On a rod from the roof.
  void hang(const Spot& spot, const glm::vec3& origin = glm::vec3(0.0F)) {
    add(spot, glm::translate(glm::mat4(1.0F), origin));
    const glm::vec3 foot = origin + spot.position + (0.4F * glm::normalize(spot.position - spot.target));
    housings_.tube(kGirder, foot, {foot.x, kHeight, foot.z}, 0.035F);
  }

  /// A small bulb on a foot, which casts no shadow.
  void addMarker(const glm::vec3& foot, Stuff stuff) {
    const glm::vec3 up(0.0F, 1.0F, 0.0F);
    const glm::vec3 color = stuff == kCyanGlow ? kCyan : kAmber;
    model_->addLight({.kind = MYR_LIGHT_POINT,
                      .color = {color.r, color.g, color.b},
                      .intensity = 3.0F,
                      .range = 1.6F,
                      .radius = 0.08F,
                      .no_shadow = true},
                     foot + (0.25F * up), foot);
    housings_.tube(kGirder, foot - (0.05F * up), foot + (0.03F * up), 0.14F);
    housings_.tube(stuff, foot, foot + (0.07F * up), 0.08F);
  }

  void finish() && { model_->place(model_->addMesh(std::move(housings_).finish()), glm::dmat4(1.0)); }

 private:
  Model* model_;
  Kit housings_{"lamps"};
};

}  // namespace

void addLamps(Model& model) {
  Rigger rigger(model);
  for (const Spot& spot : kDaisSpots) rigger.hang(spot, kDais);
  rigger.add({{0.0F, 9.7F, kFarEnd + 0.4F}, {0.0F, 0.0F, kFarEnd + 14.0F}, kCool, 4.0F, 30.0F, 0.5F});
  rigger.hang({{-3.0F, 12.2F, -15.3F}, {-3.5F, 4.5F, -28.0F}, kWarm, 1.8F, 18.0F, 0.3F});
  for (const Bay& bay : allBays()) {
    const glm::mat4 world_from_bay = bay.worldFromBay();
    // The key light is on the side of the near end, in either row.
    const glm::mat4 keyed = glm::scale(world_from_bay, {bay.side, 1.0F, 1.0F});
    for (const Spot& spot : std::span(kMechSpots).first(bay.hasMech() ? kMechSpots.size() : 1)) rigger.add(spot, keyed);
    for (const Spot& spot : kPairedSpots) {
      for (const float side : {-1.0F, 1.0F}) rigger.add(spot, glm::scale(world_from_bay, {side, 1.0F, 1.0F}));
    }
    rigger.add({{5.5F, 14.6F, 10.5F}, {5.5F, 0.0F, 10.5F}, kWarm, 2.0F, 15.0F, 0.2F, 1.3F}, world_from_bay);
    for (const float x : {-4.125F, -1.375F, 1.375F, 4.125F}) rigger.addMarker(bay.toWorld({x, 0.0F, 5.3F}), kCyanGlow);
    rigger.addMarker(bay.toWorld({-5.5F, kGalleryHeight, -2.8F}), kAmberGlow);
  }
  std::move(rigger).finish();
}

}  // namespace app::demos::hangar
