// When an impostor takes the place of an instance.
#ifndef MYRIAD_AS_IMPOSTOR_GLSL
#define MYRIAD_AS_IMPOSTOR_GLSL

#include "render/plants/impostors.glsl"
#include "render/shaders/bounds.glsl"
#include "render/shaders/liveries.glsl"

// More than any error that is allowed.
const float kNoImpostor = 2.0 * kInfiniteError;
const uint kImpostorTriangles = 2U;

// An impostor has no UVs, no variant and no shader of the host's.
float errorAsImpostor(uint ref, Instance instance) {
  if (!hasAny(kSceneFeatures, kSceneImpostors)) return kNoImpostor;
  const Extras extras = loadExtras(instanceOf(ref));
  if (speciesOf(extras) == kNoRecord || hostShaderOf(extras) != 0U || variantOffset(instanceOf(ref)) != 0U)
    return kNoImpostor;
  const Impostor impostor = loadImpostor(speciesOf(extras));
  const uint paint = paintJobOf(extras);
  if (paint != kNoRecord && (impostor.material_count == 0U || hasMaskedPaint(paint))) return kNoImpostor;
  return impostor.views != 0U ? projectError(instance, view.lod_eye, impostor.sphere, impostor.error) : kNoImpostor;
}

// `footprint` is its root's. No plane can cut an impostor.
float errorAsImpostor(uint ref, Instance instance, Footprint footprint) {
  return footprint.crosses_near_plane || (kClipped && footprint.is_clipped) ? kNoImpostor
                                                                            : errorAsImpostor(ref, instance);
}

// Under a cap, an instance is traversed before its error is known. This returns that from which it is an impostor
// after all, if that is no more than `most`.
float errorThatEndsMesh(uint ref, Instance instance, Mesh mesh, Pose pose, float most) {
  if (!kCapped || errorAsImpostor(ref, instance) > most) return kNoImpostor;
  return errorAsImpostor(ref, instance, project(placeNode(instance, loadNode(mesh.root, pose))));
}

#endif
