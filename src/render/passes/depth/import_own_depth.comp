#version 460

#define TEXTURE texture2DArray
#include "render/passes/depth/import.glsl"
