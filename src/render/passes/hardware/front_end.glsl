// The front end of the hardware rasteriser, whatever it draws to. It draws a batch by the indices of
// list_triangles.comp; or else with an instance for each cluster (meshlet), and three vertices for each triangle.
// Whoever includes it defines emitVertex.
#include "render/passes/hardware/batches.glsl"
#include "render/shaders/job.glsl"
#include "render/shaders/visibility.glsl"

// Writes gl_Position and the varyings, for the vertex `corners[place]` of a cluster's triangle. Other triangles may
// borrow it, and then see only what is not flat.
void emitVertex(Job job, uint number, uvec3 corners, uint place);

#ifdef MYR_HOST_MATERIAL
#include "render/shaders/host_marks.glsl"
#else
const uint kHostMarks = 0U;
#endif

// Whether a triangle of the clusters that the batch may come from is of that batch.
bool isOfBatch(Job job, uint number, uint pipeline, uint sides) {
  const uint shader = shaderOfVisible(job.visible);
  const bool is_of_pipeline = pipeline < kBinCount ? isDrawnByBin(pipeline, shader) : shader == pass.shader;
  return is_of_pipeline && number < triangleCount(job.cluster.record) &&
         isTwoSided(job.cluster, number) == (sides == kTwoSided);
}

void main() {
  const uint vertex = uint(gl_VertexIndex) + kHostMarks;
  const bool is_listed = pass.batch == kListedBatch;
  const uint pipeline = pass.batch % kPhaseBatches / 2U;
  const uvec2 record = is_listed ? ListToRead(draw.triangle_list).records[listedOfVertex(vertex)]
                                 : uvec2(packTriangle(visibleFor(pipeline, uint(gl_InstanceIndex)), vertex / 3U), 0U);
  const Job job = openJob(visibleOf(record));
  const uint number = triangleOf(record);
  drawToViewsLayer();
  if (is_listed || isOfBatch(job, number, pipeline, pass.batch % 2U)) {
    const uint in_order = job.placed.is_mirrored ? 2U - vertex % 3U : vertex % 3U;
    emitVertex(job, number, is_listed ? unpackCorners(record.y) : decodeTriangle(job.cluster, number),
               is_listed ? placeOfVertex(vertex) : in_order);
  } else {
    gl_Position = kNowhere;
  }
}
