// The host's own material shaders. shaders/material.glsl says how to write and compile one.
// Any thread may call these functions.
#ifndef MYRIAD_MATERIAL_SHADER_H
#define MYRIAD_MATERIAL_SHADER_H

#include <myriad/renderer.h>

/// A renderer has at most this many at once.
#define MYR_MAX_SHADERS 28

/// The code is copied. It must have been compiled against this release's includes.
typedef struct MyrShaderDesc {
  uint32_t struct_size;
  const uint32_t* compute_code;  ///< SPIR-V, for the deferred pipeline.
  size_t compute_bytes;
  const uint32_t* fragment_code;  ///< The same source as a fragment shader, for the forward pipeline.
  size_t fragment_bytes;
  /// Of the shader's own resources, at set 1, for both stages. It must outlive the shader. May be VK_NULL_HANDLE.
  VkDescriptorSetLayout set_layout;
  VkDescriptorSet set;  ///< Needed if there is a layout. Barriers for what it holds are the host's.
} MyrShaderDesc;

/// Compiles it for the views that exist, within this call. Give it to instances through MyrInstanceOptions.
MYR_API MyrResult myrCreateShader(MyrRenderer* renderer, const MyrShaderDesc* desc, MyrShaderId* id, MyrError* error);
/// For the views that are drawn from now on: a host with a set for each frame in flight calls this in each.
MYR_API MyrResult myrSetShaderResources(MyrRenderer* renderer, MyrShaderId id, VkDescriptorSet set, MyrError* error);
/// Fails while an instance has it. Its layout and set must last until the frames in flight are complete.
MYR_API MyrResult myrDestroyShader(MyrRenderer* renderer, MyrShaderId id, MyrError* error);

#endif
