#version 460

#include "shading.glsl"

// As ReferencePass.
const uint kSolid = 0U;
layout(constant_id = 0) const uint kPass = kSolid;

layout(location = 0) out vec4 display_color;  // linear; the sky shows where alpha stays 0

void main() {
  const vec4 color = baseColor();
  display_color = vec4(shade(color.rgb), 1.0);
  if (kPass != kSolid && color.a < solidAlpha()) discard;
}
