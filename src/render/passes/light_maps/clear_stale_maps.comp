// In step 0, a thread for each map of a light decides whether it is to be drawn again. In step 1, workgroups clear
// those that are.
#version 460

#include "render/shaders/queues.glsl"
#include "render/shaders/visibility.glsl"

layout(local_size_x = kCullThreads) in;

layout(buffer_reference, std430) writeonly buffer TexelQuads { uvec4 at[]; };

void decide(uint map) {
  MapStates states = MapStates(draw.light_maps.states);
  const MapState state = states.at[map];
  const uint casters = state.found + Views(draw.views).at[map].map_hash;
  const bool is_stale = casters != state.casters || hasAny(state.traits, draw.light_maps.stale_traits);
  states.at[map] = MapState(casters, 0U, is_stale ? 0U : state.traits, uint(is_stale));
  if (is_stale) atomicAdd(counters.drawn_maps, 1U);
}

void clear(uint map) {
  TexelQuads quads = TexelQuads(draw.pixels);
  const uint count = draw.view_pixels / 4U;
  for (uint i = gl_GlobalInvocationID.x; i < count; i += gl_NumWorkGroups.x * kCullThreads)
    quads.at[map * count + i] = uvec4(0U);
}

void main() {
  if (pass.step == 0U) {
    if (gl_GlobalInvocationID.x < draw.view_count) decide(gl_GlobalInvocationID.x);
  } else if (isMapStale(gl_WorkGroupID.y)) {
    clear(gl_WorkGroupID.y);
  }
}
