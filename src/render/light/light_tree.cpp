#include "render/light/light_tree.h"

#include <algorithm>
#include <numbers>

#include "core/error.h"

namespace myr::render {
namespace {

constexpr float kEndless = std::numeric_limits<float>::max();

/// A leaf, without its `next`.
layout::LightNode boundLight(const layout::PunctualLight& light, std::uint32_t index) {
  if (light.per_range == 0.0F) return {.least = glm::vec3(-kEndless), .most = glm::vec3(kEndless), .light = index};
  const float outer = light.cone_scale > 0.0F ? std::acos(std::min(-light.cone_offset / light.cone_scale, 1.0F))
                                              : std::numbers::pi_v<float>;
  // Along each axis, a cone reaches furthest on the ray that is nearest to that axis.
  const auto reach = [&](const glm::vec3& cosines) {
    const glm::vec3 gaps = glm::max(glm::acos(glm::clamp(cosines, -1.0F, 1.0F)) - outer, 0.0F);
    return (glm::max(glm::cos(gaps), 0.0F) / light.per_range) + (0x1p-21F * glm::abs(light.position));  // for rounding
  };
  return {.least = light.position - reach(-light.direction),
          .most = light.position + reach(light.direction),
          .light = index};
}

// NOLINTNEXTLINE(misc-no-recursion)
void addSubtree(std::span<layout::LightNode> leaves, std::vector<layout::LightNode>& nodes) {
  const std::size_t own = nodes.size();
  nodes.push_back(leaves.front());
  if (leaves.size() > 1) {
    const auto middleOf = [](const layout::LightNode& leaf) { return (leaf.least / 2.0F) + (leaf.most / 2.0F); };
    Box whole;
    Box middles;
    for (const layout::LightNode& leaf : leaves) {
      whole.add(Box{leaf.least, leaf.most});
      middles.add(middleOf(leaf));
    }
    nodes[own] = {.least = whole.min, .most = whole.max, .light = layout::kNoLight};
    const glm::vec3 size = middles.size();
    int axis = size.x > size.y ? 0 : 1;
    if (size.z > size[axis]) axis = 2;
    const std::size_t half = leaves.size() / 2;
    std::ranges::nth_element(leaves, leaves.subspan(half).begin(), {},
                             [&](const layout::LightNode& leaf) { return middleOf(leaf)[axis]; });
    addSubtree(leaves.first(half), nodes);
    addSubtree(leaves.subspan(half), nodes);
  }
  nodes[own].next = static_cast<std::uint32_t>(nodes.size());
}

}  // namespace

layout::PunctualLight placeLight(const Light& light, const glm::dmat4& world_from_light) {
  constexpr double kFurthest = 1.0e18;
  if (const char* fault = light.fault()) fail(ErrorCode::kInvalidArgument, "the light {}", fault);
  const glm::dvec3 position = world_from_light[3];
  const glm::dvec3 direction =
      light.kind == LightKind::kPoint ? glm::dvec3(0.0) : -glm::normalize(glm::dvec3(world_from_light[2]));
  checkArgument(glm::length(position) < kFurthest && isFinite(direction),
                "the light's transform must be finite, with a Z axis that is not zero");

  const bool has_range = light.kind != LightKind::kDirectional && light.range > 0.0F && light.range < kFurthest;
  const glm::vec3 nearest = position;
  layout::PunctualLight placed{
      .position = nearest,
      .per_range = has_range ? static_cast<float>(std::min(1.0 / light.range, kFurthest)) : 0.0F,
      .position_rest = position - glm::dvec3(nearest),
      .color = glm::min(glm::dvec3(light.color) * (light.intensity / std::numbers::pi), kFurthest),
      .cone_offset = 1.0F,
      .direction = direction,
      .is_directional = light.kind == LightKind::kDirectional ? 1U : 0U};
  if (light.kind == LightKind::kSpot) {
    placed.cone_scale = 1.0F / std::max(std::cos(light.inner_cone_angle) - std::cos(light.outer_cone_angle), 0.001F);
    placed.cone_offset = -std::cos(light.outer_cone_angle) * placed.cone_scale;
  }
  if (light.kind != LightKind::kDirectional && !light.no_shadow && placed.color != glm::vec3(0.0F)) {
    const bool is_narrow =
        light.kind == LightKind::kSpot && std::cos(light.outer_cone_angle) > layout::kWidestMapCosine;
    placed.map_count = is_narrow ? 1 : layout::kCubeMaps;
    placed.radius = std::min(light.radius, static_cast<float>(kFurthest));
  }
  return placed;
}

std::vector<layout::LightNode> buildLightTree(std::span<const layout::PunctualLight> lights) {
  std::vector<layout::LightNode> nodes;
  std::vector<layout::LightNode> leaves;
  for (std::uint32_t i = 0; i < lights.size(); ++i) {
    layout::LightNode leaf = boundLight(lights[i], i);
    // One that reaches everywhere stands by itself, or every box above it would too.
    if (lights[i].per_range == 0.0F) addSubtree({&leaf, 1}, nodes);
    if (lights[i].per_range != 0.0F) leaves.push_back(leaf);
  }
  if (!leaves.empty()) addSubtree(leaves, nodes);
  return nodes;
}

}  // namespace myr::render
