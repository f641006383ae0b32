#include "render/light/environments.h"

#include <algorithm>

namespace myr::render {
namespace {

constexpr auto kBlurEnvironmentCode = std::to_array<std::uint32_t>({
#include "blur_environment.comp.inc"
});

std::uint64_t blurredBytes() { return layout::firstBlurredTexel(layout::kBlurLevels + 1) * sizeof(glm::uvec2); }

}  // namespace

VkPipeline Environments::blurPipeline() const {
  return context_->pipelines.compute(kBlurEnvironmentCode, "blur environment");
}

std::uint64_t Environments::create(const Panorama& panorama) {
  const gpu::Device& device = context_->device;
  auto made = std::make_shared<Environment>(
      panorama.size,
      gpu::Buffer(device, blurredBytes() + std::span(panorama.texels).size_bytes(), gpu::Memory::kDevice,
                  "environment"),
      Upload{{panorama.texels.begin(), panorama.texels.end(), &context_->staging},
             {panorama.patches.begin(), panorama.patches.end(), &context_->staging},
             {device, std::span(panorama.patches).size_bytes(), gpu::Memory::kDevice, "sky patches"}});
  const std::scoped_lock lock(mutex_);
  return all_.insert(std::move(made));
}

void Environments::destroy(std::uint64_t id) {
  const std::scoped_lock lock(mutex_);
  all_.erase(id);
}

void Environments::lend(std::uint64_t id, const Frame& frame, layout::Lighting& lighting) {
  if (id == 0) return;
  const std::scoped_lock lock(mutex_);
  const std::shared_ptr<Environment>& environment = all_.at(id);
  if (std::ranges::count(of_frames_[frame.slot], environment) == 0) return;
  lighting.environment = environment->levels.address();
  lighting.environment_size = environment->size;
}

void Environments::compile(layout::SceneFeatures features) {
  if (hasAny(features, layout::kSceneEnvironments)) static_cast<void>(blurPipeline());
}

void Environments::prepare(Frame& frame, scene::Scene& /*scene*/) {
  std::vector<std::shared_ptr<Environment>>& own = of_frames_[frame.slot];
  own.clear();
  const std::scoped_lock lock(mutex_);
  for (std::uint32_t i = 0; i < all_.extent() && frame.has(layout::kSceneEnvironments); ++i) {
    if (all_.atIndex(i)) own.push_back(all_.atIndex(i));
  }
}

void Environments::update(gpu::Commands& commands, Frame& frame) {
  for (const std::shared_ptr<Environment>& environment : of_frames_[frame.slot]) {
    if (std::exchange(environment->is_blurred, true) || !environment->upload) continue;
    const Upload& upload = *environment->upload;
    commands.use({{&scene_->memory, gpu::kCopyTo}});
    commands.copy(context_->staging.bufferOf(upload.texels.data()), environment->levels, blurredBytes(),
                  std::span(upload.texels).size_bytes());
    commands.copy(context_->staging.bufferOf(upload.patches.data()), upload.patches_on_device, 0,
                  upload.patches_on_device.size());
    commands.use({{&scene_->memory, gpu::kComputeWrite}});
    for (std::uint32_t level = 1; level <= layout::kBlurLevels; ++level) {
      const std::uint32_t rows = layout::blurredHeight(level) / layout::kBlurTile;
      commands.push(layout::BlurArguments{
          .patches = upload.patches_on_device.address(), .texels = environment->levels.address(), .level = level});
      commands.dispatch(blurPipeline(), 2 * rows, rows);
    }
  }
}

void Environments::readBack(const Frame& frame, scene::Scene& /*scene*/, const streaming::StreamerStatus& /*status*/) {
  for (const std::shared_ptr<Environment>& environment : of_frames_[frame.slot]) environment->upload.reset();
  of_frames_[frame.slot].clear();
}

void Environments::count(RendererStats& stats) {
  const std::scoped_lock lock(mutex_);
  for (std::uint32_t i = 0; i < all_.extent(); ++i)
    stats.state_bytes += all_.atIndex(i) ? all_.atIndex(i)->levels.size() : 0;
}

}  // namespace myr::render
