// The constants of a traversal, the view that a thread is working for, and the lists of work.
#ifndef MYRIAD_VIEW_GLSL
#define MYRIAD_VIEW_GLSL

#include "render/scene/scene.glsl"

#include "layout/view.h"

layout(constant_id = 2) const uint kViewFeatures = 0U;
const bool kBatched = hasAny(kViewFeatures, kViewBatched);
const bool kCasting = hasAny(kViewFeatures, kViewCasting);
const bool kCapped = hasAny(kViewFeatures, kViewCapped);
const bool kClipped = hasAny(kViewFeatures, kViewClipped);
const bool kBlendedOnly = hasAny(kViewFeatures, kViewBlendedOnly);
const uint kBinnedList = kCasting ? kCasterList : kVisibleList;

const float kLargestHalf = 65504.0;

layout(set = 0, binding = 10, std140) uniform DrawBlock { DrawConstants draw; };

layout(buffer_reference, std430) restrict readonly buffer Views { View at[]; };
layout(buffer_reference, std430) restrict readonly buffer Items { uvec2 at[]; };
layout(buffer_reference, std430) readonly buffer CountersToRead { Counters all; };

// For features that are too cheap to specialise by.
bool sceneHas(SceneFeatures any) { return hasAny(draw.scene_features, any); }
bool viewHas(ViewFeatures any) { return hasAny(draw.view_features, any); }

// The current view. Only the fields that a shader uses are ever loaded. A single view's stay uniform constants.
View view = draw.first_view;
uint view_index = 0U;

// Call it in all lanes where that is possible, so that the last view's fields need not be kept.
void selectView(uint index) {
  if (!kBatched) return;
  view_index = keptBelow(index, draw.view_count);
  view = Views(draw.views).at[view_index];
}

Eye currentEye() { return view.eye; }

// A ref as it is stored for the current view, and back.
uint withView(uint ref) { return kBatched ? ref | view_index << draw.view_shift : ref; }
uint withoutView(uint stored) { return kBatched ? stored & ~((1U << kRefBits) - (1U << draw.view_shift)) : stored; }

// Selects the view of a stored ref, and returns the ref.
uint enterRef(uint stored) {
  selectView(bitField(stored, 0U, kRefBits) >> draw.view_shift);
  return withoutView(stored);
}

uvec2 loadStored(uint list, uint index) { return Items(draw.work).at[list * draw.capacity + index]; }

// Selects an item's view, and returns its ref, and its link or slot.
uvec2 enterItem(uint list, uint index) {
  const uvec2 stored = loadStored(list, index);
  return uvec2(enterRef(stored.x), stored.y);
}

// The ref and the slot of a visible cluster whose view is current.
uvec2 loadVisible(uint visible) {
  const uvec2 stored = loadStored(kBinnedList, visible);
  return uvec2(withoutView(stored.x), bitField(stored.y, 0U, kShaderShift));
}

// As loadVisible, for a cluster of any view, which it selects.
uvec2 enterVisible(uint visible) {
  enterItem(kBinnedList, visible);
  return loadVisible(visible);
}

uint shaderOfVisible(uint visible) { return loadStored(kBinnedList, visible).y >> kShaderShift; }

// A queue counts what did not fit too.
uint queueCount(uint queue) { return CountersToRead(draw.counters).all.queues[queue].count; }
uint queueLength(uint queue) { return min(queueCount(queue), draw.capacity); }

// The error that a view's lists had room for, in its own pixels.
float errorThatFit(Address of_counters) {
  return max(draw.cut.pixel_error, uintBitsToFloat(CountersToRead(of_counters).all.fitted_error));
}

float errorThatFit() { return errorThatFit(draw.counters); }

// Where in the visible lists a bin keeps this phase's `index`th cluster. The late phase carries on from the early.
uint visibleIndex(uint bin, uint index) {
  if (pass.phase == kLate) index += queueLength(binQueue(kEarly, bin));
  return placeInBin(bin, index, draw.capacity);
}

bool isOrthographic() { return view.eye.corner_secant == 0.0; }

// Metres in front of the eye, from reversed depth.
float viewDepth(float depth) {
  if (!isOrthographic()) return view.eye.near_plane / depth;
  const vec4 along = view.clip_from_relative * vec4(view.eye.forward, 0.0);
  return view.eye.near_plane + (depth - 1.0) / along.z;
}

// The inverse of that.
float deviceDepth(float metres) {
  if (!isOrthographic()) return view.eye.near_plane / max(metres, view.eye.near_plane);
  return min((view.clip_from_relative * vec4(view.eye.forward * metres, 1.0)).z, 1.0);
}

// In clip space, with a w of 1. `place` is in pixels from the view's corner.
vec4 clipPoint(vec2 place, float depth) { return vec4(2.0 * place / vec2(draw.size) - 1.0, depth, 1.0); }

// Between our depth and that of the depth attachment, which an oblique projection tilts.
float toHostDepth(vec2 place, float depth) { return dot(view.host_depth, clipPoint(place, depth)); }
float fromHostDepth(vec2 place, float depth) { return (depth - toHostDepth(place, 0.0)) / view.host_depth.z; }

// From a pixel to the next one right and down, at a depth of one metre.
mat2x3 pixelStrides() {
  return mat2x3(view.right * (2.0 / float(draw.size.x)), view.down * (2.0 / float(draw.size.y)));
}

// Whether a triangle's back is seen, given whether its winding says so. A skirt stands at any angle to the surface that
// it hangs from, so it goes by that surface's normal, which is in the mesh's axes.
bool isSeenFromBehind(uint range, bool by_winding, Instance instance, vec3 normal, vec3 relative) {
  if (!rangeIsSkirt(range)) return by_winding;
  return rangeIsTwoSided(range) &&
         dot(carryNormal(rowsOf(instance), normal), isOrthographic() ? view.eye.forward : relative) > 0.0;
}

// Scaled so that the darkest colours outlast being added to 1 in a half float.
float brightnessOf(vec3 light) { return dot(light, vec3(32.0)); }

#endif
