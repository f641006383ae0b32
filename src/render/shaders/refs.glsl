// The transform of the instance that a ref names. A toppled plant has two refs: its stump, and what fell.
#ifndef MYRIAD_REFS_GLSL
#define MYRIAD_REFS_GLSL

#include "render/plants/plants.glsl"
#include "render/shaders/cluster_grids.glsl"

Instance forRef(Instance instance, uint ref) { return kHasPlants ? fallen(instance, ref, kNow) : instance; }

Instance loadRef(uint ref) { return forRef(loadInstance(instanceOf(ref)), ref); }

#endif
