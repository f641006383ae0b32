#version 460

#include "render/passes/hardware/forward/screen_vertex.glsl"
