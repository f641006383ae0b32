#version 460

#define TEXTURE texture2DMSArray
#include "render/passes/depth/import.glsl"
