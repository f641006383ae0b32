// Reports the surface at one pixel, of view `pass.step`.
#version 460

#include "render/shaders/hit.glsl"

layout(local_size_x = 1) in;

layout(buffer_reference, std430) writeonly buffer Report { Pick pick; };

void main() {
  selectView(pass.step);
  const uvec2 pixel = loadPixel(draw.pick_pixel);
  if (!isDrawn(pixel)) return;
  const Hit hit = findAnyHit(pixel, draw.pick_pixel);
  Report report = Report(draw.pick);
  report.pick = Pick(hit.point.relative, instanceOf(hit.point.ref) + 1U, seenNormal(hit), hit.material,
                     hit.point.at_rest[0], clusterLevel(hit.cluster), hit.point.rest_normal * hit.point.side, 0U);
}
