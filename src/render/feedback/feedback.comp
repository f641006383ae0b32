// A thread for each group that the frame has asked for. No call ends a frame, so each draw ends by handing all the
// priorities so far to the CPU, and clearing them. If another draw follows, it first puts them back.
#version 460

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

#include "layout/scene.h"
#include "layout/work.h"

layout(local_size_x = kCullThreads) in;

layout(push_constant) uniform ArgumentBlock { FeedbackArguments arguments; };

layout(buffer_reference, std430, buffer_reference_align = 4) buffer Words { uint at[]; };
layout(buffer_reference, std430, buffer_reference_align = 4) buffer PendingRequests { PendingRequest at[]; };
layout(buffer_reference, std430) writeonly buffer Feedback {
  uvec2 count;
  Request requests[];
};

void main() {
  Words priorities = Words(arguments.pool);
  PendingRequests pending = PendingRequests(arguments.requests);
  Feedback feedback = Feedback(arguments.feedback);
  const uint count = min(Words(arguments.count).at[0], arguments.capacity);
  for (uint i = gl_GlobalInvocationID.x; i < count; i += gl_NumWorkGroups.x * kCullThreads) {
    const PendingRequest request = pending.at[i];
    if (arguments.step == kRestoreRequests) {
      priorities.at[request.word] = request.priority;
      continue;
    }
    const uint bits = atomicExchange(priorities.at[request.word], 0U);
    const float priority = uintBitsToFloat(bits & ~kNeeded);
    pending.at[i].priority = bits;
    feedback.requests[i] = Request(request.leaf, (bits & kNeeded) != 0U ? priority : -priority);
  }

  if (gl_GlobalInvocationID.x != 0U || arguments.step != kGatherRequests) return;
  Words next_count = Words(arguments.next_count);
  next_count.at[0] = 0U;
  feedback.count = uvec2(count, 0U);
}
