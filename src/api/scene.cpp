#include "api/objects.h"
#include "api/renderer_object.h"

using namespace myr;
using namespace myr::api;

scene::InstanceOptions api::toInstanceOptions(const MyrInstanceOptions* from) {
  if (from == nullptr) return {};
  const MyrInstanceOptions options = readStruct(from, "options");
  return {.draw_distance = options.draw_distance,
          .min_pixels = options.min_pixels,
          .lod_bias = options.lod_bias,
          .hidden = options.hidden,
          .user_data = options.user_data,
          .shader = options.shader.value,
          .world = options.world,
          .layers = options.layers,
          .variant = options.variant};
}

MyrResult myrLoadAsset(MyrRenderer* renderer, const MyrAsset* asset, MyrAssetId* id, MyrError* error) {
  return guard(error, [&] {
    required(id, "id") = {};
    id->value = unwrap(renderer).load(required(asset, "asset").asset);
  });
}

MyrResult myrUnloadAsset(MyrRenderer* renderer, MyrAssetId id, MyrError* error) {
  return guard(error, [&] { unwrap(renderer).assets().unload(id.value); });
}

MyrResult myrGetAssetState(MyrRenderer* renderer, MyrAssetId id, MyrAssetState* state, MyrError* error) {
  static_assert(static_cast<int>(streaming::AssetState::kFailed) == MYR_ASSET_FAILED);
  return guard(error, [&] {
    required(state, "state") = static_cast<MyrAssetState>(unwrap(renderer).assets().stateOf(id.value));
  });
}

MyrResult myrAddInstance(MyrRenderer* renderer, const MyrInstanceDesc* desc, MyrInstanceId* id, MyrError* error) {
  return editScene(renderer, error, [&](scene::Scene& scene) {
    if (id != nullptr) *id = {};
    const MyrInstanceDesc added = readStruct(desc, "desc");
    const std::uint64_t value = scene.addInstance(added.asset.value, added.mesh, toTransform(added.world_from_mesh),
                                                  toInstanceOptions(added.options));
    if (id != nullptr) id->value = value;
  });
}

MyrResult myrMoveInstances(MyrRenderer* renderer, std::uint32_t count, const MyrInstanceId* ids,
                           const MyrTransform* world_from_mesh, MyrError* error) {
  return editScene(renderer, error, [&](scene::Scene& scene) {
    checkArgument(count == 0 || (ids != nullptr && world_from_mesh != nullptr), "ids or world_from_mesh is NULL");
    scene.moveInstances({reinterpret_cast<const std::uint64_t*>(ids), count}, {asTransforms(world_from_mesh), count},
                        Copier(count * sizeof(MyrTransform)));
  });
}

MyrResult myrSetInstanceOptions(MyrRenderer* renderer, MyrInstanceId id, const MyrInstanceOptions* options,
                                MyrError* error) {
  return editScene(renderer, error,
                   [&](scene::Scene& scene) { scene.setOptions(id.value, toInstanceOptions(options)); });
}

MyrResult myrGetInstanceOptions(MyrRenderer* renderer, MyrInstanceId id, MyrInstanceOptions* options, MyrError* error) {
  return editScene(renderer, error, [&](scene::Scene& scene) {
    const scene::InstanceOptions found = scene.options(id.value);
    writeStruct(options,
                {.draw_distance = found.draw_distance,
                 .min_pixels = found.min_pixels,
                 .lod_bias = found.lod_bias,
                 .user_data = found.user_data,
                 .hidden = found.hidden,
                 .world = found.world,
                 .shader = {found.shader},
                 .layers = found.layers,
                 .variant = found.variant},
                "options");
  });
}

MyrResult myrSetInstanceValues(MyrRenderer* renderer, std::uint32_t count, const MyrInstanceId* ids,
                               const MyrValues* values, MyrError* error) {
  return editScene(renderer, error, [&](scene::Scene& scene) {
    checkArgument(count == 0 || (ids != nullptr && values != nullptr), "ids or values is NULL");
    for (std::uint32_t i = 0; i < count; ++i) scene.setValues(ids[i].value, std::bit_cast<layout::Values>(values[i]));
  });
}

MyrResult myrRemoveInstance(MyrRenderer* renderer, MyrInstanceId id, MyrError* error) {
  return editScene(renderer, error, [&](scene::Scene& scene) { scene.removeInstance(id.value); });
}
