#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/scene_description.h"
#include "layout/light.h"

namespace myr::render {

struct PlacedLight {
  layout::PunctualLight light{};
  std::uint32_t shadow_layers = 0;
};

/// Those that have maps, or null for none. A change to any light makes a new list.
using CastingLights = std::shared_ptr<const std::vector<PlacedLight>>;

/// Fails unless both are valid. It has yet to be given its first map.
layout::PunctualLight placeLight(const Light& light, const glm::dmat4& world_from_light);

/// The BVH over what the lights reach.
std::vector<layout::LightNode> buildLightTree(std::span<const layout::PunctualLight> lights);

}  // namespace myr::render
