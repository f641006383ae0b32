// One material shader, with a workgroup for each tile in its list and a thread for each pixel. In a scene that needs at
// most the textured one, there are no lists, and every tile has a workgroup.
#include "render/passes/shade/gbuffer.glsl"
#include "render/passes/shade/shader_tiles.glsl"
#include "render/shaders/backdrop.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

// For all the host's, this is the first, and `pass.shader` says which.
layout(constant_id = 0) const uint kShader = kPlainShader;
const bool kListed = hasAny(kSceneFeatures, kSceneListsTiles);
const bool kFillsGBuffer = hasAny(kViewFeatures, kViewGBuffer);
const bool kLights = !hasAny(kViewFeatures, kViewUnlit);

uint ownShader() { return kShader == kFirstHostShader ? pass.shader : kShader; }

void writeOpaque(uvec2 position, vec4 light, float alpha) {
  if (kMayTransmit && draw.backdrop != Address(0U)) storeBackdrop(0U, position, light);
  writeShaded(position, light, alpha);
}

void shadeEmpty(uvec2 position) {
  if (kLights) writeOpaque(position, backgroundAlong(rayThrough(position)), backgroundAlpha());
  if (kFillsGBuffer && isFirstSample(position) && !viewHas(kViewHostDepth)) clearGBuffer(position);
}

void shadePixel(uvec2 pixel, uvec2 position) {
  Hit hit;
  Finish finish;
  if (kShader == kImpostorShader) {
    hit.point = findImpostorPoint(pixel, position, finish);
    paintImpostor(finish, hit.point);
  } else {
    hit = findHit(pixel, rayThrough(position), kShader != kPlainShader);
    finish = finishAt(kShader == kFirstHostShader ? kFullestShader : kShader, hit.point);
  }
  finish = underScreenShade(finish, position);
  const MyrSurface surface = surfaceAt(hit.point, finish, vec2(position) + 0.5);
  if (kLights) writeOpaque(position, light(hit.point, surface, finish).light, 1.0);
  if (!kFillsGBuffer || !isFirstSample(position)) return;
  writeSurface(position, hit.point, surface, finish.unlit);
  if (hasTarget(kMotionTarget)) {
    vec3 before = hit.point.relative;
    if (hasPast()) before += kShader == kImpostorShader ? impostorShift(hit.point) : shiftOf(pixel, hit);
    writeMotion(position, before);
  }
}

void shadeTile(uvec2 tile) {
  const uvec2 position = tile * kShadeTile + gl_LocalInvocationID.xy;
  if (any(greaterThanEqual(position, draw.size))) return;
  const uvec2 pixel = loadPixel(position);
  if (kListed && shaderOfPixel(pixel) != ownShader()) return;
  if ((kShader == kPlainShader || !kListed) && !isDrawn(pixel)) {
    shadeEmpty(position);
  } else {
    shadePixel(pixel, position);
  }
}

void main() {
  const uint count = kListed ? queueCount(shaderQueue(ownShader())) : gl_NumWorkGroups.y;
  for (uint i = gl_WorkGroupID.y; i < count; i += gl_NumWorkGroups.y) {
    if (!kListed) selectView(gl_WorkGroupID.z);
    shadeTile(kListed ? enterTile(Tiles(draw.tiles).at[tileIndex(ownShader(), keptBelow(i, count))])
                      : uvec2(gl_WorkGroupID.x, i));
  }
}
