// Rasterises what spills past the cap on triangles where all else is drawn in hardware, so that it takes no memory for
// vertices. It runs twice, since its atomics have 32 bits: first for depth, then for the triangle that won to leave its
// id. A few threads share a cluster, and a whole subgroup shares a large triangle.
#version 460

#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_vote : require

#include "render/shaders/deep_layers.glsl"
#include "render/shaders/hit.glsl"
#include "render/shaders/job.glsl"
#include "render/shaders/opacity.glsl"

const uint kLanes = 8U;
layout(local_size_x = kLanes * kSpilledPerWorkgroup) in;

// Of a triangle's box.
const uint kMostPixelsAlone = 128U;
const uint kNoTriangle = 0xFFFFFFFFU;

// In the terms of Olano and Greer, "Triangle Scan Conversion using 2D Homogeneous Coordinates" (1997), which need no
// clipping. Where none is called for, corners are snapped as the hardware snaps them, so that the two meet.
struct Triangle {
  uint id;
  bool cuts_out;
  uvec2 first;  // the pixels around it
  uvec2 span;
  mat3 edges;     // each takes a pixel less the first, and 1, to the weight of a corner, times one factor
  mat2x3 depths;  // of the corners: depth times w, and w
};

// Selects its view.
Triangle setUp(uint id) {
  const Job job = openJob(visibleOf(uvec2(id, 0U)));
  const uint number = triangleOf(uvec2(id, 0U));
  const uvec3 corners = decodeTriangle(job.cluster, number);
  mat3x4 clips = mat3x4(0.0);
  [[dont_unroll]] for (uint i = 0U; i < 3U; ++i)
    clips = mat3x4(clips[1], clips[2], clipPosition(job, corners[i]));
  const bool is_snapped = !needsClipping(clips[0]) && !needsClipping(clips[1]) && !needsClipping(clips[2]);

  Triangle triangle;
  mat3 places;
  for (uint i = 0U; i < 3U; ++i) {
    const vec4 clip = clips[i];
    places[i] = is_snapped ? vec3(snap(clip) / float(kSubpixels), 1.0) : vec3(clip.xy * halfView(), clip.w);
    places[i].xy += (halfView() - 0.5) * places[i].z;
    triangle.depths[0][i] = is_snapped ? clip.z / clip.w : clip.z;
    triangle.depths[1][i] = places[i].z;
  }
  const vec2 size = vec2(draw.size);
  const vec2 first =
      is_snapped ? clamp(ceil(min(places[0].xy, min(places[1].xy, places[2].xy))), vec2(0.0), size) : vec2(0.0);
  const vec2 end =
      is_snapped ? clamp(floor(max(places[0].xy, max(places[1].xy, places[2].xy))) + 1.0, first, size) : size;
  for (uint i = 0U; i < 3U; ++i) places[i].xy -= first * places[i].z;

  const mat3 edges = mat3(cross(places[1], places[2]), cross(places[2], places[0]), cross(places[0], places[1]));
  const float area = dot(places[0], edges[0]);
  triangle.id = id;
  triangle.cuts_out = kMayCutOut && hasCutouts(job.cluster.record);
  triangle.first = uvec2(first);
  triangle.span = area != 0.0 && isDrawn(job, number, area > 0.0) ? uvec2(end - first) : uvec2(0U);
  triangle.edges = edges * sign(area);
  return triangle;
}

// A pixel exactly on an edge belongs to the triangle to its right, or else below it.
bool isInside(vec3 edge, float weight) {
  return weight > 0.0 || (weight == 0.0 && (edge.x != 0.0 ? edge.x : edge.y) > 0.0);
}

void drawPixel(Triangle triangle, uvec2 offset) {
  const vec3 weights = vec3(offset, 1.0) * triangle.edges;
  const vec2 scaled = weights * triangle.depths;
  const float depth = scaled.x / scaled.y;
  if (!isInside(triangle.edges[0], weights.x) || !isInside(triangle.edges[1], weights.y) ||
      !isInside(triangle.edges[2], weights.z) || !(depth > 0.0 && depth <= 1.0) ||
      isClippedAway(vec2(triangle.first + offset) + 0.5, depth)) {
    return;
  }

  WordsToWrite words = WordsToWrite(draw.pixels);
  const uvec2 position = triangle.first + offset;
  const uint depth_word = kCasting ? pixelIndex(position) : 2U * pixelIndex(position) + 1U;
  const bool names = pass.step == kNamingStep;
  if (names && words.at[depth_word] != floatBitsToUint(depth)) return;

  uint opacity = kSolid;
  if (triangle.cuts_out) {
    const Point point = findHit(uvec2(triangle.id, floatBitsToUint(depth)), rayThrough(position), true).point;
    opacity = opacityAt(point.material, uvsWith(point, alphaUvSet(point.material)), point.color.a);
  }
  if (opacity == kSolid && names) atomicExchange(words.at[depth_word - 1U], triangle.id);
  if (opacity == kSolid && !names) atomicMax(words.at[depth_word], floatBitsToUint(depth));
  if (kMayBlend && opacity == kTranslucent && !names)
    addDeepLayer(position, makeLayer(triangle.id, depth, allSamples()));
}

// Each lane has a triangle of its own, or kNoTriangle. It draws a small one alone, and then all take turns at the rest.
void drawTriangles(uint own) {
  uint waiting = kNoTriangle;
  uint id = own;
  for (bool alone = true; alone || id != kNoTriangle; alone = false) {
    if (id != kNoTriangle) {
      const Triangle triangle = setUp(id);
      const uint pixels = triangle.span.x * triangle.span.y;
      const bool waits = alone && pixels > kMostPixelsAlone;
      if (waits || id == waiting) waiting = waits ? id : kNoTriangle;
      for (uint i = alone ? 0U : gl_SubgroupInvocationID; i < pixels && !waits; i += alone ? 1U : gl_SubgroupSize) {
        drawPixel(triangle, uvec2(i % triangle.span.x, i / triangle.span.x));
      }
    }
    id = subgroupMin(waiting);
  }
}

void main() {
  const uint count = queueLength(kSpilledQueue);
  for (uint first = gl_WorkGroupID.y * kSpilledPerWorkgroup; first < count;
       first += gl_NumWorkGroups.y * kSpilledPerWorkgroup) {
    const uint place = first + gl_LocalInvocationIndex / kLanes;
    const uint visible = placeInBin(kSpilledBin, keptBelow(place, count), draw.capacity);
    const uint triangles = place < count ? triangleCount(loadCluster(loadVisible(visible).y)) : 0U;
    for (uint number = gl_LocalInvocationIndex % kLanes; subgroupAny(number < triangles); number += kLanes) {
      drawTriangles(number < triangles ? packTriangle(visible, number) : kNoTriangle);
    }
  }
}
