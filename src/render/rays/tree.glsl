// The constants of ray queries, and the buffers of the BVH over all instances.
#ifndef MYRIAD_TREE_GLSL
#define MYRIAD_TREE_GLSL

#include "render/poses/poses.glsl"
#include "render/shaders/refs.glsl"

#include "layout/rays.h"

layout(set = 0, binding = 10, std140) uniform QueryBlock { Queries queries; };

layout(buffer_reference, std430) buffer TreeBoxes { TreeBox at[]; };

TreeBox loadTreeBox(uint row, uint index) { return TreeBoxes(queries.boxes).at[queries.rows[row].y + index]; }

uint rowLength(uint row) { return queries.rows[row].x; }

#endif
