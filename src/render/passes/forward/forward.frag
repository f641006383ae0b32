#version 460

#include "render/passes/forward/point.glsl"

layout(early_fragment_tests) in;

void main() { display_color = vec4(shade(kBin, interpolatedPoint()).rgb, 1.0); }
