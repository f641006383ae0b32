// The vertices of the forward pipeline, and shaped ones.
#include "render/passes/hardware/attachment_layers.glsl"

#include "render/shaders/vertices.glsl"

#define VARYING out
#include "render/passes/hardware/forward/varyings.glsl"

#include "render/passes/hardware/front_end.glsl"

void emitVertex(Job job, uint number, uvec3 corners, uint place) {
  const OpenCluster cluster = job.cluster;
  const uint index = corners[place];
  const Attributes streams = openAttributes(cluster, kBin != kPlainShader);
  Vertex vertex = decodeVertex(streams, index);
  rest_normal = vertex.normal;
  relative =
      relativePosition(job, index, poseVertex(job.deformer, cluster, index, decodePosition(cluster, index), vertex));
  const vec4 clip = clipPosition(job, index, relative, vertex.normal);
  gl_Position = vec4(clip.xy, hasAny(kViewFeatures, kViewForward) ? dot(clip, view.host_depth) : clip.z, clip.w);

  const vec4 frame = frameOf(cluster.record, job.slot);
  normal = vertex.normal;
  tangent_plane = dot(relative, carryNormalLinearly(rowsOf(job.placed.instance), vertex.normal));
  tangent = vertex.tangent;
  color = vertex.color;
  uvs = vertex.uvs;
  at_rest = frame.xyz + decodePosition(cluster, index) * frame.w;
  const uint range = findRange(cluster, number);
  uint marks = shaderOfVisible(job.visible) >= kFirstHostShader ? kShadedByHost : 0U;
  if (isSeenFromBehind(range, false, job.placed.instance, normal, relative)) marks |= kSeenFromBehind;
  if (!rangeIsSkirt(range)) marks |= kGoesByWinding;
  ids = uvec4(job.ref, materialSlot(job, number), packMarks(marks, lostNormalsStep(cluster.record)),
              fragmentId(job, number));
  if (kHasMoreUvs || kHasShaping) corner_weights = vec2(place == 1U, place == 2U);
  if (kHasMoreUvs) more_uvs = uvec3(streams.more_uvs.x, streams.more_uvs.y | streams.mask << 16U, packCorners(corners));
}
