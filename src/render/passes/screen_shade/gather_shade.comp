// A thread for each pixel: searches the depth around it for what hides the sky, and for what casts a shadow too short
// for a cascade to show. The pixels of each 4 by 4 block search in different ways, and are then smoothed together.
//
// The sky's share is that of Jimenez et al., "Practical Realtime Strategies for Accurate Indirect Occlusion" (2016).
#version 460

#include "render/passes/screen_shade/depths.glsl"

const float kPi = 3.14159265;
const uint kStepsASide = 5U;
const uint kContactSteps = 10U;
// Shares of the view's height.
const float kUsualRadius = 1.0 / 12.0;
const float kLargestRadius = 1.0 / 8.0;
const float kContactReach = 1.0 / 48.0;

struct Surface {
  ivec2 position;
  vec3 point;
  vec3 normal;
  float pixel;  // metres
};

// From 0 to 1. What is less than about a pixel above a surface's plane may be that surface itself, or its error.
float standsOut(Surface surface, vec3 offset, float range) {
  return clamp((dot(offset, surface.normal) - 0.03 * range) / (0.4 * surface.pixel) - 0.5, 0.0, 1.0);
}

// The cosine, from the eye, of the highest horizon along a direction of the screen; `open` is that of the surface's
// plane.
float findHorizon(Surface surface, vec3 to_eye, vec2 direction, float pixels, float open, float noise) {
  float horizon = open;
  for (uint i = 0U; i < kStepsASide; ++i) {
    const float share = (float(i) + noise) / float(kStepsASide);
    const vec2 step = direction * mix(1.0, pixels, share * share * share);
    const vec3 offset = pointAt(surface.position + ivec2(round(step))) - surface.point;
    const float range = max(length(offset), 1.0e-20);
    const float weight =
        standsOut(surface, offset, range) * clamp(2.5 - 2.5 * range / (pixels * surface.pixel), 0.0, 1.0);
    horizon = max(horizon, mix(open, dot(offset, to_eye) / range, weight));
  }
  return horizon;
}

float findSkyShare(Surface surface, vec2 noise) {
  const float metres = draw.look.lighting.occlusion_radius;
  const float height = float(draw.size.y);
  const float pixels = metres > 0.0 ? min(metres / surface.pixel, kLargestRadius * height) : kUsualRadius * height;
  const vec3 to_eye = isOrthographic() ? vec3(0.0, 0.0, -1.0) : -normalize(surface.point);
  vec2 sums = vec2(1.0e-6);  // what is seen of the sky, and what would be from an open plane
  const uint slices = draw.history == Address(0U) ? 2U : 1U;  // a history gathers those of many draws
  for (uint slice = 0U; slice < slices; ++slice) {
    const float angle = (float(slice) + noise.x) * (kPi / float(slices));
    const vec3 direction = vec3(cos(angle), sin(angle), 0.0);
    const vec3 across = normalize(direction - to_eye * dot(direction, to_eye));
    // The normal within the slice: along `across`, and toward the eye.
    const vec2 normal = vec2(dot(surface.normal, across), max(dot(surface.normal, to_eye), 1.0e-3));
    const float tilt = atan(normal.x, normal.y);
    for (float side = -1.0; side <= 1.0; side += 2.0) {
      const float open = -side * normal.x / length(normal);
      const float cosine =
          clamp(findHorizon(surface, to_eye, direction.xy * side, pixels, open, fract(noise.y + 0.5 * float(slice))),
                -1.0, 1.0);
      const float horizon = side * acos(cosine);
      const float sine = side * sqrt(1.0 - cosine * cosine);
      sums.x += 0.5 * (normal.y * sine * sine + normal.x * (horizon - sine * cosine));
    }
    sums.y += normal.y + tilt * normal.x;
  }
  return sums.x / sums.y;
}

float findSunShare(Surface surface, float noise) {
  const vec3 sun =
      draw.look.lighting.sun_direction * mat3(normalize(view.right), normalize(view.down), view.eye.forward);
  const float facing = smoothstep(0.05, 0.25, dot(surface.normal, sun));
  if (facing == 0.0 || draw.look.lighting.sun_color.rgb == vec3(0.0)) return 1.0;
  const float reach = max(kContactReach * float(draw.size.y), 8.0) * surface.pixel;
  float shadow = 0.0;
  for (uint i = 0U; i < kContactSteps; ++i) {
    const float share = (float(i) + noise) / float(kContactSteps);
    const vec3 along = surface.point + surface.normal * (0.5 * surface.pixel) + sun * (reach * share);
    const vec3 seen = pointAt(ivec2(floor(along.xy / pixelSides(along.z) + viewAxis())));
    const vec3 offset = seen - surface.point;
    // The screen shows only fronts, so each is taken to be about as thick as the search is long.
    const float behind = along.z - seen.z;
    if (behind > 0.0 && behind < 0.6 * reach && length(offset) < 1.5 * reach)
      shadow = max(shadow, standsOut(surface, offset, length(offset)) * min(3.0 - 3.0 * share, 1.0));
  }
  return 1.0 - shadow * facing;
}

void main() {
  const uint kBayer[16] = {0U, 8U, 2U, 10U, 12U, 4U, 14U, 6U, 3U, 11U, 1U, 9U, 15U, 7U, 13U, 5U};
  selectView(gl_WorkGroupID.z);
  const uvec2 position = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(position, draw.size))) return;
  Surface surface = Surface(ivec2(position), pointAt(ivec2(position)), vec3(0.0), 0.0);
  vec2 shade = vec2(1.0);
  if (surface.point.z < kFarAway) {
    surface.pixel = pixelSides(surface.point.z).y;
    const ivec2 sides = ivec2(flatterSide(surface.position, ivec2(1, 0)), flatterSide(surface.position, ivec2(0, 1)));
    // In pixels, so that the product stays in range. A lone pixel's neighbours may be the sky.
    const vec3 right =
        clamp((pointAt(surface.position + ivec2(sides.x, 0)) - surface.point) / surface.pixel, -1.0e6, 1.0e6);
    const vec3 down =
        clamp((pointAt(surface.position + ivec2(0, sides.y)) - surface.point) / surface.pixel, -1.0e6, 1.0e6);
    surface.normal = normalize(cross(down, right) * float(sides.x * sides.y) - vec3(0.0, 0.0, 1.0e-6));

    const float rank = float(kBayer[position.y % 4U * 4U + position.x % 4U]) + 0.5;
    const vec2 noise = fract(rank * vec2(1.0, 7.0) / 16.0 + view.jitter);
    if (hasAny(kViewFeatures, kViewOcclusion)) shade.x = findSkyShare(surface, noise);
    if (hasAny(kViewFeatures, kViewSoftShadows)) shade.y = findSunShare(surface, noise.y);
  }
  storeScreenWord(kNoisyPlane, position, packUnorm2x16(shade));
}
