// The compute rasteriser for impostors. A few threads share each, and take turns at the pixels around it. While
// there are few impostors, those may be large, so the threads of several workgroups do.
#version 460

#include "render/plants/impostors.glsl"
#include "render/shaders/fragment.glsl"

const uint kLanes = 16U;
layout(local_size_x = kLanes * kImpostorsPerWorkgroup) in;

void drawImpostor(uint ref, uint lane) {
  const Billboard board = openBillboard(ref);
  const vec2 size = vec2(draw.size);
  const uvec2 first = uvec2(clamp(ceil(board.screen.xy - board.screen.zw - 0.5), vec2(0.0), size));
  const uvec2 span = max(uvec2(clamp(board.screen.xy + board.screen.zw + 0.5, vec2(0.0), size)), first) - first;
  const float nearest = deviceDepth(board.depths.w + board.depths.z - dot(abs(board.depths.xy), board.screen.zw));
  const uint id = packImpostor(ref);

  for (uint i = lane; i < span.x * span.y; i += kLanes * gl_NumWorkGroups.x) {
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
    drawImpostor(enterRef(Words(draw.impostors).at[keptBelow(i, count)]),
                 gl_WorkGroupID.x * kLanes + gl_LocalInvocationIndex % kLanes);
  }
}
