#include "render/passes/update/update.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/math.h"
#include "layout/view.h"

namespace myr::render {
namespace {

constexpr auto kUploadCode = std::to_array<std::uint32_t>({
#include "apply_upload.comp.inc"
});
constexpr auto kChangesCode = std::to_array<std::uint32_t>({
#include "apply_changes.comp.inc"
});

}  // namespace

UpdatePass::UpdatePass(const gpu::Pipelines& pipelines)
    : apply_changes_(pipelines.compute(kChangesCode, "apply changes")),
      apply_upload_(pipelines.compute(kUploadCode, "apply upload")) {}

void UpdatePass::applyChanges(gpu::Commands& commands, SceneBuffers& buffers, const scene::Changes& changes,
                              gpu::MappedMemory& memory) const {
  const auto apply = [&](const auto& list, std::uint32_t kind) {
    if (list.empty()) return;
    const auto count = static_cast<std::uint32_t>(list.size());
    commands.use({{&buffers.instances, gpu::kComputeWrite}, {&buffers.grids, gpu::kComputeWrite}});
    commands.push(layout::ChangeArguments{.instances = buffers.instances.address(),
                                          .grids = buffers.grids.address(),
                                          .changes = memory.addressOf(list.data()),
                                          .kind = kind,
                                          .count = count});
    commands.dispatch(apply_changes_, std::min(divideRoundingUp(count, layout::kChangeThreads), layout::kMaxWorkgroups),
                      1);
  };
  apply(changes.grids, layout::kGridChanges);
  apply(changes.states, layout::kStateChanges);
  apply(changes.transforms, layout::kTransformChanges);
}

void UpdatePass::applyUpload(gpu::Commands& commands, SceneBuffers& buffers, const streaming::Upload& upload,
                             gpu::MappedMemory& memory) const {
  const layout::UploadArguments arguments{.pool = buffers.pool.address(),
                                          .words = memory.addressOf(upload.words.data()),
                                          .writes = memory.addressOf(upload.writes.data()),
                                          .write_count = static_cast<std::uint32_t>(upload.writes.size())};
  commands.use({{&buffers.pool, gpu::kComputeWrite}});
  commands.push(arguments);
  commands.dispatch(apply_upload_, std::min(arguments.write_count, layout::kMaxWorkgroups), 1);
}

}  // namespace myr::render
