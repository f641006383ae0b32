#version 460

#include "render/passes/hardware/forward/shade_point.glsl"

layout(early_fragment_tests) in;

void main() { writeColor(kBin, interpolatedPoint()); }
