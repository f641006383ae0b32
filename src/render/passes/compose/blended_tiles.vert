// Two triangles over each tile of the host's attachments that has blended fragments, with an instance for each tile.
#version 460

#include "render/shaders/deep_layers.glsl"

layout(location = 0) flat out uint own_view;

void main() {
  const uint corner = gl_VertexIndex < 3 ? uint(gl_VertexIndex) : 6U - uint(gl_VertexIndex);
  const uvec2 place = enterBlendedTile(uint(gl_InstanceIndex)) + kShadeTile * uvec2(corner / 2U, corner % 2U);
  own_view = view_index;
  const vec2 pixel = vec2(view.origin - draw.target_origin + min(place, draw.size));
  gl_Position = vec4(2.0 * pixel / vec2(draw.target_size) - 1.0, 0.0, 1.0);
}
