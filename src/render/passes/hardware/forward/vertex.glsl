// The vertices of the forward pipeline, and shaped ones. Back faces are culled, so a two-sided triangle that faces away
// is turned round here: then one draw serves both kinds.
#include "render/passes/hardware/attachment_layers.glsl"

#include "render/shaders/vertices.glsl"

#define VARYING out
#include "render/passes/hardware/forward/varyings.glsl"

#include "render/passes/hardware/front_end.glsl"

bool isClockwise(Job job, uvec3 corners) {
  mat3 clips = mat3(0.0);
  [[dont_unroll]] for (uint i = 0U; i < 3U; ++i)
    clips = mat3(clips[1], clips[2], clipPosition(job, corners[i]).xyw);
  precise vec3 to_second = clips[1] - clips[0];
  precise vec3 to_third = clips[2] - clips[0];
  return preciseDot(clips[0], preciseCross(to_second, to_third)) > 0.0;
}

void emitVertex(Job job, uint number, uint corner) {
  const OpenCluster cluster = job.cluster;
  const uvec3 corners = decodeTriangle(cluster, number);
  const bool mirrored = job.placed.is_mirrored;
  const bool turned = isTwoSided(cluster, number) ? isClockwise(job, corners) : mirrored;
  const uint place = turned ? 2U - corner : corner;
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
  tangent = vertex.tangent;
  color = vertex.color;
  uvs = vertex.uvs;
  at_rest = frame.xyz + decodePosition(cluster, index) * frame.w;
  const bool from_behind =
      isSeenFromBehind(findRange(cluster, number), turned != mirrored, job.placed.instance, normal, relative);
  ids = uvec4(job.ref, materialSlot(job, number),
              packMarks(from_behind, shaderOfVisible(job.visible) >= kFirstHostShader, lostNormalsStep(cluster.record)),
              fragmentId(job, number));
  if (kHasMoreUvs || kHasShaping) corner_weights = vec2(place == 1U, place == 2U);
  if (kHasMoreUvs) {
    more_uvs = uvec3(streams.more_uvs.x, streams.more_uvs.y | streams.mask << 16U,
                     corners.x | corners.y << 8U | corners.z << 16U);
  }
}
