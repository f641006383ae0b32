// What a traversal that draws the maps of lights knows of each.
#ifndef MYRIAD_MAP_STATES_GLSL
#define MYRIAD_MAP_STATES_GLSL

#include "layout/light.h"
#include "render/shaders/view.glsl"

const bool kDrawsLightMaps = hasAny(kViewFeatures, kViewLightMaps);

layout(buffer_reference, std430) buffer MapStates { MapState at[]; };

bool isMapStale(uint map) { return MapStates(draw.light_maps.states).at[map].is_stale != 0U; }

// Gives the current view a trait, if it is a light's map.
void markMap(bool wanting, uint trait) {
  if (!kDrawsLightMaps || !wanting) return;
  MapStates states = MapStates(draw.light_maps.states);
  if (!hasAny(states.at[view_index].traits, trait)) atomicOr(states.at[view_index].traits, trait);
}

#endif
