// The BVH over what the scene's lights reach.
#ifndef MYRIAD_LIGHT_TREE_GLSL
#define MYRIAD_LIGHT_TREE_GLSL

#include "layout/light.h"
#include "render/scene/scene.glsl"

layout(buffer_reference, std430) restrict readonly buffer PunctualLights { PunctualLight at[]; };
layout(buffer_reference, std430) restrict readonly buffer LightNodes { LightNode at[]; };

PunctualLight loadLight(uint light) { return PunctualLights(scene.lights).at[light]; }

// Tests a node against a box in the world, and moves on to the next that may meet it. Returns the node's light if that
// does, or else kNoLight. A search may start at any node.
uint visitLightNode(inout uint index, vec3 least, vec3 most) {
  const LightNode node = LightNodes(scene.light_nodes).at[keptBelow(index, scene.light_node_count)];
  const bool meets = all(lessThanEqual(least, node.most)) && all(lessThanEqual(node.least, most));
  index = meets ? index + 1U : node.next;
  return meets ? node.light : kNoLight;
}

#endif
