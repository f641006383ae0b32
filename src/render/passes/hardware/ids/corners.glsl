// What the vertex shader and the mesh shader that draw ids share.
#include "render/shaders/job.glsl"
#include "render/shaders/opacity.glsl"

vec4 hardwarePosition(Job job, uint vertex) {
  vec4 clip = clipPosition(job, vertex);
  // Snapped here, the vertex is far from any tie that the hardware could round differently from the compute path.
  // Snapping would tilt a triangle that is clipped later, but none of those is drawn here while both paths are in use.
  if (draw.cut.hardware_pixels >= 0.0) clip.xy = snap(clip) / (halfView() * float(kSubpixels)) * clip.w;
  return clip;
}

bool cutsOut(Job job) { return hasAny(kSceneFeatures, kSceneCutouts) && hasCutouts(job.cluster.record); }

// A triangle of the same material as a vertex. Vertices are in the order of their ranges, as triangles are.
uint triangleNear(OpenCluster cluster, uint vertex) {
  uint found = 0U;
  for (uint i = 1U; i < rangeCount(cluster.record); ++i) {
    const uint first = rangeFirstTriangle(loadWord(cluster.word + cluster.streams.ranges + i));
    if (first - 1U < triangleCount(cluster.record) && decodeTriangle(cluster, first - 1U).x < vertex) found = first;
  }
  return found;
}

// A vertex's UVs, with the set that its material's alpha is read by among them; and its own alpha.
vec4 cutoutVertex(Job job, uint index, out float alpha) {
  const Attributes streams = openAttributes(job.cluster, true);
  const Vertex vertex = decodeVertex(streams, index);
  alpha = vertex.color.a;
  if (!kHasMoreUvs) return vertex.uvs;
  return decodeCutout(streams, alphaUvSet(materialSlot(job, triangleNear(job.cluster, index))), index).xyxy;
}
