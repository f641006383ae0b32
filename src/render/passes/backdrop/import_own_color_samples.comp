#version 460

#define TEXTURE texture2DMSArray
#include "render/passes/backdrop/import_color.glsl"
