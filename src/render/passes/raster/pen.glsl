// What the compute rasteriser needs to know of a triangle in order to write its pixels.
#ifndef MYRIAD_PEN_GLSL
#define MYRIAD_PEN_GLSL

#include "render/passes/raster/fragment.glsl"
#include "render/shaders/job.glsl"
#include "render/shaders/rays.glsl"
#include "render/shaders/vertices.glsl"

struct Pen {
  uint id;
  uint material;  // slot; what follows is set only if there is one
  Facet facet;
  mat3x4 uvs;
  vec3 alphas;
};

// `posed` is its corners on the grid.
Pen takePen(Job job, uint number, uvec3 corners, mat3 posed) {
  Pen pen;
  pen.id = fragmentId(job, number);
  pen.material = kMayCutOut && hasCutouts(job.cluster.record) ? materialSlot(job, number) : kNoMaterial;
  if (pen.material != kNoMaterial) {
    const Instance instance = hasFrame(job.cluster.record) ? loadWalker(job.walker) : job.placed.instance;
    pen.facet = placeFacet(forCluster(instance, job.cluster.record, job.slot), posed);
    const Attributes streams = openAttributes(job.cluster, true);
    const Vertex a = decodeVertex(streams, corners.x);
    const Vertex b = decodeVertex(streams, corners.y);
    const Vertex c = decodeVertex(streams, corners.z);
    pen.uvs = mat3x4(a.uvs, b.uvs, c.uvs);
    pen.alphas = vec3(a.color.a, b.color.a, c.color.a);
  }
  return pen;
}

uint opacityAt(Pen pen, uvec2 position) {
  const Crossing crossing = findCrossing(pen.facet, rayThrough(position));
  return opacityAt(pen.material, Uvs(pen.uvs * crossing.weights, pen.uvs * crossing.dx, pen.uvs * crossing.dy),
                   dot(pen.alphas, crossing.weights));
}

void drawPixel(Pen pen, uvec2 position, float depth) {
  uint opacity = kSolid;
  if (kMayCutOut && pen.material != kNoMaterial)
    opacity = isCovered(position, depth) ? kClear : opacityAt(pen, position);
  writeFragment(pixelIndex(position), depth, pen.id, opacity);
}

#endif
