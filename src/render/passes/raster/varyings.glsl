// What passes from the hardware rasteriser's vertices to its fragments. VARYING is `in` or `out`.
layout(constant_id = 0) const uint kVariant = kOneSidedBin;
const uint kBin = kVariant % kMixedVariant;
const bool kIsMixed = kVariant >= kMixedVariant;

layout(location = 0) flat VARYING uint id;
layout(location = 1) flat VARYING uint two_sided;  // this and what follows are only for a mixed bin
layout(location = 2) flat VARYING uint material;
layout(location = 3) VARYING vec4 uvs;
layout(location = 4) VARYING float alpha;
