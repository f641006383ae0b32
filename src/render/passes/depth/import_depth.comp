#version 460

#define TEXTURE texture2D
#define SAMPLES 1
#include "render/passes/depth/import.glsl"
