#version 460

#define LAYERED
#include "render/passes/hardware/forward/screen_vertex.glsl"
