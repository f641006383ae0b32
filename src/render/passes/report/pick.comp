// Reports the surface at one pixel.
#version 460

#include "render/shaders/hit.glsl"

layout(local_size_x = 1) in;

layout(buffer_reference, std430) writeonly buffer Report { ViewReport head; };

void main() {
  const uvec2 pixel = loadPixel(view.pick_pixel);
  if (!isDrawn(pixel)) return;
  const Hit hit = findAnyHit(pixel, view.pick_pixel);
  Report report = Report(view.report);
  report.head.pick = Pick(hit.point.relative, instanceOf(hit.point.walker) + 1U, seenNormal(hit), hit.material,
                          hit.point.at_rest[0], clusterLevel(hit.cluster), hit.point.rest_normal * hit.point.side, 0U);
}
