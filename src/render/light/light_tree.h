#pragma once

#include <span>
#include <vector>

#include "core/scene_description.h"
#include "layout/light.h"

namespace myr::render {

/// Fails unless both are valid.
layout::PunctualLight placeLight(const Light& light, const glm::dmat4& world_from_light);

/// The BVH over what the lights reach.
std::vector<layout::LightNode> buildLightTree(std::span<const layout::PunctualLight> lights);

}  // namespace myr::render
