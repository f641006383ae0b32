// What passes from the hardware rasteriser's vertices to its fragments. VARYING is `in` or `out`. A mesh shader defines
// the other two, and so does its fragment shader the first.
#ifndef OF_TRIANGLE
#define OF_TRIANGLE
#endif
#ifndef EACH
#define EACH
#endif

layout(constant_id = 0) const uint kBin = kSolidBin;
const bool kIsMixed = kBin == kMixedBin;

// A mesh shader draws a mixed bin without culling, so it leaves the backs of one-sided triangles to their fragments.
uint packMarks(bool keeps_back) { return view_index << 1U | uint(keeps_back); }

layout(location = 0) OF_TRIANGLE flat VARYING uint id EACH;
layout(location = 1) OF_TRIANGLE flat VARYING uint marks EACH;
layout(location = 2) OF_TRIANGLE flat VARYING uint material EACH;  // like the UVs and alpha, only for a mixed bin
layout(location = 3) VARYING vec4 uvs EACH;
layout(location = 4) VARYING float alpha EACH;
