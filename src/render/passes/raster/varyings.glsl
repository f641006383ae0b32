// What passes from the hardware rasteriser's vertices to its fragments. VARYING is `in` or `out`. A mesh shader defines
// the other two, and so does its fragment shader the first.
#ifndef OF_TRIANGLE
#define OF_TRIANGLE
#endif
#ifndef EACH
#define EACH
#endif

layout(constant_id = 0) const uint kVariant = kOneSidedBin;
const uint kBin = kVariant % kMixedVariant;
const bool kIsMixed = kVariant >= kMixedVariant;

layout(location = 0) OF_TRIANGLE flat VARYING uint id EACH;
layout(location = 1) OF_TRIANGLE flat VARYING uint two_sided EACH;  // this and what follows are only for a mixed bin
layout(location = 2) OF_TRIANGLE flat VARYING uint material EACH;
layout(location = 3) VARYING vec4 uvs EACH;
layout(location = 4) VARYING float alpha EACH;
