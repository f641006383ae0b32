#version 460

#include "render/shaders/narrow_layers.glsl"

#include "render/passes/hardware/forward/cutout.glsl"
