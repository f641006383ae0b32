#version 460

#define TEXTURE texture2DMS
#include "render/passes/compose/resolve.glsl"
