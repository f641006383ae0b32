// The compute rasteriser for impostors. A few threads share each, and take turns at the pixels around it.
#version 460

#include "render/passes/raster/fragment.glsl"
#include "render/shaders/impostors.glsl"

const uint kLanes = 16U;
layout(local_size_x = kLanes * kImpostorsPerWorkgroup) in;

void drawImpostor(uint walker, uint lane) {
  const Billboard board = openBillboard(walker);
  const vec2 size = vec2(view.size);
  const uvec2 first = uvec2(clamp(ceil(board.screen.xy - board.screen.zw - 0.5), vec2(0.0), size));
  const uvec2 span = max(uvec2(clamp(board.screen.xy + board.screen.zw + 0.5, vec2(0.0), size)), first) - first;
  const float nearest = deviceDepth(board.depths.w + board.depths.z - dot(abs(board.depths.xy), board.screen.zw));
  const uint id = kCasting ? cascadeStart(walker) : packImpostor(walker);

  for (uint i = lane; i < span.x * span.y; i += kLanes) {
    const uvec2 pixel = first + uvec2(i % span.x, i / span.x);
    if (isCovered(pixel, nearest)) continue;
    const Glimpse seen = glimpse(board, pixel);
    if (seen.covered) writeSolid(pixelIndex(pixel), deviceDepth(seen.depth), id);
  }
}

void main() {
  const uint count = queueLength(impostorQueue(pass.phase));
  for (uint i = gl_WorkGroupID.y * kImpostorsPerWorkgroup + gl_LocalInvocationIndex / kLanes; i < count;
       i += gl_NumWorkGroups.y * kImpostorsPerWorkgroup) {
    drawImpostor(Words(view.impostors).at[keptBelow(i, count)], gl_LocalInvocationIndex % kLanes);
  }
}
