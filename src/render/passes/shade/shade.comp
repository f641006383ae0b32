// One material shader, with a workgroup for each tile in its list and a thread for each pixel. If the scene needs no
// other shader, there are no lists, and every tile has a workgroup.
#version 460

#include "render/passes/shade/tiles.glsl"
#include "render/shaders/hit.glsl"
#include "render/shaders/output.glsl"
#include "render/shaders/shading.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

layout(constant_id = 0) const uint kShader = kPlainShader;
const bool kListed = kFullestShader != kPlainShader;

vec3 shadePixel(uvec2 pixel, uvec2 position) {
  const Ray ray = rayThrough(position);
  if (kShader == kPlainShader && depthOf(pixel) == 0.0) return skyAlong(ray);
  if (kShader != kImpostorShader) return shade(kShader, findHit(pixel, ray, kShader != kPlainShader).point).rgb;
  Finish finish;
  const Point point = findImpostorPoint(pixel, position, finish);
  return light(point, finish).rgb;
}

void shadeTile(uvec2 tile) {
  const uvec2 position = tile * kShadeTile + gl_LocalInvocationID.xy;
  if (any(greaterThanEqual(position, view.size))) return;
  const uvec2 pixel = loadPixel(position);
  if (kListed && shaderOfPixel(pixel) != kShader) return;
  writeSrgb(position, myrLinearToSrgb(shadePixel(pixel, position)));
}

void main() {
  const uint count = kListed ? queueCount(tileQueue(kShader)) : gl_NumWorkGroups.y;
  for (uint i = gl_WorkGroupID.y; i < count; i += gl_NumWorkGroups.y) {
    const uint entry =
        kListed ? Tiles(view.tiles).at[tileIndex(kShader, keptBelow(i, count))] : gl_WorkGroupID.x | i << 16U;
    shadeTile(uvec2(entry & 0xFFFFU, entry >> 16U));
  }
}
