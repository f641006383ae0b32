// The clusters that a workgroup of the compute rasteriser has open, and the vertices of the one that it is drawing.
//
// Clusters are opened a few at a time, a thread for each part of each, so that their waits for memory overlap. Every
// later step reads what it needs from shared memory, and so holds few registers. A GPU has little of either, and they
// decide how many workgroups it runs at once.
#ifndef MYRIAD_OPEN_CLUSTERS_GLSL
#define MYRIAD_OPEN_CLUSTERS_GLSL

#include "render/passes/raster/triangle.glsl"
#include "render/shaders/corners.glsl"
#include "render/shaders/job.glsl"

const bool kClips = kBin == kLargeBin;

const uint kThreads = kMaxClusterTriangles;
const uint kJobs = kClips ? 1U : (kBin == kCutoutBin ? 4U : 8U);

// In place of the x of a vertex that has no place on the screen until it is clipped.
const int kNeedsClipping = 0x7FFFFFFF;

shared Job jobs[kJobs];
shared uint job_views[kJobs];
shared Attributes job_attributes[kBin == kSmallBin ? 1U : kJobs];
shared uint job_uv_sets[kJobs];  // by which its first material is cut out

shared ivec2 positions[kMaxClusterVertices];
shared float depths[kMaxClusterVertices];
shared vec4 clips[kClips ? kMaxClusterVertices : 1U];

const uint kJobParts = 4U;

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
    if (kMayCutOut) job_attributes[job] = openAttributes(openCluster(item.y), true);
  } else if (part == 2U) {
    jobs[job].deformer = openDeformer(openCluster(item.y), openPose(item.x));
  } else if (kMayCutOut && !kClips) {
    job_uv_sets[job] = alphaUvSet(firstMaterialOf(item.x) + firstMaterial(loadCluster(item.y)));
  }
}

void transformVertex(Job job, uint vertex) {
  const vec4 clip = clipPosition(job, vertex);
  if (kClips) clips[vertex] = clip;
  const ScreenVertex screen = kClips && needsClipping(clip) ? ScreenVertex(ivec2(kNeedsClipping), 0.0) : toScreen(clip);
  positions[vertex] = screen.position;
  depths[vertex] = screen.depth;
}

bool anyNeedsClipping(uvec3 corners) {
  return kClips && max(positions[corners.x].x, max(positions[corners.y].x, positions[corners.z].x)) == kNeedsClipping;
}

Triangle assemble(uvec3 corners) {
  return bound(ScreenVertex(positions[corners.x], depths[corners.x]),
               ScreenVertex(positions[corners.y], depths[corners.y]),
               ScreenVertex(positions[corners.z], depths[corners.z]));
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

mat3 homogeneousPlaces(uvec3 corners, ivec2 anchor) {
  const bool clipped = anyNeedsClipping(corners);
  return mat3(homogeneousPlace(corners.x, anchor, clipped), homogeneousPlace(corners.y, anchor, clipped),
              homogeneousPlace(corners.z, anchor, clipped));
}

bool isCutOut(uint job, uint number) {
  return kMayCutOut && hasCutouts(jobs[job].cluster.record) &&
         (rangeCount(jobs[job].cluster.record) == 1U || !isAlwaysSolid(loadMaterial(materialSlot(jobs[job], number))));
}

#endif
