#include <myriad/lights.h>

#include "api/objects.h"
#include "api/renderer_object.h"

using namespace myr;
using namespace myr::api;

static_assert(MYR_MAX_LIGHTS == render::Lights::kMost);

namespace {

render::PlacedLight toPlaced(const MyrLight* from, const MyrTransform* world_from_light) {
  const MyrLight light = readStruct(from, "light");
  render::PlacedLight placed{render::placeLight(copyLight(light), toMatrix(world_from_light)),
                             orDefault(light.shadow_layers, ~0U)};
  placed.light.world = light.world;
  return placed;
}

}  // namespace

MyrResult myrCreateEnvironment(MyrRenderer* renderer, const MyrEnvironmentDesc* desc, MyrEnvironmentId* id,
                               MyrError* error) {
  return guard(error, [&] {
    constexpr std::uint32_t kMostSide = 16384;
    required(id, "id") = {};
    const MyrEnvironmentDesc given = readStruct(desc, "desc");
    const glm::uvec2 size(given.width, given.height);
    checkArgument(size == glm::clamp(size, 1U, kMostSide), "an environment cannot be {}x{}: each side is from 1 to {}",
                  size.x, size.y, kMostSide);
    const std::span texels(reinterpret_cast<const glm::vec3*>(&required(given.texels, "texels")), texelCount(size));
    unwrap(renderer).addFeatures(layout::kSceneEnvironments | layout::kSceneShine);
    id->value = renderer->environments().create(render::digestPanorama(size, texels));
  });
}

MyrResult myrDestroyEnvironment(MyrRenderer* renderer, MyrEnvironmentId id, MyrError* error) {
  return guard(error, [&] { unwrap(renderer).environments().destroy(id.value); });
}

MyrResult myrAddLight(MyrRenderer* renderer, const MyrLight* light, const MyrTransform* world_from_light,
                      MyrLightId* id, MyrError* error) {
  return guard(error, [&] {
    if (id != nullptr) *id = {};
    const render::PlacedLight placed = toPlaced(light, world_from_light);
    unwrap(renderer).addFeatures(layout::kSceneLights);
    const std::uint64_t added = renderer->lights().add(placed);
    if (id != nullptr) id->value = added;
  });
}

MyrResult myrSetLight(MyrRenderer* renderer, MyrLightId id, const MyrLight* light, const MyrTransform* world_from_light,
                      MyrError* error) {
  return guard(error, [&] { unwrap(renderer).lights().set(id.value, toPlaced(light, world_from_light)); });
}

MyrResult myrRemoveLight(MyrRenderer* renderer, MyrLightId id, MyrError* error) {
  return guard(error, [&] { unwrap(renderer).lights().remove(id.value); });
}
