// Which instances a view or a ray sees: the shared ones, and those of its own world.
#ifndef MYRIAD_WORLDS_GLSL
#define MYRIAD_WORLDS_GLSL

#include "render/scene/scene.glsl"

// The `i`th instance that a world has, given the run of members that are its own. Returns false if it has fewer.
bool findMember(uint i, uint first_own, uint own_count, out uint instance) {
  instance = i;
  if (scene.members == Address(0U)) return true;
  const bool exists = i < scene.shared_count + own_count;
  instance = Words(scene.members).at[i < scene.shared_count ? i : (exists ? first_own + i - scene.shared_count : 0U)];
  return exists;
}

bool isInWorld(uint instance, uint world) {
  if (scene.worlds == Address(0U)) return true;
  const uint own = Words(scene.worlds).at[instance];
  return own == kSharedWorld || own == world;
}

#endif
