#include "render/passes/update/update.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/math.h"
#include "layout/changes.h"
#include "layout/materials.h"
#include "layout/work.h"

namespace myr::render {
namespace {

constexpr auto kUploadCode = std::to_array<std::uint32_t>({
#include "apply_upload.comp.inc"
});
constexpr auto kRigsCode = std::to_array<std::uint32_t>({
#include "pose_rigs.comp.inc"
});
constexpr auto kChangesCode = std::to_array<std::uint32_t>({
#include "apply_changes.comp.inc"
});

}  // namespace

UpdatePass::UpdatePass(gpu::Pipelines& pipelines)
    : apply_changes_(pipelines.compute(kChangesCode, "apply changes")),
      pose_rigs_(pipelines.compute(kRigsCode, "pose rigs")),
      apply_upload_(pipelines.compute(kUploadCode, "apply upload")) {}

void UpdatePass::applyChanges(gpu::Commands& commands, SceneBuffers& buffers, const scene::Changes& changes,
                              gpu::MappedMemory& memory) const {
  const auto apply = [&](const auto& list, std::uint32_t kind) {
    if (list.empty()) return;
    const auto count = static_cast<std::uint32_t>(list.size());
    commands.use({{&buffers.instances, gpu::kComputeWrite},
                  {&buffers.grids, gpu::kComputeWrite},
                  {&buffers.extras, gpu::kComputeWrite},
                  {&buffers.records, gpu::kComputeWrite},
                  {&buffers.plants, gpu::kComputeWrite},
                  {&buffers.past_instances, gpu::kComputeWrite}});
    commands.push(layout::ChangeArguments{.instances = buffers.instances.address(),
                                          .grids = buffers.grids.address(),
                                          .extras = buffers.extras.address(),
                                          .records = buffers.records.address(),
                                          .plants = buffers.plants.address(),
                                          .past_instances = buffers.past_instances.address(),
                                          .changes = memory.addressOf(list.data()),
                                          .kind = kind,
                                          .count = count,
                                          .batch = changes.batch});
    commands.dispatch(apply_changes_, std::min(divideRoundingUp(count, layout::kChangeThreads), layout::kMaxWorkgroups),
                      1);
  };
  apply(changes.grids, layout::kGridChanges);
  apply(changes.states, layout::kStateChanges);
  apply(changes.transforms, layout::kTransformChanges);
  apply(changes.records, layout::kRecordChanges);
  apply(changes.plants, layout::kPlantChanges);

  if (changes.rig_writes.empty()) return;
  if (buffers.past_rigs.size() > 0) {
    commands.use({{&buffers.rigs, gpu::kCopyFrom}, {&buffers.past_rigs, gpu::kCopyTo}});
    commands.copy(buffers.rigs, buffers.past_rigs);
  }
  write(commands, buffers.rigs, memory.addressOf(changes.rig_slots.data()), memory.addressOf(changes.rig_writes.data()),
        changes.rig_writes.size());
  const layout::RigArguments arguments{.slots = buffers.rigs.address(),
                                       .rigs = memory.addressOf(changes.posed_rigs.data()),
                                       .count = static_cast<std::uint32_t>(changes.posed_rigs.size())};
  commands.use({{&buffers.rigs, gpu::kComputeWrite}});
  commands.push(arguments);
  commands.dispatch(pose_rigs_, std::min(arguments.count, layout::kMaxWorkgroups), 1);
}

void UpdatePass::applyUpload(gpu::Commands& commands, SceneBuffers& buffers, const streaming::Upload& upload,
                             gpu::MappedMemory& memory) const {
  commands.use({{&buffers.priorities, gpu::kComputeWrite}});
  write(commands, buffers.pool, memory.addressOf(upload.words.data()), memory.addressOf(upload.writes.data()),
        upload.writes.size());
}

void UpdatePass::write(gpu::Commands& commands, gpu::Buffer& target, VkDeviceAddress words, VkDeviceAddress writes,
                       std::size_t count) const {
  const layout::UploadArguments arguments{target.address(), words, writes, static_cast<std::uint32_t>(count)};
  commands.use({{&target, gpu::kComputeWrite}});
  commands.push(arguments);
  commands.dispatch(apply_upload_, std::min(arguments.write_count, layout::kMaxWorkgroups), 1);
}

void UpdatePass::applyTextures(gpu::Commands& commands, SceneBuffers& buffers, TextureWork& work,
                               gpu::MappedMemory& memory) {
  std::swap(buffers.texture_arrays, work.arrays);
  if (work.empty() && work.arrays == buffers.texture_arrays) return;
  const auto beginStep = [&] { commands.use({{&buffers.texture_memory, gpu::kCopyFrom | gpu::kCopyTo}}); };
  const auto arrayOf = [&](const scene::SharedTexture& texture) -> const gpu::Image& {
    return *buffers.texture_arrays[layout::textureArray(texture->word)];
  };
  const auto writeAll = [&](bool first) {
    beginStep();
    for (const TextureWork::Write& write : work.writes) {
      if (write.stand_in.has_value() != first) continue;
      commands.copy(memory.bufferOf(write.texels.data()), arrayOf(write.texture), write.regions);
    }
  };

  beginStep();
  for (std::uint32_t i = 0; i < layout::kTextureArrays; ++i) {
    gpu::Image* grown = buffers.texture_arrays[i].get();
    if (grown == nullptr || grown == work.arrays[i].get()) continue;
    commands.prepare(*grown);
    if (work.arrays[i]) commands.copy(*work.arrays[i], *grown);
  }
  beginStep();
  for (const auto& [texture, color] : work.clears) {
    commands.clear(arrayOf(texture), layout::textureLayer(texture->word), color);
  }
  writeAll(true);
  beginStep();
  for (const TextureWork::Write& write : work.writes) {
    commands.magnify(arrayOf(write.texture), layout::textureLayer(write.texture->word), write.stand_in.value_or(0));
  }
  writeAll(false);
}

}  // namespace myr::render
