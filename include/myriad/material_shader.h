// The host's own material shaders. shaders/material.glsl says how to write and compile one.
#ifndef MYRIAD_MATERIAL_SHADER_H
#define MYRIAD_MATERIAL_SHADER_H

#include <myriad/renderer.h>

/// A renderer has room for this many at once.
#define MYR_MAX_SHADERS 28

/// The code holds the renderer's own GLSL, so it must have been compiled against this release's includes; other code is
/// refused. Either pipeline's may be NULL, if no view has that pipeline.
typedef struct MyrShaderDesc {
  uint32_t struct_size;
  uint32_t reserved;
  const uint32_t* compute_code;  ///< SPIR-V, for the deferred pipeline.
  uint64_t compute_bytes;
  const uint32_t* fragment_code;  ///< The same source as a fragment shader, for the forward pipeline.
  uint64_t fragment_bytes;
  /// Of the shader's own resources, at set 1, for every stage that it has code for. It must outlive the shader. May be
  /// VK_NULL_HANDLE.
  VkDescriptorSetLayout set_layout;
  VkDescriptorSet set;  ///< Needed if there is a layout. Barriers for what it holds are the host's.
  /// The same source as a vertex shader. One that cuts out or moves vertices needs it in either pipeline.
  const uint32_t* vertex_code;
  uint64_t vertex_bytes;
  /// The same source as the fragment shader that draws its depth. It is needed where `vertex_code` is.
  const uint32_t* depth_code;
  uint64_t depth_bytes;
  /// The furthest that it moves a vertex, in its mesh's own lengths; a longer move is cut short. Only a shader that
  /// moves vertices has one. Culling and the level of detail allow for it, so a tight bound draws faster.
  float max_displacement;
  uint32_t reserved2;
} MyrShaderDesc;

/// Compiles it for the views that exist, within this call. Give it to instances through MyrInstanceOptions. It lasts
/// until myrDestroyShader. Any thread.
MYR_API MyrResult myrCreateShader(MyrRenderer* renderer, const MyrShaderDesc* desc, MyrShaderId* id, MyrError* error);
/// For the views that are drawn from now on: a host with a set for each frame in flight calls this in each. The set
/// stays the host's. Any thread.
MYR_API MyrResult myrSetShaderResources(MyrRenderer* renderer, MyrShaderId id, VkDescriptorSet set, MyrError* error);
/// Fails while an instance has it. Its layout and set must last until the frames in flight are complete. Any thread.
MYR_API MyrResult myrDestroyShader(MyrRenderer* renderer, MyrShaderId id, MyrError* error);

#endif
