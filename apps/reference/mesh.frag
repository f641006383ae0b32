#version 460

#include "shading.glsl"

// As ReferencePass.
const uint kSolid = 0U;
layout(constant_id = 0) const uint kPass = kSolid;

layout(location = 0) out vec4 light;  // its alpha is 2 if it is unlit, or else 1; the sky shows where that stays 0

void main() {
  const vec4 color = baseColor();
  light = vec4(shade(color.rgb).light, isUnlit() ? 2.0 : 1.0);
  if (kPass != kSolid && !isSolid(color.a)) discard;
}
