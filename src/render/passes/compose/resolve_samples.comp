#version 460

#define TEXTURE texture2DMSArray
#include "render/passes/compose/resolve.glsl"
