// An impostor is a plant seen from many directions, as the frames of an atlas: Brucks, "Octahedral Impostors" (2018).
//
// The atlas has `views` by `views` frames from its first texel, each of as many whole texels as fit. Each is an
// orthographic view of one sphere, with a single sample at the centre of each texel. Nothing is filtered, so a texel is
// as a pixel of the geometry would be, and coverage and lit colour keep their means at any distance.
//
//   colour   base colour, and occlusion in alpha
//   shape    the normal on the side that is seen, folded as below; height toward the viewer; roughness
//
// The remainder of the roughness's byte, by the impostor's count of materials, is the material that the texel shows.
// A height of 0 is empty. An empty texel beside a full one has that one's other values.
#ifndef MYRIAD_LAYOUT_IMPOSTORS_H
#define MYRIAD_LAYOUT_IMPOSTORS_H

#include "layout/geometry.h"

MYR_LAYOUT_BEGIN

// A normal's bytes are its two channels plus this.
MYR_CONST float kImpostorNormalBias = 128.0F;
// A height's byte is this, plus one less than this for each radius toward the viewer from the sphere's centre.
MYR_CONST float kImpostorHeightBias = 128.0F;

// Toward the viewer of the frame in a column and a row, in the mesh's axes. Frames lie on the corners of a grid over an
// octahedron, so the four around any direction are neighbours in the atlas.
MYR_FUNCTION vec3 frameDirection(vec2 frame, uint views) {
  const float last = float(views - 1U);  // NOLINT(*-c-style-cast, *-use-auto): GLSL too
  return normalize(unfoldNormal(((frame * (2.0F / last)) - 1.0F) * kNormalSteps));
}

// A frame's columns run this way. Its rows run along cross(right, direction), which is down.
MYR_FUNCTION vec3 frameRight(vec3 direction) {
  const vec3 level = vec3(direction.z, 0.0F, -direction.x);
  return dot(level, level) > 1.0e-6F ? normalize(level) : vec3(1.0F, 0.0F, 0.0F);
}

MYR_LAYOUT_END
#endif
