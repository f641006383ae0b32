// The host's images. Each view has a rectangle of them, and positions are the target's pixels from its corner.
#ifndef MYRIAD_TARGETS_GLSL
#define MYRIAD_TARGETS_GLSL

#include "render/shaders/view.glsl"

layout(set = 0, binding = 1) uniform restrict writeonly image2D color_target;
layout(set = 0, binding = 2) uniform restrict writeonly image2D depth_target;
layout(set = 0, binding = 8) uniform writeonly image2D surface_targets[kIdTarget];
layout(set = 0, binding = 9) uniform writeonly uimage2D id_target;

bool hasTarget(uint target) { return (draw.targets & (1U << target)) != 0U; }

ivec2 targetTexel(uvec2 position) { return ivec2(view.origin + position); }

#endif
