// The compute rasteriser. A workgroup takes a cluster: it transforms each vertex once, then each thread takes a
// triangle and draws it if it is small. The rest are set aside: teams of threads share out those of
// middling area, and the whole workgroup draws the largest one by one.
//
// A large cluster is shared by a few workgroups, which take turns at bands of rows. Only those may need
// clipping.
//
// Its speed is set by waits for memory, and by how many workgroups its registers leave room for. So clusters are opened
// a few at a time, a thread for each part of each, and every step reads what it needs of one from shared memory.
#version 460

#extension GL_KHR_shader_subgroup_vote : require

#include "render/passes/raster/clip.glsl"
#include "render/passes/raster/triangle.glsl"
#include "render/shaders/job.glsl"

layout(constant_id = 0) const uint kBin = kSmallBin;
const bool kSliced = kBin == kLargeBin;

const uint kThreads = kMaxClusterTriangles;
const uint kJobs = kSliced ? 1U : 8U;
const int kBandRows = int(kRasterBandRows);
const uint kTeam = 16U;
layout(local_size_x = kThreads) in;

// Pixels.
const float kMostAreaAlone = 48.0;
const float kMostAreaForTeam = 4096.0;
const int kWideRow = 4;
// A pixel that is masked or blended waits for memory, so a thread takes fewer. Leaves are enough to hide those waits.
const bool kSharesCutouts = kMayCutOut && !hasAny(kSceneFeatures, kScenePlants);
const vec2 kMostCutoutAreas = vec2(12.0, 512.0);

// In place of the x of a vertex that has no place on the screen until it is clipped.
const int kNeedsClipping = 0x7FFFFFFF;

shared Job jobs[kJobs];
shared uint job_views[kJobs];
shared Attributes attributes[kMayCutOut ? kJobs : 1U];
shared uint for_teams[kJobs];
shared uint for_all[kJobs];

shared ivec2 positions[kMaxClusterVertices];
shared float depths[kMaxClusterVertices];
shared vec4 clips[kSliced ? kMaxClusterVertices : 1U];  // for clipping
// A byte for each corner, and the triangle's number. Those for teams fill it from the start, and the rest from the end.
shared uint set_aside[kMaxClusterTriangles];

int rowStride() { return kSliced ? kBandRows * int(gl_NumWorkGroups.x) : kBandRows; }
int firstRowOfSlice() { return kSliced ? int(gl_WorkGroupID.x) * kBandRows : 0; }

bool anyNeedsClipping(uvec3 corners) {
  return kSliced && max(positions[corners.x].x, max(positions[corners.y].x, positions[corners.z].x)) == kNeedsClipping;
}

Triangle assemble(uvec3 corners) {
  return bound(ScreenVertex(positions[corners.x], depths[corners.x]),
               ScreenVertex(positions[corners.y], depths[corners.y]),
               ScreenVertex(positions[corners.z], depths[corners.z]));
}

// Turns a triangle clockwise, or returns false if it faces away or has no area.
bool orient(uint job, uint number, bool clockwise, bool degenerate, inout Triangle triangle) {
  if (degenerate || !isDrawn(jobs[job], number, clockwise)) return false;
  if (!clockwise) triangle = reversed(triangle);
  return true;
}

void transformVertex(Job job, uint vertex) {
  const vec4 clip = clipPosition(job, vertex);
  if (kSliced) clips[vertex] = clip;
  const ScreenVertex screen =
      kSliced && needsClipping(clip) ? ScreenVertex(ivec2(kNeedsClipping), 0.0) : toScreen(clip);
  positions[vertex] = screen.position;
  depths[vertex] = screen.depth;
}

// As cutoutWriter takes it.
vec3 homogeneousPlace(uint vertex, ivec2 anchor, bool clipped) {
  if (clipped) {
    const vec4 clip = clips[vertex];
    return vec3(clip.xy * halfView() + (halfView() - 0.5 - vec2(anchor)) * clip.w, clip.w);
  }
  const vec2 pixels = vec2(positions[vertex] - anchor * kSubpixels) / float(kSubpixels);
  return vec3(pixels, 1.0) * (isOrthographic() ? 1.0 : 1.0 / depths[vertex]);
}

FragmentWriter makeWriter(uint job, uint number, uvec3 corners, ivec2 anchor) {
  const uint id = fragmentId(jobs[job], number);
  if (!kMayCutOut || !hasCutouts(jobs[job].cluster.record)) return solidWriter(id);
  const bool clipped = anyNeedsClipping(corners);
  return cutoutWriter(id, materialSlot(jobs[job], number), attributes[job], corners, anchor,
                      mat3(homogeneousPlace(corners.x, anchor, clipped), homogeneousPlace(corners.y, anchor, clipped),
                           homogeneousPlace(corners.z, anchor, clipped)));
}

void setAside(uint job, uvec3 corners, uint number, bool for_team) {
  const uint place = for_team ? atomicAdd(for_teams[job], 1U) : kMaxClusterTriangles - 1U - atomicAdd(for_all[job], 1U);
  set_aside[place] = corners.x | corners.y << 8U | corners.z << 16U | number << 24U;
}

