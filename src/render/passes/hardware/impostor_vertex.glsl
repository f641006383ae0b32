// For drawing impostors in hardware: an instance for each, and two triangles around it.
#include "render/passes/hardware/attachment_layers.glsl"

#include "render/plants/impostors.glsl"

layout(location = 0) flat out Billboard billboard;

void main() {
  const Billboard board = openBillboard(enterRef(Words(draw.impostors).at[gl_InstanceIndex]));
  drawToViewsLayer();
  const uint corner = gl_VertexIndex < 3 ? uint(gl_VertexIndex) : 6U - uint(gl_VertexIndex);
  const vec2 pixel = board.screen.xy + (board.screen.zw + 0.5) * (2.0 * vec2(corner / 2U, corner % 2U) - 1.0);
  gl_Position = vec4(2.0 * pixel / vec2(draw.size) - 1.0, 0.5, 1.0);
  billboard = board;
}
