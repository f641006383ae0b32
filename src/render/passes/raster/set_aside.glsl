// The triangles of a cluster that are too large for one thread, or need clipping. They go to the lists of large
// triangles. What those have no room for, the workgroup's own teams draw, which is slower but gives the same pixels.
#ifndef MYRIAD_SET_ASIDE_GLSL
#define MYRIAD_SET_ASIDE_GLSL

#include "render/passes/raster/clip.glsl"
#include "render/passes/raster/large_triangles.glsl"
#include "render/passes/raster/open_clusters.glsl"

shared uint set_aside_counts[kJobs];
shared uint set_aside[kMaxClusterTriangles];  // packed corners, under the triangle's number
shared uint unlisted_counts[kJobs];
// A byte for a place among those set aside, and then the first part of its fan that is not listed.
shared uint unlisted[kMaxClusterTriangles];

void setAside(uint job, uint number, uvec3 corners) {
  set_aside[atomicAdd(set_aside_counts[job], 1U)] = packCorners(corners) | number << 24U;
}

uvec4 entryAt(uint place) { return uvec4(unpackCorners(set_aside[place]), set_aside[place] >> 24U); }

// Each part of a fan is named by its last corner. A triangle that needs no clipping is a fan of one.
const uint kFirstPart = 2U;

Polygon fanOf(uvec3 corners) {
  Polygon fan = {};
  fan.count = 3U;
  if (anyNeedsClipping(corners)) fan = clipTriangle(clips[corners.x], clips[corners.y], clips[corners.z]);
  return fan;
}

struct Part {
  Triangle triangle;  // clockwise
  FragmentWriter writer;
  float area;  // pixels; 0 if it faces away, or covers none
};

// `entry` is the corners and the number of the fan's triangle.
Part openFanPart(uint job, uvec4 entry, Polygon fan, uint last) {
  const Triangle t = anyNeedsClipping(entry.xyz) ? bound(toScreen(fan.corners[0]), toScreen(fan.corners[last - 1U]),
                                                         toScreen(fan.corners[last]))
                                                 : assemble(entry.xyz);
  const float area = float(doubleArea(t)) / float(2 * kSubpixels * kSubpixels);
  const bool shows = coversPixels(t) && isDrawn(jobs[job], entry.w, area > 0.0);

  FragmentWriter writer = solidWriter(fragmentId(jobs[job], entry.w));
  if (shows && isCutOut(job, entry.w)) {
    const uint material = materialSlot(jobs[job], entry.w);
    const uint uv_set = alphaUvSet(material);
    mat3 values = mat3(0.0);
    uvec3 corners = entry.xyz;
    [[dont_unroll]] for (uint i = 0U; i < 3U; ++i, corners = corners.yzx)
      values = mat3(values[1], values[2], decodeCutout(job_attributes[job], uv_set, corners.x));
    writer = cutoutWriter(writer.id, material, values, t.first, homogeneousPlaces(entry.xyz, t.first));
  }
  return Part(area > 0.0 ? t : reversed(t), writer, shows ? abs(area) : 0.0);
}

void listSetAside(uint job, uint place) {
  const uvec4 entry = entryAt(place);
  const Polygon fan = fanOf(entry.xyz);
  for (uint last = kFirstPart; last < fan.count; ++last) {
    const Part part = openFanPart(job, entry, fan, last);
    if (part.area == 0.0 || listLarge(part.triangle, part.writer, part.area)) continue;
    unlisted[atomicAdd(unlisted_counts[job], 1U)] = place | last << 8U;
    return;
  }
}

// Teams take turns at the triangles while those are many, and otherwise at the rows of each.
void drawUnlisted(uint job) {
  const uint kTeams = kThreads / kTeam;
  const uint team = gl_LocalInvocationIndex / kTeam;
  const uint count = unlisted_counts[job];
  const uint sharing = kTeams >> findMSB(min(count, kTeams));
  for (uint i = team / sharing; i < count; i += kTeams / sharing) {
    const uvec4 entry = entryAt(bitField(unlisted[i], 0U, 8U));
    const Polygon fan = fanOf(entry.xyz);
    for (uint last = kClips ? unlisted[i] >> 8U : kFirstPart; last < fan.count; ++last) {
      const Part part = openFanPart(job, entry, fan, last);
      if (part.area > 0.0) drawPiece(part.triangle, part.writer, Split(4U, uvec2(1U, sharing)), team % sharing);
    }
  }
}

// The whole workgroup calls it, once all its triangles are set aside.
void finishSetAside(uint job) {
  if (set_aside_counts[job] == 0U) return;
  if (gl_LocalInvocationIndex < set_aside_counts[job]) listSetAside(job, gl_LocalInvocationIndex);
  barrier();
  if (unlisted_counts[job] == 0U) return;
  drawUnlisted(job);
  barrier();
}

#endif
