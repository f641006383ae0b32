#version 460

#include "render/passes/hardware/forward/vertex.glsl"
