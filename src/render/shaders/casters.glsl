// All four cascades are drawn at once, as one orthographic view that is a metre wide. An instance walks once for each,
// scaled and moved so that the cascade fills that view.
#ifndef MYRIAD_CASTERS_GLSL
#define MYRIAD_CASTERS_GLSL

#include "render/shaders/frames.glsl"

Instance forWalker(Instance instance, uint walker) {
  if (!kCasting) return instance;
  const vec4 placement = view.cascades.placements[cascadeOf(walker)];
  precise vec3 translation = (relativeTranslation(instance, view.eye) - placement.xyz) * placement.w;
  return scaled(placedFromEye(instance, translation), placement.w);
}

Instance loadWalker(uint walker) { return forWalker(loadInstance(instanceOf(walker)), walker); }

#endif
