#version 460

#define TEXTURE texture2D
#include "render/passes/compose/resolve.glsl"
