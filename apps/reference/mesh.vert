#version 460

#include "vertex.glsl"

void main() { emitVertex(rest_position, rest_normal, rest_tangent); }
