// The transform of a walker, which is an instance as one walk sees it.
//
// All four cascades are drawn at once, as one orthographic view that is a metre wide. An instance walks once for each,
// scaled and moved so that the cascade fills that view. A toppled plant walks twice: as its stump, and as what fell.
#ifndef MYRIAD_WALKERS_GLSL
#define MYRIAD_WALKERS_GLSL

#include "render/shaders/frames.glsl"
#include "render/shaders/plants.glsl"

Instance forWalker(Instance instance, uint walker) {
  if (kHasPlants) instance = fallen(instance, walker, kNow);
  if (!kCasting) return instance;
  const vec4 placement = view.cascades.placements[cascadeOf(walker)];
  precise vec3 translation = (relativeTranslation(instance, view.eye) - placement.xyz) * placement.w;
  return scaled(placedFromEye(instance, translation), placement.w);
}

// Where a caster's cascade starts in their image.
uint cascadeStart(uint walker) { return cascadeOf(walker) * view.size.y * view.pitch; }

Instance loadWalker(uint walker) { return forWalker(loadInstance(instanceOf(walker)), walker); }

#endif
