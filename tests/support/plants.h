// A plant whose shape is known, and short ways to move plants and to cast rays.
#pragma once

#include <myriad/plants.h>
#include <myriad/rays.h>

#include "support/gpu.h"

namespace test {

/// One closed surface, 4 metres tall, on the origin: a thin trunk that swells into a lumpy crown.
Mesh makeTree();
constexpr MyrBuildDesc kAsFoliage{.foliage = MYR_FOLIAGE_ALL};

MyrTransform toTransform(const glm::dmat4& matrix);
MyrInstanceId addInstance(const Studio& studio, std::uint32_t mesh, const glm::dmat4& transform,
                          MyrInstanceOptions options = {});

/// A sphere that has come straight from one point to another.
MyrCollider sphereAlong(const glm::dvec3& from, const glm::dvec3& to, float radius, float force);
void stepPlants(const Studio& studio, float seconds, std::span<const MyrCollider> colliders = {}, glm::vec2 wind = {},
                float gusts = 0.5F);

MyrRay rayBetween(const glm::dvec3& from, const glm::dvec3& to);
/// Runs frames that draw from `camera` until the hits are ready.
std::vector<MyrHit> castRays(Studio& studio, std::span<const MyrRay> rays, const MyrCamera& camera,
                             MyrQueryDesc desc = {.precise = true});
/// What precise rays through the pixels of a perspective camera meet, as view depth.
app::Picture tracePicture(Studio& studio, const MyrCamera& camera, glm::uvec2 size);

}  // namespace test
