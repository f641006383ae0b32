// Shades a pixel's blended layers, from the nearest, once each for all the samples that it covers.
#ifndef MYRIAD_BLENDING_GLSL
#define MYRIAD_BLENDING_GLSL

#include "render/passes/compose/refraction.glsl"
#include "render/passes/compose/sort_layers.glsl"
#include "render/shaders/hit.glsl"

layout(constant_id = 0) const uint kSamples = 1U;

// Whoever includes this defines it.
float opaqueDepth(uvec2 position, uint which_sample);

layout(buffer_reference, std430) buffer Layers { uvec2 at[]; };

// Keeps a blended decal that lies in the plane of what is under it: a share of its depth, and the pixels by which the
// rasteriser's snapping may shift that plane.
const float kCoplanarSlack = 1.0e-5;
const float kPlaneSlack = 1.0 / 64.0;
// At a pixel's centre, a layer that is further behind by this share is dropped before its plane is known.
const float kSurelyHidden = 1.0e-4;
// Once less light than this gets through, no further layer could change the pixel.
const float kLeastThrough = 1.0 / 4096.0;

struct Tint {
  vec4 light;  // as output.glsl has it, times the alpha
  vec4 cover;  // the share of each part of the light behind it that it stops; without glass, only the last is kept
};

vec4 coverOf(Tint tint) { return kMayTransmit ? tint.cover : tint.cover.aaaa; }

const Tint kNoTint = Tint(vec4(0.0), vec4(0.0));

// For each sample, all its layers as one.
Tint blended[kSamples];
// Layers come in their order at the pixel's centre, and two that cross inside it have the other order at some samples.
// So each of several samples holds its furthest layer back, until it has met one that is further still.
Tint held_tints[kSamples];
float held_depths[kSamples];

Refraction refraction;
uint refracted_samples;
bool is_in_volume;

// What shows of the light behind a sample's layers, with theirs.
vec4 throughLayers(uint which, vec4 behind) { return blended[which].light + behind * (1.0 - coverOf(blended[which])); }

void blendSample(uint which, Tint tint, float depth) {
  if (kSamples > 1U && depth <= held_depths[which]) {
    const Tint nearer = held_tints[which];
    held_tints[which] = tint;
    held_depths[which] = depth;
    tint = nearer;
  }
  blended[which] = Tint(throughLayers(which, tint.light), mix(coverOf(tint), vec4(1.0), coverOf(blended[which])));
}

// The pixel whose deep layers stand for this one's: itself, unless its level ran out of nodes. Of the four around it
// that are on a whole level, one with as many layers is most likely inside the same edges.
uvec2 findLender(uvec2 position, uint count) {
  const DeepCounts counts = AllDeepCounts(draw.deep_counts).all;
  uint level = 0U;
  bool is_whole = true;
  for (uint i = 0U; i + 1U < kDeepLevels; ++i) {
    if (counts.nodes[i] <= capacityOf(i)) continue;
    level = i + 1U;
    is_whole = is_whole && i != deepLevelOf(position);
  }
  if (is_whole) return position;

  uvec2 lender = position;
  float least_cost = kInfiniteError;
  for (uint i = 0U; i < 4U; ++i) {
    const uvec2 corner = min((position >> level) + uvec2(i % 2U, i / 2U), (draw.size - 1U) >> level) << level;
    const float mismatch = abs(float(DeepLists(draw.deep_lists).at[pixelIndex(corner)].count) - float(count));
    const float cost = mismatch + 0.5 * distance(vec2(corner), vec2(position)) / float(1U << level);
    if (cost < least_cost) lender = corner;
    least_cost = min(least_cost, cost);
  }
  return lender;
}

// Returns the first node of a pixel's deep layers, in order, and sets the pixel that they are from.
uint takeDeepLayers(uvec2 position, uint count, out uvec2 lender) {
  DeepLists lists = DeepLists(draw.deep_lists);
  const bool are_shared = areDeepListsShared();
  lender = are_shared ? findLender(position, count) : position;
  const uint first = lists.at[pixelIndex(lender)].first;
  if (are_shared) return first;
  lists.at[pixelIndex(position)] = DeepList(kNoNode, 0U);
  // Fragments come in any order, so many lie behind what is opaque.
  const float hidden = kSamples == 1U ? max(opaqueDepth(position, 0U), 0.0) * (1.0 - kSurelyHidden) : 0.0;
  return sorted(first, floatBitsToUint(hidden));
}

// The change of our depth for each metre of view depth.
float depthRate(float depth) {
  return isOrthographic() ? (view.clip_from_relative * vec4(view.eye.forward, 0.0)).z
                          : -depth * depth / view.eye.near_plane;
}

Hit findLayer(uvec2 pixel, Ray ray, uint node) {
  const bool is_shaped = node != kNoNode && isShaped(itemOf(pixel).x);
  ShapedPoint shaped = ShapedPoint(kUnknownWeights, vec3(0.0), 0.0);
  if (is_shaped) shaped = loadShapedPoint(node);
  Hit hit = findHit(pixel, ray, kFullestShader != kPlainShader, shaped.weights);
  if (is_shaped) {
    hit.point.normal = shaped.normal;
    hit.point.side = shaped.side;
  }
  return hit;
}

