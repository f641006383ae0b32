// Two triangles over each view's part of the host's attachments, with an instance for each view.
#version 460

#include "render/shaders/view.glsl"

layout(location = 0) flat out uint own_view;

void main() {
  selectView(uint(gl_InstanceIndex));
  own_view = view_index;
  const uint corner = gl_VertexIndex < 3 ? uint(gl_VertexIndex) : 6U - uint(gl_VertexIndex);
  const vec2 pixel = vec2(view.origin - draw.target_origin + draw.size * uvec2(corner / 2U, corner % 2U));
  gl_Position = vec4(2.0 * pixel / vec2(draw.target_size) - 1.0, 0.0, 1.0);
}
