#include "render/textures/textures.h"

#include <algorithm>

namespace myr::render {

Textures::Textures(Context& context, GpuScene& scene, std::uint32_t max_side)
    : context_(&context),
      scene_(&scene),
      arrays_(context.device, &context.staging, max_side),
      none_(context.device, {.format = VK_FORMAT_R8G8B8A8_UNORM, .type = VK_IMAGE_VIEW_TYPE_2D_ARRAY}, "no texture") {}

// The images are swapped, so that the old ones last as long as the frame does.
void Textures::update(gpu::Commands& commands, Frame& frame) {
  TextureWork& work = work_[frame.slot] = arrays_.takeWork();
  std::swap(bound_, work.arrays);
  commands.prepare(none_);
  std::ranges::transform(bound_, scene_->bindings.textures.begin(),
                         [&](const auto& array) { return (array ? *array : none_).view(); });
  if (!work.empty() || work.arrays != bound_) copyTexels(commands, work);
}

void Textures::copyTexels(gpu::Commands& commands, const TextureWork& work) {
  const auto beginStep = [&] { commands.use({{&scene_->memory, gpu::kCopyFrom | gpu::kCopyTo}}); };
  const auto arrayOf = [&](const scene::SharedTexture& texture) -> const gpu::Image& {
    return *bound_[layout::textureArray(texture->word)];
  };
  const auto writeAll = [&](bool first) {
    beginStep();
    for (const TextureWork::Write& write : work.writes) {
      if (write.stand_in.has_value() != first) continue;
      commands.copy(context_->staging.bufferOf(write.texels.data()), arrayOf(write.texture), write.regions);
    }
  };

  beginStep();
  for (std::uint32_t i = 0; i < layout::kTextureArrays; ++i) {
    gpu::Image* grown = bound_[i].get();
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

void Textures::readBack(const Frame& frame, scene::Scene& /*scene*/, const streaming::StreamerStatus& /*status*/) {
  work_[frame.slot] = {};
}

void Textures::count(RendererStats& stats) { stats.texture_bytes += arrays_.bytes(); }

}  // namespace myr::render
