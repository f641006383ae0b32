#include <myriad/material_shader.h>

#include "api/renderer_object.h"

using namespace myr;
using namespace myr::api;

namespace {

static_assert(MYR_MAX_SHADERS == std::tuple_size_v<render::HostShaders>);

gpu::SpirV toCode(const std::uint32_t* words, std::uint64_t bytes) {
  checkArgument((words == nullptr) == (bytes == 0) && bytes % sizeof *words == 0,
                "a shader's code is NULL, or its size is not that of whole words");
  return {words, bytes / sizeof *words};
}

}  // namespace

MyrResult myrCreateShader(MyrRenderer* renderer, const MyrShaderDesc* desc, MyrShaderId* id, MyrError* error) {
  return guard(error, [&] {
    required(id, "id") = {};
    const MyrShaderDesc shader = readStruct(desc, "desc");
    id->value = unwrap(renderer).createShader(
        {toCode(shader.compute_code, shader.compute_bytes), toCode(shader.fragment_code, shader.fragment_bytes),
         toCode(shader.vertex_code, shader.vertex_bytes), toCode(shader.depth_code, shader.depth_bytes),
         shader.max_displacement, shader.set_layout, shader.set});
  });
}

MyrResult myrSetShaderResources(MyrRenderer* renderer, MyrShaderId id, VkDescriptorSet set, MyrError* error) {
  return guard(error, [&] { unwrap(renderer).setShaderResources(id.value, set); });
}

MyrResult myrDestroyShader(MyrRenderer* renderer, MyrShaderId id, MyrError* error) {
  return guard(error, [&] { unwrap(renderer).destroyShader(id.value); });
}
