#include "render/passes/hardware/batches.h"

#include <cstddef>

namespace myr::render {

static_assert(layout::kBatchCommandBytes == layout::kBatchCount * sizeof(layout::BatchCommands));

std::uint32_t drawBatches(const Traversal& traversal, VkPipeline pipeline, std::uint32_t number,
                          layout::PassArguments arguments) {
  gpu::Commands& commands = *traversal.commands;
  const TriangleList& list = traversal.work->triangles;
  std::uint32_t calls = 0;
  commands.bindIndices(list.buffer, list.indexOffset());
  for (const std::uint32_t sides : {layout::kOneSided, layout::kTwoSided}) {
    const std::uint32_t batch = layout::batchOf(arguments.phase, number, sides);
    const std::uint64_t offset = batch * sizeof(layout::BatchCommands);
    commands.cullBackFaces(sides == layout::kOneSided);
    arguments.batch = layout::kListedBatch;
    commands.push(arguments);
    commands.drawIndexedIndirect(pipeline, list.buffer, offset + offsetof(layout::BatchCommands, indexed));
    arguments.batch = batch;
    commands.push(arguments);
    commands.drawIndirect(pipeline, list.buffer, offset + offsetof(layout::BatchCommands, instanced));
    calls += 2;
  }
  commands.cullBackFaces(false);
  return calls;
}

}  // namespace myr::render
