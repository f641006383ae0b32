#version 460

#include "render/shaders/layers.glsl"

#include "render/passes/forward/cutout.glsl"
