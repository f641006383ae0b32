// The compute rasteriser for clusters that may cross the near plane or the guard band.
#version 460

#define kBin kLargeBin

#include "render/passes/raster/clusters.glsl"
