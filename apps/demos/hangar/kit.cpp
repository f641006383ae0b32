#include "demos/hangar/kit.h"

#include <glm/gtc/constants.hpp>

#include <algorithm>

#include "common/failure.h"
#include "demos/hangar/plan.h"
#include "demos/noise.h"

namespace app::demos::hangar {
namespace {

/// Its +Y runs from one point to the other, and its origin is the first.
glm::mat4 placingAlong(const glm::vec3& from, const glm::vec3& to) {
  const glm::vec3 along = glm::normalize(to - from);
  const glm::vec3 other = std::abs(along.y) > 0.99F ? glm::vec3(0.0F, 0.0F, 1.0F) : glm::vec3(0.0F, 1.0F, 0.0F);
  const glm::vec3 across = glm::normalize(glm::cross(along, other));
  return {glm::vec4(across, 0.0F), glm::vec4(to - from, 0.0F), glm::vec4(glm::cross(across, along), 0.0F),
          glm::vec4(from, 1.0F)};
}

/// Four by four plates, each with a tone and a polish of its own, and scuffed.
MyrMaterial makeFloor(Model& model) {
  constexpr std::uint32_t kPlateSide = 256;
  const auto inSeam = [](glm::uvec2 texel) { return texel.x % kPlateSide < 3 || texel.y % kPlateSide < 3; };
  const auto wearAt = [](glm::uvec2 texel) {
    const glm::uvec2 plate = texel / kPlateSide;
    const float own = Random((4 * plate.y) + plate.x).between(-1.0F, 1.0F);
    return 0.5F + (0.2F * own) + (0.3F * fractalNoise(glm::vec3(glm::vec2(texel) / 90.0F, 40.0F * own), 4));
  };
  const glm::uvec2 size(4 * kPlateSide);
  const std::uint32_t tones = model.addImage(size, MYR_IMAGE_COLOR, [&](glm::uvec2 texel) {
    return glm::u8vec4(glm::vec3(inSeam(texel) ? 50.0F : 195.0F + (50.0F * wearAt(texel))), 255);
  });
  const std::uint32_t polish = model.addImage(size, MYR_IMAGE_DATA, [&](glm::uvec2 texel) {
    return glm::u8vec4(255, inSeam(texel) ? 230.0F : 10.0F + (36.0F * wearAt(texel)), 255, 255);
  });
  return {.name = "floor",
          .base_color = {0.2F, 0.2F, 0.21F, 1.0F},
          .metallic = 0.7F,
          .roughness = 1.0F,
          .base_color_map = {.present = true, .image = tones},
          .metallic_roughness_map = {.present = true, .image = polish}};
}

}  // namespace

glm::vec3 radianceOf(Stuff stuff) {
  switch (stuff) {
    case kWarmGlow:
      return 4.0F * kWarm;
    case kAmberGlow:
      return 2.0F * kAmber;
    case kCoolGlow:
      return 9.0F * kCool;
    case kCyanGlow:
      return 2.4F * kCyan;
    case kDaylight:
      return 2.2F * glm::mix(kCool, kCyan, 0.35F);
    default:
      return glm::vec3(0.0F);
  }
}

void addMaterials(Model& model) {
  model.addMaterial(makeFloor(model));
  model.addMaterial({.name = "wall", .base_color = {0.2F, 0.23F, 0.27F, 1.0F}, .metallic = 0.2F, .roughness = 0.5F});
  model.addMaterial(
      {.name = "girder", .base_color = {0.06F, 0.07F, 0.09F, 1.0F}, .metallic = 0.5F, .roughness = 0.38F});
  model.addMaterial({.name = "gantry", .base_color = {0.75F, 0.36F, 0.02F, 1.0F}, .roughness = 0.38F});
  model.addMaterial({.name = "chrome", .base_color = {0.7F, 0.72F, 0.75F, 1.0F}, .metallic = 1.0F, .roughness = 0.2F});
  MyrMaterial glass{.name = "glass", .base_color = {0.7F, 0.92F, 0.95F, 1.0F}, .roughness = 0.04F};
  call(myrGetDefaultLobes, &glass.lobes);
  glass.lobes.transmission = 1.0F;
  model.addMaterial(glass);
  for (const auto& [stuff, name] : {std::pair(kWarmGlow, "warm lamp"),
                                    {kAmberGlow, "amber lamp"},
                                    {kCoolGlow, "cool lamp"},
                                    {kCyanGlow, "cyan lamp"},
                                    {kDaylight, "daylight"}}) {
    const glm::vec3 light = radianceOf(stuff);
    model.addMaterial({.name = name,
                       .base_color = {0.02F, 0.02F, 0.02F, 1.0F},
                       .emissive = {light.r, light.g, light.b},
                       .roughness = 0.6F});
  }
}

void Kit::box(Stuff stuff, const glm::vec3& from, const glm::vec3& to) {
  mesh_.addClosedShape(1, stuff, [&](const glm::vec3& corner) {
    return Point{glm::mix(glm::min(from, to), glm::max(from, to), glm::greaterThan(corner, glm::vec3(0.0F)))};
  });
}

void Kit::slab(Stuff stuff, const glm::vec3& from, const glm::vec3& to) {
  const glm::vec3 half_size = glm::abs(to - from) / 2.0F;
  const float bevel = std::min({0.05F, 0.3F * half_size.x, 0.3F * half_size.y, 0.3F * half_size.z});
  // Of the lines across a face, the first is on the edge and the second ends the bevel. The third is level with that,
  // which keeps the bevel's normals off the face.
  mesh_.addClosedShape(5, stuff, [&](const glm::vec3& point) {
    const glm::vec3 line = glm::round((1.0F - glm::abs(point)) / 0.4F);
    const glm::vec3 out = glm::normalize(glm::max(1.0F - line, 0.0F));
    return Point{((from + to) / 2.0F) + (glm::sign(point) * (half_size + (bevel * (out - glm::max(line, 1.0F)))))};
  });
}

void Kit::beam(Stuff stuff, const glm::vec3& from, const glm::vec3& to, float half_side) {
  const glm::mat4 placing = placingAlong(from, to);
  mesh_.addClosedShape(1, stuff, [&](const glm::vec3& corner) {
    return Point{placing * glm::vec4(half_side * corner.x, std::max(corner.y, 0.0F), half_side * corner.z, 1.0F)};
  });
}

void Kit::tube(Stuff stuff, const glm::vec3& from, const glm::vec3& to, float radius) {
  revolve(stuff, placingAlong(from, to), 16, {{0.0F, 0.0F}, {radius, 0.0F}, {radius, 1.0F}, {0.0F, 1.0F}});
}

void Kit::truss(Stuff stuff, const glm::vec3& from, const glm::vec3& to, const glm::vec3& depth, float half_side) {
  beam(stuff, from, to, half_side);
  beam(stuff, from + depth, to + depth, half_side);
  const auto braces = static_cast<std::uint32_t>(std::round(glm::distance(from, to) / glm::length(depth)));
  const auto jointAt = [&](std::uint32_t i) {
    return glm::mix(from, to, static_cast<float>(i) / static_cast<float>(braces)) + (static_cast<float>(i % 2) * depth);
  };
  for (std::uint32_t i = 0; i < braces; ++i)
    beam(stuff, jointAt(i), jointAt(i + 1), (i % 2 == 0 ? 0.6F : 0.5F) * half_side);
}

void Kit::turned(Stuff stuff, std::initializer_list<glm::vec2> profile) {
  revolve(stuff, glm::mat4(1.0F), 160, profile);
}

void Kit::revolve(Stuff stuff, const glm::mat4& placing, std::uint32_t around,
                  std::initializer_list<glm::vec2> profile) {
  mesh_.addGrid({around, profile.size() - 1}, stuff, [&](std::uint32_t column, std::uint32_t row) {
    const float angle = glm::two_pi<float>() * static_cast<float>(column % around) / static_cast<float>(around);
    const glm::vec2 turn = std::data(profile)[row];
    return Point{placing * glm::vec4(turn.x * std::sin(angle), turn.y, turn.x * std::cos(angle), 1.0F)};
  });
}

}  // namespace app::demos::hangar