// A volume's front has done the work of its back.
Tint shadeLayer(Point point, vec2 pixel, float depth) {
  const Finish finish = finishAt(kFullestShader, point);
  const float alpha = coverageOf(loadMaterial(point.material), finish.base_color.a);
  const MyrSurface surface = surfaceAt(point, finish, pixel);
  Lit lit = light(point, surface, finish);
  if (!kMayTransmit || lit.transmitted == vec3(0.0)) return Tint(lit.light * alpha, vec4(alpha));

  if (lit.volume.thickness > 0.0) {
    if (point.side < 0.0 && is_in_volume) return kNoTint;
    is_in_volume = true;
  }
  const vec3 transmitted = min(lit.transmitted, 1.0) * exp(-lit.volume.absorption * lit.volume.thickness) * alpha;
  const vec4 through = vec4(transmitted, dot(transmitted, vec3(1.0 / 3.0)));
  addGlass(refraction, point, surface, lit.volume, through.a / max(1.0 - alpha + through.a, 1.0e-9), depth);
  return Tint(lit.light * alpha, alpha - through);
}

// Adds what is opaque to the layers, as far as their glass takes it from elsewhere.
void refractBackdrop(uvec2 position) {
  if (draw.backdrop == Address(0U) || !bendsLight(refraction)) return;
  if (backgroundAlpha() == 0.0 && !viewHas(kViewHostDepth) && opaqueDepth(position, 0U) <= 0.0) return;
  vec2 place = vec2(position) + 0.5 + refraction.shift;
  // What stands in front of the glass is not seen through it.
  if (opaqueDepth(pixelAt(place), 0U) > refraction.depth) place = vec2(position) + 0.5;
  const vec4 light = refractedLight(refraction, place);
  for (uint i = 0U; i < kSamples; ++i) {
    if ((refracted_samples & (1U << i)) == 0U) continue;
    blended[i] = Tint(throughLayers(i, light * refraction.share), mix(blended[i].cover, vec4(1.0), refraction.share));
  }
}

// Puts a layer behind those so far. A near one has no node. `shift` is the pixels to here from where it was drawn.
// Returns false once no further one could show.
bool blendBehind(uvec2 position, uvec2 layer, uint node, vec2 shift) {
  const uvec2 pixel = pixelOfLayer(layer);
  const bool is_centred = kSamples == 1U && shift == vec2(0.0);
  if (is_centred && depthOf(pixel) * (1.0 + kSurelyHidden) < opaqueDepth(position, 0U)) return false;

  const Ray ray = rayThrough(position);
  Hit hit = findLayer(pixel, ray, node);
  const vec2 slope = hit.recession * depthRate(depthOf(pixel));
  // The plane of a tiny triangle says little about a pixel further away.
  const float depth = clamp(depthOf(pixel) + dot(slope, shift), 0.5 * depthOf(pixel), 2.0 * depthOf(pixel));
  const float nearest = depth * (1.0 + kCoplanarSlack) + kPlaneSlack * (abs(slope.x) + abs(slope.y));
  uint seen = 0U;
  for (uint i = 0U; i < kSamples; ++i) {
    if (nearest + dot(slope, sampleOffset(kSamples, i)) >= opaqueDepth(position, i)) seen |= 1U << i;
  }
  seen &= coverageOf(layer);
  if (seen == 0U) return true;

  hit.point.relative = pointAlong(ray, depth);
  const Tint tint = shadeLayer(hit.point, vec2(position) + 0.5, depth);
  if (kMayTransmit && refraction.share > 0.0) refracted_samples |= seen;
  float through = 0.0;
  for (uint i = 0U; i < kSamples; ++i) {
    if ((seen & (1U << i)) != 0U) blendSample(i, tint, depth + dot(slope, sampleOffset(kSamples, i)));
    through = max(through, 1.0 - blended[i].cover.a);
  }
  return through > kLeastThrough;
}

// Sets `blended`, and leaves the pixel's layers empty for the next frame. Returns false if it has no layers.
bool blendLayers(uvec2 position) {
  for (uint i = 0U; i < kSamples; ++i) {
    blended[i] = held_tints[i] = kNoTint;
    held_depths[i] = kInfiniteError;
  }
  if (!hasAny(kSceneFeatures, kSceneBlend)) return false;

  refraction = kNoRefraction;
  refracted_samples = 0U;
  is_in_volume = false;
  Layers layers = Layers(draw.layers);
  const uint index = pixelIndex(position);
  uint near_count = 0U;
  while (near_count < kNearLayers && layers.at[layerIndex(near_count, index)].y != 0U) ++near_count;
  const bool any_deep = AllDeepCounts(draw.deep_counts).all.any != 0U;
  const uint deep_count = any_deep ? DeepLists(draw.deep_lists).at[index].count : 0U;
  if (near_count + deep_count == 0U) return false;

  uvec2 lender = position;
  uint node = deep_count > 0U ? takeDeepLayers(position, deep_count, lender) : kNoNode;
  for (uint near = 0U; near < near_count || node != kNoNode;) {
    const uvec2 own = near < near_count ? layers.at[layerIndex(near, index)] : uvec2(0U);
    const DeepNode deep = node != kNoNode ? DeepNodes(draw.deep_nodes).at[node] : DeepNode(0U, 0U, kNoNode);
    // What is shaped, or spills past the cap on triangles, is all in the list, however near it is.
    const bool takes_own = near < near_count && (lender != position || own.y >= deep.key);
    const uint taken = takes_own ? kNoNode : node;
    if (takes_own) ++near;
    if (!takes_own) node = deep.next;
    if (!blendBehind(position, takes_own ? own : uvec2(deep.name, deep.key), taken,
                     takes_own ? vec2(0.0) : vec2(position) - vec2(lender))) {
      break;
    }
  }
  for (uint i = 0U; i < kSamples; ++i) blendSample(i, kNoTint, -kInfiniteError);
  if (kMayTransmit) refractBackdrop(position);
  for (uint i = 0U; i < near_count; ++i) layers.at[layerIndex(i, index)] = uvec2(0U);
  return true;
}

#endif
