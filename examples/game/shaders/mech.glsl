// The material of a mech that is all there. It neither cuts nor moves, so it is drawn as fast as the built-in one.
#version 460
#include <myriad/shaders/material.glsl>

#include "mech_surface.glsl"

void myrMaterial(MyrPoint point, inout MyrSurface surface) { my_dress(point, surface); }
