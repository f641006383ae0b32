// How near a moving capsule comes to a plant's trunk. Everything is relative to the plant's root.
#ifndef MYRIAD_CONTACT_GLSL
#define MYRIAD_CONTACT_GLSL

struct Sweep {
  mat2x3 ends;  // when the step ends
  mat2x3 moved;
};

struct Contact {
  vec3 away;   // from the capsule's axis to the trunk's, where they are nearest
  float rise;  // the share of the trunk's height there
  float when;  // the share of the step
};

// Ericson, "Real-Time Collision Detection" (2004), 5.1.9. Where the two are parallel, it takes the highest such place.
Contact contactAt(Sweep sweep, vec3 trunk, float when) {
  const mat2x3 ends = sweep.ends - sweep.moved * (1.0 - when);
  const vec3 axis = ends[1] - ends[0];
  const float tall = dot(trunk, trunk);
  const float lengthy = max(dot(axis, axis), 1.0e-20);
  const float both = dot(trunk, axis);
  const float skew = tall * lengthy - both * both;
  const float guess = skew > 1.0e-6 * tall * lengthy
                          ? clamp((dot(trunk, ends[0]) * lengthy - both * dot(axis, ends[0])) / skew, 0.0, 1.0)
                          : 1.0;
  const vec3 nearest = ends[0] + axis * clamp(dot(trunk * guess - ends[0], axis) / lengthy, 0.0, 1.0);
  const float rise = clamp(dot(nearest, trunk) / tall, 0.0, 1.0);
  return Contact(trunk * rise - nearest, rise, when);
}

bool isNearer(Contact a, Contact b) { return dot(a.away, a.away) <= dot(b.away, b.away); }

// The part of the step that holds the nearest approach. All of it will do while a capsule only slides, because the
// distance is then convex in time. One that turns can pass a trunk twice.
vec2 bracketContact(Sweep sweep, vec3 trunk) {
  const float kSamples = 32.0;
  if (sweep.moved[0] == sweep.moved[1]) return vec2(0.0, 1.0);
  const float count = clamp(
      ceil(kSamples * distance(sweep.moved[0], sweep.moved[1]) / max(distance(sweep.ends[0], sweep.ends[1]), 1.0e-6)),
      2.0, kSamples);
  Contact best = contactAt(sweep, trunk, 0.0);
  for (float i = 1.0; i <= count; ++i) {
    const Contact other = contactAt(sweep, trunk, i / count);
    if (isNearer(other, best)) best = other;
  }
  return clamp(best.when + vec2(-1.0, 1.0) / count, 0.0, 1.0);
}

// A golden-section search, to half a millimetre of the way.
Contact nearestContact(Sweep sweep, vec3 trunk) {
  const float kGolden = 0.618034;
  vec2 span = bracketContact(sweep, trunk);
  const float way = max(length(sweep.moved[0]), length(sweep.moved[1])) * (span.y - span.x);
  const uint steps = uint(clamp(log(max(way, 1.0e-9) / 5.0e-4) / -log(kGolden), 0.0, 32.0));
  Contact best = contactAt(sweep, trunk, mix(span.x, span.y, kGolden));
  for (uint i = 0U; i < steps; ++i) {
    const bool is_late = best.when > 0.5 * (span.x + span.y);
    const Contact other = contactAt(sweep, trunk, mix(span.x, span.y, is_late ? 1.0 - kGolden : kGolden));
    const bool improves = isNearer(other, best);
    const float worse = improves ? best.when : other.when;
    span = is_late == improves ? vec2(span.x, worse) : vec2(worse, span.y);
    if (improves) best = other;
  }
  return best;
}

#endif
