// The hardware rasteriser's vertices: an instance for each cluster of a bin, and three vertices for each triangle.
#version 460

#include "render/shaders/job.glsl"
#include "render/shaders/vertices.glsl"

#define VARYING out
#include "render/passes/raster/varyings.glsl"

void main() {
  const Job job = openJob(kBin, uint(gl_InstanceIndex));
  const OpenCluster cluster = job.cluster;
  const uint number = uint(gl_VertexIndex) / 3U;
  id = fragmentId(job, number);
  two_sided = 0U;
  material = 0U;
  if (number >= triangleCount(cluster.record)) {
    gl_Position = kNowhere;
    return;
  }

  const uint corner = uint(gl_VertexIndex) % 3U;
  const uint index = decodeTriangle(cluster, number)[isMirrored(job) ? 2U - corner : corner];
  vec4 clip = clipPosition(job, index);
  // Snapped here, the vertex is far from any tie that the hardware could round differently from the compute path.
  // Snapping would tilt a triangle that is clipped later, but none of those is drawn here while both paths are in use.
  if (view.hardware_pixels >= 0.0) clip.xy = snap(clip) / (halfView() * float(kSubpixels)) * clip.w;
  gl_Position = clip;
  if (kIsMixed && isTwoSided(cluster, number)) two_sided = 1U;
  if ((kFeatures & kCutoutsFeature) != 0U && hasCutouts(cluster.record)) {
    const Vertex vertex = decodeVertex(openAttributes(cluster, true), index);
    material = materialSlot(job, number);
    uvs = vertex.uvs;
    alpha = vertex.color.a;
  }
}
