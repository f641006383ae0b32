// What the renderer knows of a host's shader that cuts out or moves vertices, which makes its instances **shaped**.
// Only that shader's own pipelines have its code. All others go by the bound that it declares.
#ifndef MYRIAD_DISPLACEMENT_GLSL
#define MYRIAD_DISPLACEMENT_GLSL

#include "render/scene/scene.glsl"

const bool kHasShaping = hasAny(kSceneFeatures, kSceneShaping);

bool shapes(uint shader) { return kHasShaping && bitField(scene.shaping_shaders, shader, 1U) != 0U; }
bool isShaped(uint ref) { return kHasShaping && shapes(hostShaderOf(loadExtras(instanceOf(ref)))); }

struct Displacement {
  float reach;    // grid steps; 0 if its vertices stay
  uint tail_end;  // the slot after the leaves of its LOD tail
  uint instance;
  uint when;
};

// Grid steps. A host that knows no bound may give the largest float, and boxes that large would overflow.
const float kLongestReach = 1.0e12;

const Displacement kNoDisplacement = Displacement(0.0, 0U, 0U, kNow);

Displacement openDisplacement(uint ref) {
  if (!isShaped(ref)) return kNoDisplacement;
  const uint shader = hostShaderOf(loadExtras(instanceOf(ref)));
  const uint slot = loadInstance(instanceOf(ref)).mesh;
  const Mesh mesh = loadMesh(slot);
  precise float reach = min(scene.max_displacements[shader / 4U][shader % 4U] / loadGrid(slot).step, kLongestReach);
  return Displacement(reach, groupSlot(mesh.root, mesh.tail_groups), instanceOf(ref), kNow);
}

// A flat sheet simplifies with no error, and could then not wave. So a group's error also counts how far a displacement
// may stray from a triangle between its corners: about half an edge, and at most twice the reach. Edges are guessed
// from the group's radius, which only grows toward the root, as an error must.
float errorOfDisplacement(Displacement displacement, uint slot, float radius) {
  const float kHalfEdge = 1.0 / 32.0;
  const float kHalfEdgeInTail = 1.0 / 4.0;
  return min(2.0 * displacement.reach, radius * (slot < displacement.tail_end ? kHalfEdgeInTail : kHalfEdge));
}

#ifdef MYR_MOVES_VERTICES
#include "render/poses/host_displacement.glsl"
#else
void displace(Displacement displacement, inout vec3 position, inout vec3 normal, inout vec3 tangent) {}
#endif

// Whether this shader can tell where the vertices are.
bool knowsVertices(Displacement displacement) {
#ifdef MYR_MOVES_VERTICES
  return true;
#else
  return displacement.reach == 0.0;
#endif
}

#endif
