#version 460

#define OF_HOST
#define TEXTURE texture2D
#include "render/passes/backdrop/import_color.glsl"
