// A thread for each of the target's pixels: follows its surface back to the last frame, with its pose and its sway.
#version 460

#include "render/motion/motion.glsl"
#include "render/passes/history/motions.glsl"

// Most instances stand still, and need no triangle to be found.
bool mayHaveMoved(uint ref) {
  if (!hasPast()) return false;
  const Extras extras = loadExtras(instanceOf(ref));
  return PastInstances(scene.past_instances).at[instanceOf(ref)].moved_batch == scene.change_batch ||
         (extras.rig != kNoRig && loadRigBounds(extras.rig).batch == scene.change_batch) ||
         (kHasPlants && speciesOf(extras) != kNoRecord) || isShaped(ref);
}

vec3 findShift(uvec2 pixel, uvec2 position) {
  const bool is_impostor = hasAny(kSceneFeatures, kSceneImpostors) && isImpostor(pixel);
  if (!mayHaveMoved(is_impostor ? impostorOf(pixel) : itemOf(pixel).x)) return vec3(0.0);
  const Hit hit = findAnyHit(pixel, position);
  return is_impostor ? impostorShift(hit.point) : shiftOf(pixel, hit);
}

// An orthographic view has no distance to go by, so there a view's height counts as an octave.
float nearnessAt(float metres) {
  return isOrthographic() ? clamp((view.eye.near_plane - metres) / (2.0 * length(view.down)), kNearnessOfSky + 1.0, 0.0)
                          : -log2(max(metres, 1.0e-20));
}

void main() {
  selectView(gl_WorkGroupID.z);
  const uvec2 position = gl_GlobalInvocationID.xy * draw.supersampling;
  if (any(greaterThanEqual(position, draw.size))) return;
  const uvec2 pixel = loadPixel(position);
  const Ray ray = rayThrough(position);
  Motion motion = Motion(vec2(0.0), kNearnessOfSky, 0.0);
  vec4 before = isOrthographic() ? vec4(pointAlong(ray, 0.0), 1.0) : vec4(ray.direction, 0.0);
  if (isDrawn(pixel)) {
    before = vec4(pointAlong(ray, depthOf(pixel)) + findShift(pixel, position), 1.0);
    const vec4 clip = view.before_from_relative * before;
    motion.nearness = nearnessAt(viewDepth(depthOf(pixel)));
    motion.gained = motion.nearness - nearnessAt(isOrthographic() ? viewDepth(clip.z) : clip.w);
  }
  motion.pixels = pixelsMoved(position, before);
  storeMotion(gl_GlobalInvocationID.xy, motion);
}
