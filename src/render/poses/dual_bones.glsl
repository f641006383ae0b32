// Bones that blend as dual quaternions, as in core/dual_bone.h, and how far that can take a vertex.
//
// A vertex lies within the places that its bones would each take it to, but for a bulge. With weights w, places p and
// unit quaternions r, and their means m and q, it is at m + sum(w (p - m) (r - q)) / q. By Cauchy and Schwarz that is
// no further from m than the spread of the places, times sqrt(1 - |q|^2) / |q|.
#ifndef MYRIAD_DUAL_BONES_GLSL
#define MYRIAD_DUAL_BONES_GLSL

#include "layout/deformation.h"
#include "render/shaders/affine.glsl"

struct DualBone {
  Affine stretch;  // from the grid, and about the mesh's origin
  vec4 real;
  vec4 dual;
};

// The vector part of `a` times the conjugate of `b`.
vec3 timesConjugate(vec4 a, vec4 b) {
  precise vec3 product = b.w * a.xyz - a.w * b.xyz + (b.yzx * a.zxy - b.zxy * a.yzx);
  return product;
}

// The rows of a quaternion's turn, times the square of its length.
mat3 turnRows(vec4 q) {
  precise vec4 s = q * q;
  precise vec3 pair = 2.0 * q.yzx * q.zxy;
  precise vec3 twist = 2.0 * q.w * q.xyz;
  precise mat3 rows =
      mat3(s.w + s.x - s.y - s.z, pair.z - twist.z, pair.y + twist.y, pair.z + twist.z, s.w - s.x + s.y - s.z,
           pair.x - twist.x, pair.y - twist.y, pair.x + twist.x, s.w - s.x - s.y + s.z);
  return rows;
}

vec4 mixRows(Affine affine, vec3 shares) {
  precise vec4 row = fma(affine.row_x, shares.xxxx, fma(affine.row_y, shares.yyyy, affine.row_z * shares.z));
  return row;
}

// `sum` is of bones times their weights, which add up to `weight`. So is the result.
Affine toAffine(DualBone sum, float weight) {
  precise vec4 squares = sum.real * sum.real;
  precise float scale = 1.0 / (squares.x + squares.y + squares.z + squares.w);
  precise mat3 rows = turnRows(sum.real) * scale;
  precise vec3 shift = timesConjugate(sum.dual, sum.real) * (2.0 * weight * scale);
  precise Affine result = Affine(mixRows(sum.stretch, rows[0]) + vec4(0.0, 0.0, 0.0, shift.x),
                                 mixRows(sum.stretch, rows[1]) + vec4(0.0, 0.0, 0.0, shift.y),
                                 mixRows(sum.stretch, rows[2]) + vec4(0.0, 0.0, 0.0, shift.z));
  return result;
}

// How far some bones differ from one, over a box.
struct Spread {
  float places;
  float stretches;
  float cosine;  // the least between their quaternions and its own
};

const Spread kNoSpread = Spread(0.0, 0.0, 1.0);

float furthestApart(Affine a, Affine b, vec3 center, vec3 half_size) {
  const Box box = apply(Affine(a.row_x - b.row_x, a.row_y - b.row_y, a.row_z - b.row_z), center, half_size);
  return length(max(abs(box.least), abs(box.most)));
}

void widen(inout Spread spread, Affine a, DualBone split_a, Affine b, DualBone split_b, vec3 center, vec3 half_size) {
  spread.places = max(spread.places, furthestApart(a, b, center, half_size));
  spread.stretches = max(spread.stretches, furthestApart(split_a.stretch, split_b.stretch, center, half_size));
  spread.cosine = min(spread.cosine, abs(dot(split_a.real, split_b.real)));
}

// `spread.cosine` must hold against the vertex's heaviest bone, which has at least an even share of the weight.
float bulgeOf(Spread spread) {
  const float least_length = mix(spread.cosine, 1.0, 1.0 / float(kMaxInfluences));
  const float tangent = sqrt(max(1.0 - least_length * least_length, 0.0)) / least_length;
  return 2.0 * spread.stretches + (spread.places + 3.0 * spread.stretches) * tangent;
}

#endif
