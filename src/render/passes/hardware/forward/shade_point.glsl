// Shades a fragment of the forward pipeline.
#include "render/passes/hardware/forward/color.glsl"
#include "render/passes/hardware/forward/point.glsl"
#include "render/shaders/shading.glsl"

void writeColor(uint shader, Point point) {
  attachLight(lightOpaque(point, finishAt(shader, point), placeOfFragment(gl_FragCoord.xy)));
}
