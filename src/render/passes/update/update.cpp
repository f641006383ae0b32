#include "render/passes/update/update.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/math.h"
#include "layout/view.h"

namespace myr::render {
namespace {

constexpr auto kCode = std::to_array<std::uint32_t>({
#include "apply_changes.comp.inc"
});

}  // namespace

UpdatePass::UpdatePass(const gpu::Pipelines& pipelines) : apply_changes_(pipelines.compute(kCode, "apply changes")) {}

void UpdatePass::applyChanges(gpu::Commands& commands, SceneBuffers& buffers, const scene::Changes& changes,
                              gpu::MappedMemory& memory) const {
  if (changes.empty()) return;
  const layout::ChangeArguments arguments{.instances = buffers.instances.address(),
                                          .transforms = memory.addressOf(changes.transforms.data()),
                                          .states = memory.addressOf(changes.states.data()),
                                          .transform_count = static_cast<std::uint32_t>(changes.transforms.size()),
                                          .state_count = static_cast<std::uint32_t>(changes.states.size())};
  const std::uint32_t threads = std::max(arguments.transform_count, arguments.state_count);
  commands.use({{&buffers.instances, gpu::kComputeWrite}});
  commands.push(arguments);
  commands.dispatch(apply_changes_, std::min(divideRoundingUp(threads, layout::kChangeThreads), layout::kMaxWorkgroups),
                    1);
}

void UpdatePass::applyUpload(gpu::Commands& commands, SceneBuffers& buffers, const streaming::Upload& upload,
                             const gpu::Buffer& staging) {
  std::ranges::copy(upload.bytes, staging.mapped().begin());
  std::vector<VkBufferCopy> regions;
  regions.reserve(upload.writes.size());
  for (const auto& [source, target, size] : upload.writes) regions.push_back({source, target, size});
  commands.use({{&buffers.pool, gpu::kCopyTo}});
  commands.copy(staging, buffers.pool, regions);
}

}  // namespace myr::render
