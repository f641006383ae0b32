#version 460

#define TEXTURE texture2DMS
#define SAMPLES int(view.samples)
#include "render/passes/depth/import.glsl"
