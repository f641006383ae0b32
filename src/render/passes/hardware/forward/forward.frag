#version 460

#include "render/passes/hardware/forward/point.glsl"

layout(early_fragment_tests) in;

void main() { writeColor(kBin == kTinyBin ? kFullestShader : kBin, interpolatedPoint()); }
