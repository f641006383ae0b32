// One material shader, with a workgroup for each tile in its list and a thread for each pixel. If the scene needs no
// other shader, there are no lists, and every tile has a workgroup.
#include "render/passes/shade/gbuffer.glsl"
#include "render/passes/shade/tiles.glsl"
#include "render/shaders/output.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

// For all the host's, this is the first, and `pass.step` says which.
layout(constant_id = 0) const uint kShader = kPlainShader;
const bool kListed = (kFeatures & kListedFeatures) != 0U;
const bool kFillsGBuffer = (kFeatures & kGBufferFeature) != 0U;

uint ownShader() { return kShader == kFirstHostShader ? pass.step : kShader; }

void shadeEmpty(uvec2 position) {
  if (!kFillsGBuffer) {
    writeSrgb(position, myrLinearToSrgb(skyAlong(rayThrough(position))));
  } else if (!inUse(kHostDepthFeature)) {
    clearGBuffer(position);
  }
}

void shadePixel(uvec2 pixel, uvec2 position) {
  Hit hit;
  Finish finish;
  if (kShader == kImpostorShader) {
    hit.point = findImpostorPoint(pixel, position, finish);
  } else {
    hit = findHit(pixel, rayThrough(position), kShader != kPlainShader);
    finish = finishAt(kShader == kFirstHostShader ? kFullestShader : kShader, hit.point);
  }
  const MyrSurface surface = surfaceAt(hit.point, finish, vec2(position) + 0.5);
  if (!kFillsGBuffer) {
    writeSrgb(position, myrLinearToSrgb(light(hit.point, surface, finish.unlit)));
    return;
  }
  writeSurface(position, hit.point, surface, finish.unlit);
  if (hasTarget(kMotionTarget)) {
    vec3 before = hit.point.relative;
    if (hasPast()) before += kShader == kImpostorShader ? impostorShift(hit.point) : shiftOf(pixel, hit);
    writeMotion(position, before);
  }
}

void shadeTile(uvec2 tile) {
  const uvec2 position = tile * kShadeTile + gl_LocalInvocationID.xy;
  if (any(greaterThanEqual(position, view.size))) return;
  const uvec2 pixel = loadPixel(position);
  if (kListed && shaderOfPixel(pixel) != ownShader()) return;
  if (kShader == kPlainShader && !isDrawn(pixel)) {
    shadeEmpty(position);
  } else {
    shadePixel(pixel, position);
  }
}

void main() {
  const uint count = kListed ? queueCount(shaderQueue(kEarly, ownShader())) : gl_NumWorkGroups.y;
  for (uint i = gl_WorkGroupID.y; i < count; i += gl_NumWorkGroups.y) {
    const uint entry =
        kListed ? Tiles(view.tiles).at[tileIndex(ownShader(), keptBelow(i, count))] : gl_WorkGroupID.x | i << 16U;
    shadeTile(uvec2(entry & 0xFFFFU, entry >> 16U));
  }
}
