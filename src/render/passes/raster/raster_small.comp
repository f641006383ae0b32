// The compute rasteriser for solid clusters that need no clipping.
#version 460

#define kBin kSmallBin

#include "render/passes/raster/clusters.glsl"
