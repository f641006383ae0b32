// The compute rasteriser for clusters that are masked, blended or cut by a clip plane.
#version 460

#define kBin kCutoutBin

#include "render/passes/raster/clusters.glsl"
