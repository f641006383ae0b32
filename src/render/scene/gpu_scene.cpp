#include "render/scene/gpu_scene.h"

#include <algorithm>
#include <array>

#include "core/math.h"
#include "layout/work.h"

namespace myr::render {
namespace {

constexpr auto kApplyChangesCode = std::to_array<std::uint32_t>({
#include "apply_changes.comp.inc"
});
constexpr auto kApplyUploadCode = std::to_array<std::uint32_t>({
#include "apply_upload.comp.inc"
});

}  // namespace

GpuScene::GpuScene(Context& context, const MemoryPlan& memory_plan)
    : plan(memory_plan),
      context_(&context),
      pool_(context.device, plan.poolBytes(), gpu::Memory::kDevice, "pool"),
      instances_(context.device, plan.instanceBytes(), gpu::Memory::kDevice, "instances"),
      extras_(context.device, plan.extraBytes(), gpu::Memory::kDevice, "extras"),
      grids_(context.device, plan.gridBytes(), gpu::Memory::kDevice, "grids"),
      no_target_(context.device, {.format = VK_FORMAT_R8G8B8A8_UNORM, .usage = VK_IMAGE_USAGE_STORAGE_BIT},
                 "no target"),
      no_ids_(context.device, {.format = VK_FORMAT_R32_UINT, .usage = VK_IMAGE_USAGE_STORAGE_BIT}, "no ids"),
      apply_changes_(context.pipelines.compute(kApplyChangesCode, "apply changes")),
      apply_upload_(context.pipelines.compute(kApplyUploadCode, "apply upload")) {
  bindings.color_target = bindings.depth_target = no_target_.view();
  bindings.surface_targets.fill(no_target_.view());
  bindings.id_target = no_ids_.view();
}

void GpuScene::prepare(Frame& frame, const scene::Scene& scene) {
  const std::uint64_t bytes = std::uint64_t{scene.recordExtent()} * layout::kRecordBytes;
  frame.grow(context_->device, records_, bytes, bytes / 2, "records");
}

void GpuScene::grow(gpu::Commands& commands, Frame& frame) {
  if (frame.number == 1) {
    commands.use({{&memory, gpu::kCopyTo}});
    commands.fill(pool_, 0, std::uint64_t{plan.firstGeometrySlot()} * layout::kSlotBytes);
    commands.prepare(no_target_);
    commands.prepare(no_ids_);
  }
  constexpr gpu::Access kCopy = gpu::kCopyFrom | gpu::kCopyTo;
  for (auto& [buffer, other] : frame.growth) {
    std::swap(*buffer, other);
    commands.use({{&memory, kCopy}, {&scratch, kCopy}});
    commands.fill(*buffer, 0, VK_WHOLE_SIZE, other.size());
    if (other.size() > 0) commands.copy(other, *buffer);
  }
}

void GpuScene::describe(const Frame& frame) {
  constants = {.pool = pool_.address(),
               .grids = grids_.address(),
               .instances = instances_.address(),
               .extras = extras_.address(),
               .records = records_.address(),
               .instance_count = frame.instance_count,
               .change_batch = frame.changes.batch,
               .record_batch = frame.changes.records.empty() ? constants.record_batch : frame.changes.batch};
  for (std::uint32_t number = layout::kFirstHostShader; number < layout::kShaderCount; ++number) {
    const HostShader* shader = frame.shaders[number - layout::kFirstHostShader].get();
    if (shader == nullptr || !shader->shapes()) continue;
    constants.shaping_shaders |= 1U << number;
    constants.max_displacements[number / 4][static_cast<int>(number % 4)] = shader->max_displacement;
  }
}

void GpuScene::update(gpu::Commands& commands, const Frame& frame) {
  const auto apply = [&](const auto& list, std::uint32_t kind) {
    if (list.empty()) return;
    const auto count = static_cast<std::uint32_t>(list.size());
    commands.use({{&memory, gpu::kComputeWrite}});
    commands.push(layout::ChangeArguments{.instances = constants.instances,
                                          .grids = constants.grids,
                                          .extras = constants.extras,
                                          .records = constants.records,
                                          .plants = constants.plants,
                                          .past_instances = constants.past_instances,
                                          .layers = constants.layers,
                                          .variant_offsets = constants.variant_offsets,
                                          .values = constants.values,
                                          .changes = context_->staging.addressOf(list.data()),
                                          .kind = kind,
                                          .count = count,
                                          .batch = constants.change_batch});
    commands.dispatch(apply_changes_, std::min(divideRoundingUp(count, layout::kChangeThreads), layout::kMaxWorkgroups),
                      1);
  };
  apply(frame.changes.grids, layout::kGridChanges);
  apply(frame.changes.states, layout::kStateChanges);
  apply(frame.changes.values, layout::kValuesChanges);
  apply(frame.changes.transforms, layout::kTransformChanges);
  apply(frame.changes.records, layout::kRecordChanges);
  apply(frame.changes.plants, layout::kPlantChanges);

  if (!frame.upload) return;
  commands.use({{&requests, gpu::kComputeWrite}});
  write(commands, pool_, frame.upload->words.data(), frame.upload->writes);
}

void GpuScene::write(gpu::Commands& commands, const gpu::Buffer& target, const void* words,
                     std::span<const layout::PoolWrite> writes) {
  const layout::UploadArguments arguments{target.address(), context_->staging.addressOf(words),
                                          context_->staging.addressOf(writes.data()),
                                          static_cast<std::uint32_t>(writes.size())};
  commands.use({{&memory, gpu::kComputeWrite}});
  commands.push(arguments);
  commands.dispatch(apply_upload_, std::min(arguments.write_count, layout::kMaxWorkgroups), 1);
}

}  // namespace myr::render
