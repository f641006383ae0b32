// What the hardware rasteriser's vertex and mesh shaders share.
#include "render/shaders/job.glsl"

vec4 hardwarePosition(Job job, uint vertex) {
  vec4 clip = clipPosition(job, vertex);
  // Snapped here, the vertex is far from any tie that the hardware could round differently from the compute path.
  // Snapping would tilt a triangle that is clipped later, but none of those is drawn here while both paths are in use.
  if (view.hardware_pixels >= 0.0) clip.xy = snap(clip) / (halfView() * float(kSubpixels)) * clip.w;
  return clip;
}

bool cutsOut(Job job) { return (kFeatures & kCutoutsFeature) != 0U && hasCutouts(job.cluster.record); }
