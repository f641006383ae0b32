// A traversal of several views draws each into a layer of its attachments. Only a device with shaderOutputLayer can
// load a shader that says so, so each vertex shader has a twin that defines LAYERED.
#ifndef MYRIAD_ATTACHMENT_LAYERS_GLSL
#define MYRIAD_ATTACHMENT_LAYERS_GLSL

#ifdef LAYERED
#extension GL_ARB_shader_viewport_layer_array : require
#endif

#include "render/shaders/view.glsl"

void drawToViewsLayer() {
#ifdef LAYERED
  gl_Layer = int(view_index);
#endif
}

#endif
