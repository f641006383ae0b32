// Which batches a cluster's triangles go to, and how the list of triangles numbers their vertices; see layout/work.h.
#ifndef MYRIAD_BATCHES_GLSL
#define MYRIAD_BATCHES_GLSL

#include "render/poses/displacement.glsl"
#include "render/shaders/corners.glsl"
#include "render/shaders/view.glsl"

// A record is a triangle's id, and a byte for each corner. They keep their winding, and the first provokes it.
layout(buffer_reference, std430) restrict readonly buffer ListToRead {
  BatchCommands commands[kBatchCount];
  uvec2 records[];
};

bool isDrawnByHost(uint shader) { return viewHas(kViewForward) ? shader >= kFirstHostShader : shapes(shader); }

// Whether the pipeline of its bin draws it. That of the forward pipeline's cutouts does so for the host too.
bool isDrawnByBin(uint bin, uint shader) { return bin != kHostBin || !isDrawnByHost(shader); }

// The clusters that a pipeline's batches of this phase may come from.
uint clusterCountOf(uint pipeline) {
  const bool takes_cutouts = pipeline >= kBinCount && viewHas(kViewForward);
  return queueLength(binQueue(pass.phase, pipeline < kBinCount ? pipeline : kHostBin)) +
         (takes_cutouts ? queueLength(binQueue(pass.phase, kCutoutBin)) : 0U);
}

// Where in the visible lists the `index`th of those is.
uint visibleFor(uint pipeline, uint index) {
  const uint bin = pipeline < kBinCount ? pipeline : kHostBin;
  const uint count = queueLength(binQueue(pass.phase, bin));
  return index < count ? visibleIndex(bin, index) : visibleIndex(kCutoutBin, index - count);
}

// A vertex is a corner of a listed triangle. Nearly all that are used are first corners. Mali shades vertices in runs
// of four, so those of four triangles come together.
uint vertexOfCorner(uint listed, uint place) { return listed / 4U * 12U + place * 4U + listed % 4U; }
uint listedOfVertex(uint vertex) { return vertex / 12U * 4U + vertex % 4U; }
uint placeOfVertex(uint vertex) { return vertex / 4U % 3U; }

#endif
