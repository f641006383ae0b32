#version 460

#include "render/passes/hardware/ids/vertex.glsl"
