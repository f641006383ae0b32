// Looks up the sun's shadow in the four cascades of myrPlaceCascades. "Relative" is world space less the camera.
#ifndef MYRIAD_SHADOWS_GLSL
#define MYRIAD_SHADOWS_GLSL

// Whoever includes this defines these two. A texel is within the map, and holds 0 where nothing was drawn.
mat4 myrCascadeClipFromRelative(uint cascade);
float myrCascadeDepth(uint cascade, ivec2 texel);

struct MyrShadows {
  vec4 far_depths;   // as in MyrCascades
  vec4 texel_sizes;  // as in MyrCascades
  vec3 sun_direction;
  float size;         // texels along a side
  float texel_error;  // how many of them a caster may be from its source
};

// The share of its far depth over which a cascade gives way to the next, or to no shadow.
const float kMyrCascadeBlend = 0.1;

// The cascade for a view depth, and in the fraction, how much of the next is mixed in. 4 is none.
float myrCascadeAt(vec4 far_depths, float depth) {
  const vec4 passed = clamp((depth / far_depths - 1.0) / kMyrCascadeBlend + 1.0, 0.0, 1.0);
  return passed.x + passed.y + passed.z + passed.w;
}

// Texels from the cascade's corner, and depth.
vec3 myrToCascade(uint cascade, float size, vec3 relative) {
  const vec3 clip = (myrCascadeClipFromRelative(cascade) * vec4(relative, 1.0)).xyz;
  return vec3((0.5 * clip.xy + 0.5) * size, clip.z);
}

// Compares 3 by 3 texels, weighted by a quadratic B-spline.
float myr_filterShadow(uint cascade, float size, vec3 point) {
  // Put this way round, a point that is not a number reads no texel.
  if (!(all(greaterThanEqual(point.xy, vec2(1.0))) && all(lessThan(point.xy, vec2(size - 1.0))))) return 1.0;
  const vec2 after = 0.5 * fract(point.xy) * fract(point.xy);
  const vec2 before = 0.5 * (1.0 - fract(point.xy)) * (1.0 - fract(point.xy));
  const vec3 across = vec3(before.x, 1.0 - before.x - after.x, after.x);
  const ivec2 middle = ivec2(point.xy);
  vec3 rows;
  for (int y = 0; y < 3; ++y) {
    const vec3 depths =
        vec3(myrCascadeDepth(cascade, middle + ivec2(-1, y - 1)), myrCascadeDepth(cascade, middle + ivec2(0, y - 1)),
             myrCascadeDepth(cascade, middle + ivec2(1, y - 1)));
    rows[y] = dot(step(depths, point.zzz), across);
  }
  return dot(rows, vec3(before.y, 1.0 - before.y - after.y, after.y));
}

// 0 in shadow, and 1 out of it. `error` is how far the point may be from its source, in metres. The point is lifted
// by that, the caster's error and the filter's reach, so that no level of a surface can shadow another.
float myrSunlit(MyrShadows shadows, vec3 relative, float depth, vec3 normal, float error) {
  const float place = myrCascadeAt(shadows.far_depths, depth);
  const float lift = shadows.texel_error + 0.25 + 1.75 * length(cross(normal, shadows.sun_direction));
  float shadow = 0.0;
  for (uint cascade = uint(place); float(cascade) < min(place + 1.0, 4.0); ++cascade) {
    const vec3 lifted = relative + normal * (error + lift * shadows.texel_sizes[cascade]);
    const float lit = myr_filterShadow(cascade, shadows.size, myrToCascade(cascade, shadows.size, lifted));
    shadow += (1.0 - abs(place - float(cascade))) * (1.0 - lit);
  }
  return 1.0 - shadow;
}

#endif
