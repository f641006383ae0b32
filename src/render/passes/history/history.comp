// A thread for each pixel of a view with temporal anti-aliasing: mixes its light with that of earlier draws, keeps the
// mix, and presents it.
//
// While anything moves, a pixel's past is found by its motion, dropped if something nearer was there, and held to the
// colours around it now: Karis, "High Quality Temporal Supersampling" (2014), and Salvi, "An Excursion in Temporal
// Supersampling" (2016). While nothing does, the other plane gathers the plain mean of the draws since, and takes over.
#version 460

#include "render/passes/history/motions.glsl"

const float kPastShare = 0.9;
// Octaves by which what was there before may have been nearer, and still be the same surface.
const float kSameSurface = 0.06;
// Standard deviations of the colours around a pixel.
const float kColorRange = 1.25;

const mat3 kYCoCgFromRgb = mat3(0.25, 0.5, -0.25, 0.5, 0.0, 0.5, 0.25, -0.5, -0.25);
const mat3 kRgbFromYCoCg = mat3(1.0, 1.0, 1.0, 1.0, 0.0, -1.0, -1.0, 1.0, -1.0);

// Light is mixed in this form while it moves, in which no one bright sample can outshine the rest.
vec4 compress(vec4 light) {
  light /= 1.0 + max(light.r, max(light.g, light.b));
  return vec4(kYCoCgFromRgb * light.rgb, light.a);
}

vec4 expand(vec4 mixed) {
  const vec4 light = max(vec4(kRgbFromYCoCg * mixed.rgb, mixed.a), 0.0);
  return light / max(1.0 - max(light.r, max(light.g, light.b)), 1.0 / kLargestHalf);
}

vec4 loadNow(uvec2 position) { return unpackLight(Lights(draw.resolved).at[resolvedIndex(view_index, position)]); }
vec4 loadHistory(uint plane, uvec2 position) {
  return unpackLight(Lights(draw.history).at[resolvedIndex(2U * view_index + plane, position)]);
}

void storeHistory(uint plane, uvec2 position, vec4 light) {
  Lights history = Lights(draw.history);
  history.at[resolvedIndex(2U * view_index + plane, position)] = packLight(light);
}

// Compressed, through a Catmull-Rom filter, which stays sharp however often it is applied. Its corners weigh next to
// nothing. `place` is in the last draw's pixels.
vec4 samplePast(vec2 place) {
  const vec2 t = fract(place - 0.5);
  const mat4x2 weights = mat4x2(t * (t * (1.0 - 0.5 * t) - 0.5), 1.0 + t * t * (1.5 * t - 2.5),
                                t * (0.5 + t * (2.0 - 1.5 * t)), t * t * (0.5 * t - 0.5));
  vec4 sum = vec4(0.0);
  float whole = 0.0;
  [[unroll]] for (int i = 1; i < 15; ++i) {
    if (i == 3 || i == 12) continue;
    const float weight = weights[i % 4].x * weights[i / 4].y;
    sum += compress(loadHistory(view.history_plane,
                                clampToSize(ivec2(floor(place - 1.5)) + ivec2(i % 4, i / 4), view.history_size))) *
           weight;
    whole += weight;
  }
  return sum / whole;
}

bool wasCovered(vec2 place, float nearness) {
  bool covered = false;
  for (int i = 0; i < 4; ++i) {
    const uvec2 position = clampToSize(ivec2(floor(place - 0.5)) + ivec2(i % 2, i / 2), view.history_size);
    covered = covered || loadMotion(1U - view.motion_plane, position).nearness > nearness + kSameSurface;
  }
  return covered;
}

vec4 mixWithMovedPast(uvec2 position) {
  // An outline moves with what is in front.
  Motion motion = loadMotion(view.motion_plane, position);
  const vec4 now = compress(loadNow(position));
  vec4 least = now;
  vec4 most = now;
  vec4 mean = vec4(0.0);
  vec4 mean_square = vec4(0.0);
  for (int i = 0; i < 9; ++i) {
    const uvec2 beside = clampToSize(ivec2(position) + ivec2(i % 3, i / 3) - 1, resolvedSize());
    const Motion other = loadMotion(view.motion_plane, beside);
    if (other.nearness > motion.nearness) motion = other;
    const vec4 light = compress(loadNow(beside));
    least = min(least, light);
    most = max(most, light);
    mean += light / 9.0;
    mean_square += light * light / 9.0;
  }
  const vec2 share = (vec2(position) + 0.5 - motion.pixels) / vec2(resolvedSize());
  const vec2 place = share * vec2(view.history_size);
  if (share != clamp(share, 0.0, 1.0) || wasCovered(place, motion.nearness - motion.gained)) return loadNow(position);

  const vec4 range = kColorRange * sqrt(max(mean_square - mean * mean, 0.0));
  const vec4 past = clamp(clamp(samplePast(place), min(mean - range, now), max(mean + range, now)), least, most);
  return expand(mix(now, past, kPastShare));
}

vec4 addToStillMean(uvec2 position) {
  const bool is_fading = view.still_draws < kFadingDraws;
  const uint plane = is_fading ? 1U - view.history_plane : view.history_plane;
  if (view.still_draws == kStillDraws) return loadHistory(plane, position);
  vec4 mean = loadNow(position);
  if (view.still_draws > 0U) mean = mix(loadHistory(plane, position), mean, 1.0 / float(view.still_draws + 1U));
  storeHistory(plane, position, mean);
  return is_fading
             ? mix(loadHistory(view.history_plane, position), mean, float(view.still_draws + 1U) / float(kFadingDraws))
             : mean;
}

void main() {
  selectView(gl_WorkGroupID.z);
  const uvec2 position = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(position, resolvedSize()))) return;
  vec4 light;
  if (view.history == kStillHistory) {
    light = addToStillMean(position);
  } else {
    light = view.history == kMovedHistory ? mixWithMovedPast(position) : loadNow(position);
    storeHistory(1U - view.history_plane, position, light);
  }
  present(position, light, 1.0);
}
