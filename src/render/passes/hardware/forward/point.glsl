// The point that a fragment of the forward pipeline stands for.
#ifndef MYRIAD_FORWARD_POINT_GLSL
#define MYRIAD_FORWARD_POINT_GLSL

#include "render/shaders/opacity.glsl"
#include "render/shaders/point.glsl"
#include "render/shaders/refs.glsl"
#include "render/shaders/visibility.glsl"

#define VARYING in
#include "render/passes/hardware/forward/varyings.glsl"

// Selects its view.
Point interpolatedPoint() {
  selectView(ids.z >> kMarkBits);
  const MoreUvsAt more = MoreUvsAt(MoreUvs(more_uvs.x, more_uvs.y & 0xFFFFU, more_uvs.y >> 16U),
                                   (more_uvs.zzz >> uvec3(0U, 8U, 16U)) & 0xFFU,
                                   mat3x2(corner_weights, dFdx(corner_weights), dFdy(corner_weights)));
  const bool from_behind = (ids.z & kGoesByWinding) != 0U ? !gl_FrontFacing : (ids.z & kSeenFromBehind) != 0U;
  const vec3 carried = carryNormalLinearly(rowsOf(loadRef(ids.x)), normal);
  return Point(normal, spreadOf(normal, dFdx(normal), dFdy(normal)),
               lostNormalsOf(bitField(ids.z, kLostNormalsShift, 3U)), tangent, color, Uvs(uvs, dFdx(uvs), dFdy(uvs)),
               more, mat3(at_rest, dFdx(at_rest), dFdy(at_rest)),
               hasAny(kSceneFeatures, kSceneRigs | kScenePlants | kSceneShaping) ? rest_normal : normal, relative,
               cross(dFdx(relative), dFdy(relative)), bulgeOf(tangent_plane - dot(relative, carried), carried),
               from_behind ? -1.0 : 1.0, ids.x, ids.y);
}

uint opacityAt(Point point) {
  return opacityAt(point.material, uvsWith(point, alphaUvSet(point.material)), point.color.a);
}

// Ours, whatever the attachment holds.
float depthOfFragment() {
  if (!hasAny(kViewFeatures, kViewForward)) return gl_FragCoord.z;
  return fromHostDepth(placeOfFragment(gl_FragCoord.xy), gl_FragCoord.z);
}

#endif
