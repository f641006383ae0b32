// The colours of Myriad's debug modes, in sRGB.
#ifndef MYRIAD_DEBUG_COLORS_GLSL
#define MYRIAD_DEBUG_COLORS_GLSL

// A bright colour that differs from those of nearby ids.
vec3 myrIdColor(uint id) {
  uint hash = (id + 1U) * 0x9E3779B1U;
  hash = (hash ^ (hash >> 15U)) * 0x85EBCA6BU;
  return 0.25 + 0.75 * unpackUnorm4x8(hash ^ (hash >> 13U)).rgb;
}

// From blue at 0, through green and yellow, to red at 1.
vec3 myrRampColor(float value) {
  const float position = 0.5 + 3.0 * clamp(value, 0.0, 1.0);
  return 0.1 + 0.9 * clamp(1.5 - abs(position - vec3(3.0, 2.0, 1.0)), 0.0, 1.0);
}

// The ramp, by the logarithm of depth: from 10 centimetres to 1 kilometre.
vec3 myrDistanceColor(float metres) { return myrRampColor(log(metres / 0.1) / log(1.0e4)); }

// Darkens a flat colour where the surface turns away, so that its shape still reads.
vec3 myrShadeFlat(vec3 color, vec3 normal, vec3 to_eye) { return color * (0.55 + 0.45 * abs(dot(normal, to_eye))); }

#endif
