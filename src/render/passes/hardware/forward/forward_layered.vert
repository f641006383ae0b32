#version 460

#define LAYERED
#include "render/passes/hardware/forward/vertex.glsl"
