// What passes from the forward pipeline's vertices to its fragments. VARYING is `in` or `out`. With several samples, a
// pixel's centre may be far outside a small triangle, so what is not differentiated is taken inside it.
layout(constant_id = 0) const uint kBin = kPlainShader;

const uint kSeenFromBehind = 1U;
const uint kGoesByWinding = 2U;  // its fragments say whether it is; a skirt's cannot
const uint kShadedByHost = 4U;
const uint kLostNormalsShift = 3U;
const uint kMarkBits = 6U;  // its view is above them

uint packMarks(uint marks, uint lost_normals) {
  return view_index << kMarkBits | lost_normals << kLostNormalsShift | marks;
}

layout(location = 0) centroid VARYING vec3 normal;
layout(location = 1) centroid VARYING vec4 tangent;
layout(location = 2) centroid VARYING vec4 color;
layout(location = 3) centroid VARYING vec3 relative;
layout(location = 4) VARYING vec4 uvs;
layout(location = 5) VARYING vec3 at_rest;
layout(location = 6) centroid VARYING vec3 rest_normal;
layout(location = 7) flat VARYING uvec4 ids;                // ref, material slot, marks, and triangle
layout(location = 8) centroid VARYING float tangent_plane;  // `relative` dotted with the normal, carried linearly
// These two serve maps on a third or later set of UVs, and the first serves shaped layers too.
layout(location = 9) VARYING vec2 corner_weights;
layout(location = 10) flat VARYING uvec3 more_uvs;  // their word; vertex count : 16, attributes : 16; a byte a corner
