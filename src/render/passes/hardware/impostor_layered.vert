#version 460

#define LAYERED
#include "render/passes/hardware/impostor_vertex.glsl"