void drawOrSetAside(uint job, uint number, uvec3 corners) {
  if (anyNeedsClipping(corners)) {
    if (!isOutOfView(clips[corners.x], clips[corners.y], clips[corners.z])) setAside(job, corners, number, false);
    return;
  }

  Triangle triangle = assemble(corners);
  if (!coversPixels(triangle)) return;
  const int bottom = triangle.last.y;
  if (kSliced) {
    // Keep only the first band of this slice that ends inside or below the triangle.
    const int band_end =
        triangle.first.y + ((firstRowOfSlice() + kBandRows - 1 - triangle.first.y) & (rowStride() - 1));
    triangle.first.y = max(triangle.first.y, band_end - kBandRows + 1);
    triangle.last.y = min(triangle.last.y, band_end);
    if (!coversPixels(triangle)) return;
  }

  // Twice its area, in pixels.
  const float area = (triangle.small ? float(smallDoubleArea(triangle)) : float(doubleArea(triangle))) /
                     float(kSubpixels * kSubpixels);
  if (!orient(job, number, area > 0.0, area == 0.0, triangle)) return;
  const bool has_one_band = !kSliced || bottom <= triangle.last.y + rowStride() - kBandRows;
  const vec2 most = kSharesCutouts && hasCutouts(jobs[job].cluster.record) ? kMostCutoutAreas
                                                                           : vec2(kMostAreaAlone, kMostAreaForTeam);
  if (triangle.small && has_one_band && abs(area) <= 2.0 * most.x) {
    drawSmall(triangle, makeWriter(job, number, corners, triangle.first),
              subgroupAny(triangle.last.x - triangle.first.x >= kWideRow));
  } else {
    setAside(job, corners, number, abs(area) <= 2.0 * most.y);
  }
}

// `team` is how many threads share it: kBandRows, or a multiple.
void drawTogether(uint job, uvec4 entry, Triangle triangle, int team) {
  const int64_t area = doubleArea(triangle);
  if (!coversPixels(triangle) || !orient(job, entry.w, area > 0, area == 0, triangle)) return;
  const int member = int(gl_LocalInvocationIndex) & (team - 1);
  const int in_row = team / kBandRows;
  drawLarge(triangle, makeWriter(job, entry.w, entry.xyz, triangle.first),
            ivec2(member & (in_row - 1), firstRowOfSlice() + (member >> findLSB(in_row))), ivec2(in_row, rowStride()));
}

void drawEntry(uint job, uint entry, int team) {
  const uvec4 bytes = (uvec4(entry) >> uvec4(0U, 8U, 16U, 24U)) & 0xFFU;
  const bool clipped = anyNeedsClipping(bytes.xyz);
  Polygon polygon;
  polygon.count = 3U;
  if (clipped) polygon = clipTriangle(clips[bytes.x], clips[bytes.y], clips[bytes.z]);
  for (uint i = 2U; i < polygon.count; ++i) {
    drawTogether(
        job, bytes,
        clipped ? bound(toScreen(polygon.corners[0]), toScreen(polygon.corners[i - 1U]), toScreen(polygon.corners[i]))
                : assemble(bytes.xyz),
        team);
  }
}

void drawSetAside(uint job) {
  const uint rounds = (for_teams[job] * kTeam + kThreads - 1U) / kThreads;
  for (uint round = 0U; round < rounds + for_all[job]; ++round) {
    const bool in_teams = round < rounds;
    const uint place =
        in_teams ? (round * kThreads + gl_LocalInvocationIndex) / kTeam : kMaxClusterTriangles - 1U - (round - rounds);
    if (!in_teams || place < for_teams[job]) drawEntry(job, set_aside[place], int(in_teams ? kTeam : kThreads));
  }
}

void drawCluster(uint job) {
  selectView(job_views[job]);
  const uint thread = gl_LocalInvocationIndex;
  // Its triangle is read first, so that this wait overlaps that for its vertices.
  const uint count = triangleCount(jobs[job].cluster.record);
  const uvec3 corners = decodeTriangle(jobs[job].cluster, min(thread, count - 1U));
  for (uint vertex = thread; vertex < vertexCount(jobs[job].cluster.record); vertex += kThreads) {
    transformVertex(jobs[job], vertex);
  }
  barrier();
  if (thread < count) drawOrSetAside(job, thread, corners);
  barrier();
  if (for_teams[job] + for_all[job] == 0U) return;
  drawSetAside(job);
  barrier();
}

const uint kJobParts = 4U;

// The parts of openJob wait for different reads, and no thread needs the registers for all of them.
void openPart(uint job, uint part, uint visible) {
  const uvec2 item = enterVisible(visible);
  if (part == 0U) {
    jobs[job].placed = placeItem(item);
  } else if (part == 1U) {
    jobs[job].cluster = openCluster(item.y);
    jobs[job].ref = item.x;
    jobs[job].slot = item.y;
    jobs[job].visible = visible;
    if (kBatched) job_views[job] = view_index;
    for_teams[job] = for_all[job] = 0U;
  } else if (part == 2U) {
    jobs[job].deformer = openDeformer(openCluster(item.y), openPose(item.x));
  } else if (kMayCutOut) {
    attributes[job] = openAttributes(openCluster(item.y), true);
  }
}

void main() {
  const uint count = queueLength(binQueue(pass.phase, kBin));
  const uint stride = gl_NumWorkGroups.y;
  for (uint first = gl_WorkGroupID.y; first < count; first += kJobs * stride) {
    const uint opened = min((count - first + stride - 1U) / stride, kJobs);
    const uint own = gl_LocalInvocationIndex % (kThreads / kJobParts);
    if (own < opened) {
      openPart(own, gl_LocalInvocationIndex / (kThreads / kJobParts),
               visibleIndex(kBin, keptBelow(first + own * stride, count)));
    }
    barrier();
    for (uint job = 0U; job < opened; ++job) drawCluster(keptBelow(job, opened));
    barrier();
  }
}
