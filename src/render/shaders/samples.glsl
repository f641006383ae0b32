// The samples of a pixel in the forward pipeline.
#ifndef MYRIAD_SAMPLES_GLSL
#define MYRIAD_SAMPLES_GLSL

#include "render/shaders/view.glsl"

// Vulkan's standard places for 1, 2, 4 and 8 samples, in sixteenths of a pixel from its centre.
const ivec2 kSamplePlaces[15] = {{0, 0},  {4, 4}, {-4, -4}, {-2, -6}, {6, -2},  {-6, 2}, {2, 6}, {1, -3},
                                 {-1, 3}, {5, 1}, {-3, -5}, {-5, 5},  {-7, -1}, {3, 7},  {7, -7}};

// Pixels, from the centre.
vec2 sampleOffset(uint samples, uint which) { return vec2(kSamplePlaces[samples - 1U + which]) / 16.0; }

// A bit for each.
uint allSamples() { return (1U << draw.samples) - 1U; }

#endif
