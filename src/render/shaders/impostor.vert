// For drawing impostors in hardware: an instance for each, and two triangles around it.
#version 460

#include "render/shaders/impostors.glsl"

layout(location = 0) flat out Billboard billboard;

void main() {
  const Billboard board = openBillboard(Words(view.impostors).at[gl_InstanceIndex]);
  const uint corner = gl_VertexIndex < 3 ? uint(gl_VertexIndex) : 6U - uint(gl_VertexIndex);
  const vec2 pixel = board.screen.xy + (board.screen.zw + 0.5) * (2.0 * vec2(corner / 2U, corner % 2U) - 1.0);
  gl_Position = vec4(2.0 * pixel / vec2(view.size) - 1.0, 0.5, 1.0);
  billboard = board;
}
