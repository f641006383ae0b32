// One triangle over the whole viewport, with an instance for each view.
#include "render/passes/hardware/attachment_layers.glsl"

layout(location = 0) flat out uint own_view;

void main() {
  selectView(uint(gl_InstanceIndex));
  drawToViewsLayer();
  own_view = view_index;
  gl_Position = vec4(gl_VertexIndex == 1 ? 3.0 : -1.0, gl_VertexIndex == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
