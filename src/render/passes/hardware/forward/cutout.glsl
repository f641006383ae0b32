// Clusters with cutouts have a shader of their own, because it may discard, and so be tested for depth only afterward.
// Whoever includes this has defined insertLayer.
#include "render/passes/hardware/forward/shade_point.glsl"

Uvs shifted(Uvs uvs, vec2 pixels) {
  uvs.at += uvs.dx * pixels.x + uvs.dy * pixels.y;
  return uvs;
}

// A mask has a hard edge, so with MSAA it is tested at each sample, with a filter as fine as they are. Clears the bits
// of those that it cuts out, and moves the point to the middle of the rest, so that it takes no colour from a hole.
uint testSamples(inout Point point, inout uint coverage) {
  const vec2 alpha_slope = vec2(dFdx(point.color.a), dFdy(point.color.a));
  const bool each = hasAny(kViewFeatures, kViewSamples) && alphaMode(loadMaterial(point.material)) == kMaskAlpha;
  const uint tests = each ? draw.samples : 1U;
  const Uvs centred = uvsWith(point, alphaUvSet(point.material));
  uint opacity = kClear;
  vec3 kept = vec3(0.0);  // the sum of their offsets, and how many they are
  [[dont_unroll]] for (uint i = 0U; i < tests; ++i) {
    const vec2 offset = sampleOffset(tests, i);
    Uvs uvs = shifted(centred, offset);
    uvs.dx *= inversesqrt(float(tests));
    uvs.dy *= inversesqrt(float(tests));
    const uint found = opacityAt(point.material, uvs, point.color.a + dot(alpha_slope, offset));
    opacity = max(opacity, found);
    if (found == kClear) coverage &= ~(1U << i);
    if (found != kClear) kept += vec3(offset, 1.0);
  }
  const vec2 middle = kept.xy / max(kept.z, 1.0);
  point.uvs = shifted(point.uvs, middle);
  point.more_uvs.weights[0] += point.more_uvs.weights * vec3(0.0, middle);
  return opacity;
}

// A bit for each sample that the clip planes keep.
uint unclippedSamples() {
  if (!kClipped) return ~0U;
  const float depth = depthOfFragment();
  const vec2 slope = vec2(dFdx(depth), dFdy(depth));
  uint kept = 0U;
  for (uint i = 0U; i < draw.samples; ++i) {
    const vec2 offset = sampleOffset(draw.samples, i);
    if (!isClippedAway(placeOfFragment(gl_FragCoord.xy) + offset, depth + dot(slope, offset))) kept |= 1U << i;
  }
  return kept;
}

void main() {
  Point point = interpolatedPoint();
  uint coverage = uint(gl_SampleMaskIn[0]) & unclippedSamples();
  const uint opacity = testSamples(point, coverage);
  if (kMayBlend && opacity == kTranslucent && coverage != 0U) {
    insertLayer(pixelOfFragment(gl_FragCoord.xy), makeLayer(ids.w, depthOfFragment(), coverage));
  }
  if (opacity != kSolid || pass.step == kNamingStep || (ids.z & kShadedByHost) != 0U) discard;
  gl_SampleMask[0] = int(coverage);
  writeColor(kFullestShader, point);
}
