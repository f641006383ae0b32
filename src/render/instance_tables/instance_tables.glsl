// An instance's layers, and the host's numbers for it.
#ifndef MYRIAD_INSTANCE_TABLES_GLSL
#define MYRIAD_INSTANCE_TABLES_GLSL

#include "render/scene/scene.glsl"

layout(buffer_reference, std430) restrict readonly buffer AllValues { InstanceValues at[]; };

bool isInLayers(uint instance, uint mask) {
  const uint own = scene.layers == Address(0U) ? 0U : Words(scene.layers).at[instance];
  return ((own == 0U ? kDefaultLayers : own) & mask) != 0U;
}

Values loadValues(uint instance, uint when) {
  if (scene.values == Address(0U)) return Values(vec4(0.0), vec4(0.0));
  const InstanceValues kept = AllValues(scene.values).at[instance];
  return when == kBefore && kept.batch == scene.change_batch ? kept.before : kept.now;
}

#endif
