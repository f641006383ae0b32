// The BVH over what the scene's lights reach.
#ifndef MYRIAD_LIGHT_TREE_GLSL
#define MYRIAD_LIGHT_TREE_GLSL

#ifdef GL_COMPUTE_SHADER
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#endif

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

uint lightOfNode(uint index) {
  return LightNodes(scene.light_nodes).at[keptBelow(index, scene.light_node_count)].light;
}

// Grows a box to that of all the threads that search together.
void shareBox(inout vec3 least, inout vec3 most) {
#ifdef GL_COMPUTE_SHADER
  least = subgroupMin(least);
  most = subgroupMax(most);
#endif
}

// As visitLightNode, for a run of nodes, with a bit for each whose light meets the box. In compute, the threads of a
// subgroup test a node each, and then all take the same lights at the same time. Alone they would drift apart, and wait
// for each other at every light.
uint visitLightNodes(inout uint index, vec3 least, vec3 most) {
#ifdef GL_COMPUTE_SHADER
  const uint rank = min(subgroupBallotExclusiveBitCount(subgroupBallot(true)), 31U);
  index += rank;
  const bool found = index < scene.light_node_count && visitLightNode(index, least, most) != kNoLight;
  index = subgroupMax(index);
  return subgroupOr(uint(found) << rank);
#else
  return uint(visitLightNode(index, least, most) != kNoLight);
#endif
}

#endif
