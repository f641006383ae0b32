#include "render/passes/update/update.h"

#include <algorithm>
#include <array>
#include <utility>

#include "layout/view.h"

namespace myr::render {
namespace {

constexpr auto kCode = std::to_array<std::uint32_t>({
#include "apply_changes.comp.inc"
});

}  // namespace

UpdatePass::UpdatePass(const gpu::Pipelines& pipelines) : apply_changes_(pipelines.compute(kCode, "apply changes")) {}

std::uint64_t UpdatePass::stagingBytes(const scene::Scene& scene, const streaming::Upload& upload) {
  return scene.transformChanges().size_bytes() + scene.stateChanges().size_bytes() + upload.bytes.size();
}

void UpdatePass::record(gpu::Commands& commands, SceneBuffers& buffers, const scene::Scene& scene,
                        const streaming::Upload& upload, const gpu::Buffer& staging) const {
  std::uint64_t used = 0;
  const auto stage = [&](ByteSpan bytes) {
    std::ranges::copy(bytes, staging.mapped().subspan(used).begin());
    return std::exchange(used, used + bytes.size());
  };

  if (scene.hasChanges()) {
    const layout::ChangeArguments arguments{
        .instances = buffers.instances.address(),
        .transforms = staging.address() + stage(std::as_bytes(scene.transformChanges())),
        .states = staging.address() + stage(std::as_bytes(scene.stateChanges())),
        .transform_count = static_cast<std::uint32_t>(scene.transformChanges().size()),
        .state_count = static_cast<std::uint32_t>(scene.stateChanges().size())};
    const std::uint32_t threads = std::max(arguments.transform_count, arguments.state_count);
    commands.use({{&buffers.instances, gpu::kComputeWrite}});
    commands.push(arguments);
    commands.dispatch(apply_changes_,
                      std::min(divideRoundingUp(threads, layout::kChangeThreads), layout::kMaxWorkgroups), 1);
  }

  if (!upload.writes.empty()) {
    const std::uint64_t first = stage(upload.bytes);
    std::vector<VkBufferCopy> regions;
    regions.reserve(upload.writes.size());
    for (const auto& [source, target, size] : upload.writes) regions.push_back({first + source, target, size});
    commands.use({{&buffers.pool, gpu::kCopyTo}});
    commands.copy(staging, buffers.pool, regions);
  }
}

}  // namespace myr::render
