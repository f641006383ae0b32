#version 460

#include "render/passes/shade/shade.glsl"
