#version 460

#include "render/shaders/narrow_layers.glsl"

#include "render/passes/forward/cutout.glsl"
