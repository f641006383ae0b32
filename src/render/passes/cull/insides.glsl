// Proxies have no insides. A clip plane would show that, as would a piece that is hidden or moved. So such an instance
// is drawn finer than any proxy.
#ifndef MYRIAD_INSIDES_GLSL
#define MYRIAD_INSIDES_GLSL

#include "render/shaders/bounds.glsl"

// Of the diagonal of a mesh's box: less than the error of any proxy.
const float kFinerThanProxies = 1.0 / 72.0;
// So an instance that is too small to be seen into stays cheap.
const float kMostRefinement = 12.0;

float preciseDot(vec4 a, vec4 b) {
  precise float sum = fma(a.w, b.w, preciseDot(a.xyz, b.xyz));
  return sum;
}

// Unlike Footprint::is_clipped, this gives one answer in every shader.
bool isCutOpen(Instance instance, Node root) {
  const vec3 center = transformPoint(instance, view.eye, root.center);
  bool is_cut = false;
  for (uint i = 0U; kClipped && i < draw.clip_plane_count; ++i) {
    const vec4 clip = loadClipPlane(i);
    const mat4 to_clip = view.clip_from_relative;
    const vec4 plane = vec4(preciseDot(clip, to_clip[0]), preciseDot(clip, to_clip[1]), preciseDot(clip, to_clip[2]),
                            preciseDot(clip, to_clip[3]));
    const vec3 slopes = vec3(preciseDot(plane.xyz, vec3(instance.row_x.x, instance.row_y.x, instance.row_z.x)),
                             preciseDot(plane.xyz, vec3(instance.row_x.y, instance.row_y.y, instance.row_z.y)),
                             preciseDot(plane.xyz, vec3(instance.row_x.z, instance.row_y.z, instance.row_z.z)));
    precise float height = preciseDot(plane.xyz, center) + plane.w;
    is_cut = is_cut || abs(height) < preciseDot(abs(slopes), root.half_size);
  }
  return is_cut;
}

// Raises its factor on errors.
Instance withInsides(Instance instance, Mesh mesh, Pose pose) {
  const bool is_apart = pose.rig != kNoRig || pose.pieces != kNoRecord;
  if (!(kClipped || is_apart) || !hasAny(mesh.traits, kMeshHasProxies)) return instance;
  const Node root = loadNode(mesh.root);
  if (!is_apart && !isCutOpen(instance, root)) return instance;
  precise float error = 2.0 * kFinerThanProxies * sqrt(preciseDot(root.half_size, root.half_size));
  precise float finer = draw.cut.pixel_error / max(projectError(instance, view.lod_eye, root.sphere, error), 1.0e-30);
  const vec2 detail = unpackHalf2x16(instance.detail);
  precise float factor = min(detail.y * clamp(finer, 1.0, kMostRefinement), 65504.0);
  instance.detail = packHalf2x16(vec2(detail.x, factor));
  return instance;
}

#endif
