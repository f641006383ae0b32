// Where shaded pixels go: straight to the host's target, unless samples or layers are yet to be combined.
#ifndef MYRIAD_OUTPUT_GLSL
#define MYRIAD_OUTPUT_GLSL

#include "render/shaders/visibility.glsl"

layout(set = 0, binding = 1) uniform restrict writeonly image2D color_target;

void writeSrgb(uvec2 position, vec3 color) {
  if (view.colors == Address(0U)) {
    imageStore(color_target, ivec2(position), vec4(color, 1.0));
  } else {
    Colors colors = Colors(view.colors);
    colors.at[pixelIndex(position)] = packUnorm4x8(vec4(color, 1.0));
  }
}

#endif
