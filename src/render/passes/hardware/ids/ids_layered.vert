#version 460

#define LAYERED
#include "render/passes/hardware/ids/vertex.glsl"
