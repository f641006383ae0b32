#include "host/virtual_renderer.h"

#include <myriad/lights.h>

#include <limits>
#include <utility>

namespace app {

MyrViewDesc describeView(const Look& look, glm::uvec2 size) {
  return {.struct_size = sizeof(MyrViewDesc),
          .width = size.x,
          .height = size.y,
          .pipeline = look.pipeline,
          .samples = look.samples,
          .shadow_size = look.shadows ? shadowSizeFor(size) : 0,
          .temporal_antialiasing = look.temporal_antialiasing,
          .ambient_occlusion = look.ambient_occlusion,
          .soft_shadows = look.soft_shadows && look.shadows};
}

VirtualRenderer::VirtualRenderer(const Target& target, MyrRendererDesc desc) : target_(&target) {
  desc.struct_size = sizeof desc;
  desc.vulkan = &target.device().vulkan();
  const MyrHeadlessDesc headless{.struct_size = sizeof headless, .device = target.device().owner(), .renderer = &desc};
  headless_.reset(get<MyrHeadless*>(myrCreateHeadless, &headless));
}

void VirtualRenderer::setTarget(const Target& target) {
  target_ = &target;
  updateView();
}

void VirtualRenderer::setLook(const Look& look) {
  look_ = look;
  lights_.use(look.lights);
  settings_.mode = look.mode;
  settings_.pixel_error = std::max(look.pixel_error, std::numeric_limits<float>::min());
  updateView();
}

void VirtualRenderer::updateView() {
  const MyrViewDesc view = describeView(look_, target_->size());
  const auto key = [](const MyrViewDesc& v) {
    return std::tie(v.width, v.height, v.pipeline, v.samples, v.shadow_size, v.temporal_antialiasing,
                    v.ambient_occlusion, v.soft_shadows);
  };
  if (key(view) == key(view_)) return;
  const MyrViewId old = std::exchange(settings_.view, get<MyrViewId>(myrCreateView, handle(), &view));
  view_ = view;
  if (old.value != 0) call(myrDestroyView, handle(), old);
}

void VirtualRenderer::addScene(MyrAssetId asset, const Contents& contents) {
  asset_ = asset;
  bounds_.add(contents);
  for (const MyrNode& node : contents.instances) {
    const MyrInstanceDesc desc{
        .struct_size = sizeof desc, .mesh = node.mesh, .asset = asset, .world_from_mesh = &node.world_from_node};
    instances_.push_back(get<MyrInstanceId>(myrAddInstance, handle(), &desc));
  }
}

MyrAssetId VirtualRenderer::addScene(const MyrAsset* asset) {
  const auto id = get<MyrAssetId>(myrLoadAsset, handle(), asset);
  addScene(id, Contents(myrGetAssetContents(asset)));
  return id;
}

void VirtualRenderer::setLights(const MyrContents* model, const Contents& scene, const LightUse& use) {
  lights_ = ModelLights(handle(), model, scene);
  lights_.use(use);
}

MyrLighting VirtualRenderer::lighting() const {
  MyrLighting lighting = lightingOf(look_, lights_);
  if (look_.lighting && lighting.environment.value == 0) lighting.environment = environment_;
  return lighting;
}

void VirtualRenderer::setCast(MyrAssetId asset, const Cast& cast) {
  characters_ = Characters(handle(), asset, cast);
  lights_.follow(cast);
}

void VirtualRenderer::follow(const Cast& cast) {
  characters_.follow(cast);
  lights_.follow(cast);
}

void VirtualRenderer::setVariant(std::uint32_t variant) {
  for (const MyrInstanceId id : instances_) {
    auto options = get<MyrInstanceOptions>(myrGetInstanceOptions, handle(), id);
    if (std::exchange(options.variant, variant) != variant) call(myrSetInstanceOptions, handle(), id, &options);
  }
  for (std::size_t actor = 0; actor < characters_.size(); ++actor) {
    MyrInstanceOptions options = characters_.options(actor);
    options.variant = variant;
    characters_.setOptions(actor, options);
  }
}

void VirtualRenderer::setEnvironment(const EnvironmentMap& map) {
  const MyrEnvironmentDesc desc{
      .struct_size = sizeof desc, .width = map.size.x, .height = map.size.y, .texels = &map.texels.front().r};
  const MyrEnvironmentId old =
      std::exchange(environment_, get<MyrEnvironmentId>(myrCreateEnvironment, handle(), &desc));
  if (old.value != 0) call(myrDestroyEnvironment, handle(), old);
}

void VirtualRenderer::move(std::span<const MyrTransform> world_from_mesh) {
  call(myrMoveInstances, handle(), static_cast<std::uint32_t>(world_from_mesh.size()), instances_.data(),
       world_from_mesh.data());
}

MyrDrawDesc VirtualRenderer::describeDraw(const MyrCamera& camera, Outputs outputs) {
  MyrDrawDesc desc = settings_;
  desc.camera = &camera;
  drawn_lighting_ = lighting();
  if (look_.lighting || desc.lighting == nullptr) desc.lighting = &drawn_lighting_;
  if (desc.shadow_far == 0.0) fitShadows(bounds_, desc);
  desc.color = outputs != Outputs::kNone ? target_->color() : VK_NULL_HANDLE;
  desc.linear_color = outputs != Outputs::kNone ? target_->linearColor() : VK_NULL_HANDLE;
  desc.depth = outputs == Outputs::kColorAndDepth ? target_->depth() : VK_NULL_HANDLE;
  return desc;
}

FrameStats VirtualRenderer::draw(const MyrCamera& camera, Outputs outputs) {
  updateView();
  const MyrDrawDesc desc = describeDraw(camera, outputs);
  const double cpu_ms = target_->device().runFrames(headless_.get(), &desc, false).cpu_ms;
  return {.scene = get<MyrRendererStats>(myrGetRendererStats, handle()),
          .view = get<MyrViewStats>(myrGetViewStats, handle(), desc.view),
          .cpu_ms = cpu_ms};
}

Surfaces VirtualRenderer::drawSurfaces(const MyrCamera& camera) const {
  const glm::uvec2 size = target_->size();
  const std::size_t count = std::size_t{size.x} * size.y;
  Surfaces surfaces{std::vector<float>(count), std::vector<glm::vec3>(count), std::vector<std::uint32_t>(count)};
  MyrDrawDesc options = settings_;
  options.view = {};
  const MyrRenderDesc desc{.struct_size = sizeof desc,
                           .width = size.x,
                           .height = size.y,
                           .cameras = &camera,
                           .options = &options,
                           .depth = surfaces.depth.data(),
                           .normals = &surfaces.normals.front().x,
                           .user_data = surfaces.user_data.data()};
  call(myrRender, headless_.get(), &desc, nullptr);
  return surfaces;
}

void VirtualRenderer::update() const {
  target_->device().runFrames(headless_.get(), nullptr, false);
  call(myrWaitForStreaming, handle());
}

void VirtualRenderer::waitUntilLoaded(MyrAssetId asset) const {
  while (get<MyrAssetState>(myrGetAssetState, handle(), asset) == MYR_ASSET_LOADING) update();
}

std::uint32_t VirtualRenderer::settle(const MyrCamera& camera) {
  updateView();
  const auto run = [&](Outputs outputs) {
    const MyrDrawDesc desc = describeDraw(camera, outputs);
    return target_->device().runFrames(headless_.get(), &desc, true).frames;
  };
  // Streaming needs no picture, but a history grows only in the draws that make one.
  const std::uint32_t streaming = run(Outputs::kNone);
  return streaming + (look_.temporal_antialiasing ? run(Outputs::kColor) : 0);
}

}  // namespace app
