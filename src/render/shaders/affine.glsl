#ifndef MYRIAD_AFFINE_GLSL
#define MYRIAD_AFFINE_GLSL

#include "layout/rigs.h"

mat3 rowsOf(Affine affine) { return mat3(affine.row_x.xyz, affine.row_y.xyz, affine.row_z.xyz); }

vec3 apply(Affine affine, vec3 point) {
  const mat4x3 columns = transpose(mat3x4(affine.row_x, affine.row_y, affine.row_z));
  precise vec3 moved = fma(columns[0], point.xxx, fma(columns[1], point.yyy, fma(columns[2], point.zzz, columns[3])));
  return moved;
}

struct Box {
  vec3 least;
  vec3 most;
};

const Box kEmptyBox = Box(vec3(kInfiniteError), vec3(-kInfiniteError));

Box join(Box a, Box b) { return Box(min(a.least, b.least), max(a.most, b.most)); }

// An empty box gets a negative size.
void unpackBox(Box box, out vec3 center, out vec3 half_size) {
  center = 0.5 * (box.least + box.most);
  half_size = max(0.5 * (box.most - box.least), -1.0);
}

// Around a box once it is moved, with room for rounding.
Box apply(Affine affine, vec3 center, vec3 half_size) {
  const vec3 moved = apply(affine, center);
  const mat3 lengths = mat3(abs(affine.row_x.xyz), abs(affine.row_y.xyz), abs(affine.row_z.xyz));
  const vec3 reach = (half_size + 1.0e-6 * (abs(center) + half_size)) * lengths + 1.0e-6 * abs(moved);
  return Box(moved - reach, moved + reach);
}

// An upper bound on how much the transform lengthens any vector; see maxScale in core/math.h.
float maxScale(mat3 transform) {
  const mat3 gram = transpose(transform) * transform;
  const vec3 sums = abs(gram[0]) + abs(gram[1]) + abs(gram[2]);
  return sqrt(max(sums.x, max(sums.y, sums.z)));
}

#endif
