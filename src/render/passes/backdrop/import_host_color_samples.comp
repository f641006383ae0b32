#version 460

#define OF_HOST
#define TEXTURE texture2DMS
#include "render/passes/backdrop/import_color.glsl"
