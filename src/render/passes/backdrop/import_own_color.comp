#version 460

#define TEXTURE texture2DArray
#include "render/passes/backdrop/import_color.glsl"
