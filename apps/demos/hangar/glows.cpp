#include "demos/hangar/glows.h"

#include <glm/gtc/constants.hpp>

#include <algorithm>

#include "demos/hangar/hangar.h"
#include "demos/hangar/kit.h"
#include "demos/hangar/plan.h"

namespace app::demos::hangar {
namespace {

constexpr glm::uvec2 kPanoramaSize{1024, 512};
constexpr std::uint32_t kSamplesAcross = 4;

/// A box in the world, between two opposite corners.
struct Glow {
  Stuff stuff;
  glm::vec3 from;
  glm::vec3 to;
};

/// The same, for anything that the floor should mirror.
struct Bright {
  glm::vec3 radiance;
  glm::vec3 from;
  glm::vec3 to;
};

std::vector<Glow> listGlows() {
  std::vector<Glow> glows{{kDaylight, {-6.0F, 0.0F, kFarEnd - 0.65F}, {6.0F, 13.5F, kFarEnd - 0.5F}}};
  for (int pane = -5; pane < 5; ++pane) {
    const float left = 3.0F * static_cast<float>(pane);
    glows.push_back({kWarmGlow, {left + 0.3F, 7.4F, kNearEnd - 0.1F}, {left + 2.7F, 10.0F, kNearEnd + 0.05F}});
  }
  for (const float x : {-12.0F, -4.0F, 4.0F, 12.0F})
    glows.push_back({kCoolGlow, {x - 0.3F, 0.6F, kNearEnd - 0.1F}, {x + 0.3F, 6.0F, kNearEnd + 0.05F}});
  for (const Bay& bay : allBays()) {
    const auto add = [&](Stuff stuff, const glm::vec3& from, const glm::vec3& to) {
      glows.push_back({stuff, bay.toWorld(from), bay.toWorld(to)});
    };
    for (const float side : {-1.0F, 1.0F}) add(kCyanGlow, {2.3F * side, 0.8F, -5.05F}, {2.55F * side, 9.0F, -4.8F});
    add(kCyanGlow, {-5.62F, 1.8F, -3.35F}, {-5.38F, 9.0F, -3.2F});
    add(kAmberGlow, {-5.0F, kGalleryHeight - 0.4F, -1.05F}, {5.0F, kGalleryHeight - 0.26F, -0.92F});
    for (const float z : {4.5F, 11.0F}) add(kCoolGlow, {-4.0F, 15.7F, z - 0.25F}, {4.0F, 15.85F, z + 0.25F});
  }
  return glows;
}

/// The glows, and rough stand-ins for what the spots light: the walls of the bays, and their mechs.
std::vector<Bright> listBrights() {
  std::vector<Bright> brights;
  for (const Glow& glow : listGlows()) brights.push_back({radianceOf(glow.stuff), glow.from, glow.to});
  const std::vector<Livery> liveries = makeLiveries();
  std::size_t mech = 0;
  for (const Bay& bay : allBays()) {
    const auto add = [&](const glm::vec3& radiance, const glm::vec3& from, const glm::vec3& to) {
      brights.push_back({radiance, bay.toWorld(from), bay.toWorld(to)});
    };
    add(0.12F * kCyan, {-3.6F, 1.0F, -5.0F}, {3.6F, 8.5F, -4.9F});
    if (!bay.hasMech()) continue;
    const glm::vec3 armour = 0.6F * kWarm * liveries.at(++mech).zones.front().color;
    add(0.5F * radianceOf(kAmberGlow), {-2.4F, 0.2F, 2.3F}, {2.4F, 0.3F, 2.4F});
    for (const float side : {-1.0F, 1.0F}) add(armour, {0.7F * side, 0.6F, -0.3F}, {1.4F * side, 4.2F, 0.3F});
    add(armour, {-1.8F, 5.2F, -0.4F}, {1.8F, 7.0F, 0.4F});
  }
  return brights;
}

/// The rows of the panorama, from the top, between which a box is seen along a bearing. They are equal if it is not.
glm::vec2 rowsOf(const Bright& bright, glm::vec2 bearing) {
  const glm::vec3 probe = kEye * glm::vec3(1.0F, -1.0F, 1.0F);
  const glm::vec3 least = glm::min(bright.from, bright.to) - probe;
  const glm::vec3 most = glm::max(bright.from, bright.to) - probe;
  const glm::vec2 to_least = glm::vec2(least.x, least.z) / bearing;
  const glm::vec2 to_most = glm::vec2(most.x, most.z) / bearing;
  const float enters = std::max({std::min(to_least.x, to_most.x), std::min(to_least.y, to_most.y), 0.0F});
  const float leaves = std::min(std::max(to_least.x, to_most.x), std::max(to_least.y, to_most.y));
  if (leaves <= enters) return glm::vec2(0.0F);
  return glm::vec2(std::atan2(enters, most.y), std::atan2(leaves, least.y)) * (kPanoramaSize.y / glm::pi<float>());
}

}  // namespace

void addGlows(Model& model) {
  Kit kit("glows");
  for (const Glow& glow : listGlows()) kit.box(glow.stuff, glow.from, glow.to);
  model.place(model.addMesh(std::move(kit).finish()), glm::dmat4(1.0));
}

EnvironmentMap drawSurroundings() {
  constexpr glm::vec3 kWalls{0.012F, 0.022F, 0.036F};
  constexpr glm::vec3 kLitFloor{0.05F, 0.04F, 0.035F};
  constexpr float kFloorMirrors = 0.1F;
  const std::size_t half = std::size_t{kPanoramaSize.x} * kPanoramaSize.y / 2;
  EnvironmentMap map{kPanoramaSize, std::vector(half, kWalls)};
  map.texels.resize(2 * half, kLitFloor);

  const std::vector<Bright> brights = listBrights();
  for (std::uint32_t sample = 0; sample < kSamplesAcross * kPanoramaSize.x; ++sample) {
    const float angle =
        glm::two_pi<float>() * (((static_cast<float>(sample) + 0.5F) / (kSamplesAcross * kPanoramaSize.x)) - 0.5F);
    const glm::vec2 bearing(std::cos(angle), std::sin(angle));
    const auto texelOf = [&](std::size_t row) -> glm::vec3& {
      return map.texels[(row * kPanoramaSize.x) + (sample / kSamplesAcross)];
    };
    for (const Bright& bright : brights) {
      const glm::vec2 rows = rowsOf(bright, bearing);
      for (auto row = static_cast<std::size_t>(rows.x); static_cast<float>(row) < rows.y; ++row) {
        const float covered = std::min(rows.y, static_cast<float>(row + 1)) - std::max(rows.x, static_cast<float>(row));
        const glm::vec3 light = bright.radiance * (covered / kSamplesAcross);
        texelOf(row) += light;
        texelOf(kPanoramaSize.y - 1 - row) += kFloorMirrors * light;
      }
    }
  }
  return map;
}

}  // namespace app::demos::hangar
