#version 460

#define TEXTURE texture2DArray
#include "render/passes/compose/resolve.glsl"
