// The buffers of the tree over all instances.
#ifndef MYRIAD_TREE_GLSL
#define MYRIAD_TREE_GLSL

#include "render/shaders/poses.glsl"
#include "render/shaders/walkers.glsl"

layout(buffer_reference, std430) buffer TreeBoxes { TreeBox at[]; };

TreeBox loadTreeBox(uint row, uint index) { return TreeBoxes(view.queries.boxes).at[view.queries.rows[row].y + index]; }

uint rowLength(uint row) { return view.queries.rows[row].x; }

#endif
