// Where instances were a frame ago.
#ifndef MYRIAD_PAST_GLSL
#define MYRIAD_PAST_GLSL

#include "render/scene/scene.glsl"

layout(buffer_reference, std430) restrict readonly buffer PastInstances { PastInstance at[]; };

// The scene remembers from the first frame that begins once there is a G-buffer.
bool hasPast() { return scene.past_instances != Address(0U); }

Instance loadPastInstance(uint index) {
  const Instance now = loadInstance(index);
  const PastInstance past = PastInstances(scene.past_instances).at[index];
  if (past.moved_batch != scene.change_batch || past.first_batch == scene.change_batch) return now;
  return Instance(past.row_x, past.row_y, past.row_z, past.translation_rest, past.scale, now.mesh, now.serial,
                  now.draw_distance, now.detail);
}

#endif
