#version 460

#include "render/shaders/layers.glsl"

#include "render/passes/hardware/forward/cutout.glsl"
