// A thread for each pixel of a view that keeps a history: mixes its light with that of the view's last draw, keeps the
// mix for the next draw, and presents it.
//
// While nothing moves, each pixel has its own past, so jittered draws add up to their mean. Otherwise the past is
// found by the camera's motion, and held within the range of the light around the pixel, which drops most of what has
// been uncovered or has changed (Karis, "High Quality Temporal Supersampling", 2014).
#version 460

#include "render/shaders/output.glsl"
#include "render/shaders/pixel_rays.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

vec4 loadLight(Address buffer_start, uint plane, uvec2 size, ivec2 position) {
  const uvec2 inside = uvec2(clamp(position, ivec2(0), ivec2(size) - 1));
  return unpackLight(Lights(buffer_start).at[resolvedIndex(plane, inside)]);
}

vec4 loadNow(ivec2 position) { return loadLight(draw.resolved, view_index, resolvedSize(), position); }
vec4 loadPast(ivec2 position) {
  return loadLight(draw.history, 2U * view_index + view.history_plane, view.history_size, position);
}

// Where the last draw saw what this pixel sees, in that draw's pixels. Returns false if it did not.
bool reproject(uvec2 position, out vec2 place) {
  const Ray ray = rayThrough((vec2(position) + 0.5 + view.jitter) * float(draw.supersampling));
  const float depth = depthOf(loadPixel(position * draw.supersampling));
  const vec4 seen = depth > 0.0 || isOrthographic() ? vec4(pointAlong(ray, depth), 1.0) : vec4(ray.direction, 0.0);
  const vec4 clip = view.before_from_relative * seen;
  place = (0.5 * clip.xy / clip.w + 0.5) * vec2(view.history_size);
  return all(lessThan(abs(clip.xy), clip.ww));
}

vec4 movedPast(uvec2 position, vec4 now) {
  vec2 place;
  if (!reproject(position, place)) return now;
  const ivec2 first = ivec2(floor(place - 0.5));
  const vec2 share = fract(place - 0.5);
  const vec4 past = mix(mix(loadPast(first), loadPast(first + ivec2(1, 0)), share.x),
                        mix(loadPast(first + ivec2(0, 1)), loadPast(first + 1), share.x), share.y);
  vec4 least = now;
  vec4 most = now;
  for (int i = 0; i < 9; ++i) {
    const vec4 near = loadNow(ivec2(position) + ivec2(i % 3, i / 3) - 1);
    least = min(least, near);
    most = max(most, near);
  }
  return clamp(past, least, most);
}

void main() {
  selectView(gl_WorkGroupID.z);
  const uvec2 position = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(position, resolvedSize()))) return;
  vec4 light = loadNow(ivec2(position));
  if (view.history != kNoHistory && draw.look.history_weight > 0.0) {
    const vec4 past = view.history == kStillHistory ? loadPast(ivec2(position)) : movedPast(position, light);
    light = mix(light, past, draw.look.history_weight);
  }
  Lights history = Lights(draw.history);
  history.at[resolvedIndex(2U * view_index + 1U - view.history_plane, position)] = packLight(light);
  present(position, light, 1.0);
}
