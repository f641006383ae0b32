// The point that a fragment of the forward pipeline stands for.
#include "render/shaders/opacity.glsl"
#include "render/shaders/shading.glsl"

#define VARYING in
#include "render/passes/forward/varyings.glsl"

// Alpha is how much of the pixel is covered; the sky fills the rest.
layout(location = 0) out vec4 display_color;

Point interpolatedPoint() {
  const MoreUvsAt more = MoreUvsAt(MoreUvs(more_uvs.x, more_uvs.y & 0xFFFFU, more_uvs.y >> 16U),
                                   (more_uvs.zzz >> uvec3(0U, 8U, 16U)) & 0xFFU,
                                   mat3x2(corner_weights, dFdx(corner_weights), dFdy(corner_weights)));
  return Point(normal, tangent, color, Uvs(uvs, dFdx(uvs), dFdy(uvs)), more,
               mat3(at_rest, dFdx(at_rest), dFdy(at_rest)),
               (kFeatures & (kRigsFeature | kPlantsFeature)) != 0U ? rest_normal : normal, relative,
               ids.z == 0U ? 1.0 : -1.0, ids.x, ids.y);
}

uint opacityAt(Point point) {
  return opacityAt(point.material, uvsWith(point, alphaUvSet(point.material)), point.color.a);
}

void writeColor(uint shader, Point point) {
  display_color = vec4(light(point, finishAt(shader, point), gl_FragCoord.xy), 1.0);
}
