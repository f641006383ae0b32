// A workgroup a write: copies its words into the pool.
#version 460

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

#include "layout/changes.h"
#include "render/shaders/loops.glsl"

layout(local_size_x = kChangeThreads) in;

layout(push_constant) uniform ArgumentBlock { UploadArguments arguments; };

layout(buffer_reference, std430) restrict writeonly buffer Pool { uint at[]; };
layout(buffer_reference, std430) restrict readonly buffer Words { uint at[]; };
layout(buffer_reference, std430) restrict readonly buffer PoolWrites { PoolWrite at[]; };

void main() {
  Pool pool = Pool(arguments.pool);
  for (uint i = gl_WorkGroupID.x; i < arguments.write_count; i += gl_NumWorkGroups.x) {
    const PoolWrite write = PoolWrites(arguments.writes).at[keptBelow(i, arguments.write_count)];
    for (uint word = gl_LocalInvocationIndex; word < write.count; word += kChangeThreads) {
      pool.at[write.target + word] = Words(arguments.words).at[write.source + word];
    }
  }
}
