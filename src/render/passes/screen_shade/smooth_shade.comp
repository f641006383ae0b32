// A thread for each pixel: the mean over a block of 4 by 4 around it, of those that lie in its plane.
#version 460

#include "render/passes/screen_shade/depths.glsl"

void main() {
  selectView(gl_WorkGroupID.z);
  if (any(greaterThanEqual(gl_GlobalInvocationID.xy, draw.size))) return;
  const ivec2 position = ivec2(gl_GlobalInvocationID.xy);
  const float depth = depthAt(position);
  vec3 sum = vec3(1.0e-6);
  if (depth < kFarAway) {
    const ivec2 sides = ivec2(flatterSide(position, ivec2(1, 0)), flatterSide(position, ivec2(0, 1)));
    const vec2 slope =
        (vec2(depthAt(position + ivec2(sides.x, 0)), depthAt(position + ivec2(0, sides.y))) - depth) * vec2(sides);
    const float per_slack = 1.0 / (2.0 * pixelSides(depth).y + 0.3 * min(length(slope), depth));
    for (int y = -2; y <= 2; ++y) {
      for (int x = -2; x <= 2; ++x) {
        const float miss = abs(depthAt(position + ivec2(x, y)) - depth - dot(slope, vec2(x, y)));
        const float weight = max(1.0 - miss * per_slack, 0.0) * (abs(x) == 2 ? 0.5 : 1.0) * (abs(y) == 2 ? 0.5 : 1.0);
        sum += vec3(loadScreenShade(kNoisyPlane, clampToView(position + ivec2(x, y))), 1.0) * weight;
      }
    }
  }
  storeScreenWord(kSmoothPlane, uvec2(position), packUnorm2x16(sum.xy / sum.z));
}
