#include <myriad/rays.h>

#include <glm/gtc/type_ptr.hpp>

#include "api/renderer_object.h"

using namespace myr;
using namespace myr::api;

namespace {

constexpr std::uint32_t kMostRays = 1U << 20U;
constexpr float kDefaultError = 0.02F;
/// Metres; beyond any scene, and short of what shaders take for a miss.
constexpr double kEndless = 1.0e20;

layout::QueryRay toRay(const MyrRay& ray, float max_error) {
  const glm::dvec3 from = glm::make_vec3(ray.origin);
  const glm::dvec3 along = glm::make_vec3(ray.target) - from;
  checkArgument(glm::length(from) < kEndless && glm::length(along) < kEndless, "its points must be finite");
  checkArgument(isFinite(glm::normalize(along)), "it has no length");
  return {.origin = from,
          .range = static_cast<float>(ray.endless ? kEndless : glm::length(along)),
          .origin_rest = from - glm::dvec3(glm::vec3(from)),
          .ignore = ray.ignore,
          .direction = glm::normalize(along),
          .max_error = max_error,
          .layers = orDefault(ray.layers, ~0U),
          .world = ray.world};
}

MyrHit describe(const render::RayAnswer& answer) {
  const auto& [ray, hit, instance, user_data, joint, is_final] = answer;
  if (hit.instance == 0) return {.coarse = hit.coarse != 0};
  const glm::dvec3 position =
      glm::dvec3(ray.origin) + glm::dvec3(ray.origin_rest) + (glm::dvec3(ray.direction) * double{hit.range});
  return {.hit = true,
          .coarse = hit.coarse != 0,
          .instance = {instance},
          .position = {position.x, position.y, position.z},
          .distance = hit.range,
          .normal = {hit.normal.x, hit.normal.y, hit.normal.z},
          .error = hit.error,
          .material = hit.material,
          .joint = joint,
          .user_data = user_data};
}

}  // namespace

MyrResult myrCastRays(MyrRenderer* renderer, const MyrQueryDesc* desc, MyrQueryId* id, MyrError* error) {
  return guard(error, [&] {
    required(id, "id") = {};
    const MyrQueryDesc query = readStruct(desc, "desc");
    checkArgument(query.ray_count >= 1 && query.ray_count <= kMostRays, "a query has from 1 to {} rays", kMostRays);
    checkArgument(query.max_error >= 0.0F, "the error cannot be {}", query.max_error);
    const float max_error =
        query.precise ? 0.0F : std::clamp(orDefault(query.max_error, kDefaultError), 1.0e-20F, 1.0e20F);
    std::vector<layout::QueryRay> rays;
    rays.reserve(query.ray_count);
    for (const MyrRay& ray : readStructs(query.rays, query.ray_count, "rays")) {
      rays.push_back(withinItem("ray", rays.size(), [&] { return toRay(ray, max_error); }));
    }
    id->value = unwrap(renderer).castRays(rays);
  });
}

MyrResult myrTakeHits(MyrRenderer* renderer, MyrQueryId id, MyrHit* hits, bool* ready, MyrError* error) {
  return guard(error, [&] {
    required(ready, "ready") = false;
    StructWriter writer(hits, 1, "hits");
    const std::optional<std::vector<render::RayAnswer>> answers = unwrap(renderer).takeHits(id.value);
    for (std::size_t i = 0; answers && i < answers->size(); ++i) writer.write(i, describe((*answers)[i]));
    *ready = answers.has_value();
  });
}

MyrResult myrCancelQuery(MyrRenderer* renderer, MyrQueryId id, MyrError* error) {
  return guard(error, [&] { unwrap(renderer).cancelQuery(id.value); });
}
