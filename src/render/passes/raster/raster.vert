// The hardware rasteriser's vertices: an instance for each cluster of a bin, and three vertices for each triangle.
#version 460

#include "render/passes/raster/job.glsl"

layout(constant_id = 0) const uint kBin = kOneSidedBin;

layout(location = 0) flat out uint triangle_id;
layout(location = 1) flat out uint two_sided;

void main() {
  const Job job = openJob(kBin, uint(gl_InstanceIndex));
  const OpenCluster cluster = job.cluster;
  const uint number = uint(gl_VertexIndex) / 3U;
  triangle_id = packTriangle(job.visible, number);
  two_sided = 0U;
  if (number >= triangleCount(cluster.record)) {
    gl_Position = vec4(0.0, 0.0, -1.0, 1.0);
    return;
  }

  const uint corner = uint(gl_VertexIndex) % 3U;
  const uint vertex = decodeTriangle(cluster, number)[isMirrored(job.placed.instance) ? 2U - corner : corner];
  vec4 clip = clipPosition(job, vertex);
  // Snapped here, the vertex is far from any tie that the hardware could round differently from the compute path.
  // Snapping would tilt a triangle that is clipped later, but none of those is drawn here while both paths are in use.
  if (view.hardware_pixels >= 0.0) clip.xy = snap(clip) / (halfView() * float(kSubpixels)) * clip.w;
  gl_Position = clip;
  if (kBin == kTwoSidedBin && isTwoSided(cluster, number)) two_sided = 1U;
}
