#include "game/play/materials.h"

#include <array>

#include "game/common/call.h"

namespace game {
namespace {

constexpr auto kMechCompute = std::to_array<uint32_t>({
#include "mech.comp.inc"
});
constexpr auto kCloakCompute = std::to_array<uint32_t>({
#include "cloak.comp.inc"
});
constexpr auto kCloakVertex = std::to_array<uint32_t>({
#include "cloak.vert.inc"
});
constexpr auto kCloakDepth = std::to_array<uint32_t>({
#include "cloak.depth.inc"
});
constexpr auto kFlagCompute = std::to_array<uint32_t>({
#include "flag.comp.inc"
});
constexpr auto kFlagVertex = std::to_array<uint32_t>({
#include "flag.vert.inc"
});
constexpr auto kFlagDepth = std::to_array<uint32_t>({
#include "flag.depth.inc"
});

using Code = std::span<const uint32_t>;

/// All the game's views are deferred, so none needs the fragment code.
MyrShaderId createShader(MyrRenderer* renderer, Code compute, Code vertex = {}, Code depth = {},
                         float max_displacement = 0.0F) {
  const MyrShaderDesc desc{.struct_size = sizeof desc,
                           .compute_code = compute.data(),
                           .compute_bytes = compute.size_bytes(),
                           .vertex_code = vertex.data(),
                           .vertex_bytes = vertex.size_bytes(),
                           .depth_code = depth.data(),
                           .depth_bytes = depth.size_bytes(),
                           .max_displacement = max_displacement};
  return get<MyrShaderId>(myrCreateShader, renderer, &desc);
}

}  // namespace

MyrShaderId createMechShader(MyrRenderer* renderer) { return createShader(renderer, kMechCompute); }

MyrShaderId createCloakShader(MyrRenderer* renderer) {
  return createShader(renderer, kCloakCompute, kCloakVertex, kCloakDepth);
}

MyrShaderId createFlagShader(MyrRenderer* renderer) {
  return createShader(renderer, kFlagCompute, kFlagVertex, kFlagDepth, 0.6F);
}

}  // namespace game
