#version 460

#include "render/passes/hardware/impostor_vertex.glsl"
