#version 460

#define TEXTURE texture2DMS
#define SAMPLES 4
#include "render/passes/forward/gather.glsl"
