#include "host/virtual_renderer.h"

#include <myriad/lights.h>

#include <limits>
#include <utility>

namespace app {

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
  if (look_.lighting) look_.lighting->environment = environment_;
  settings_.mode = look.mode;
  settings_.pixel_error = std::max(look.pixel_error, std::numeric_limits<float>::min());
  updateView();
}

void VirtualRenderer::updateView() {
  const MyrViewDesc view{.struct_size = sizeof view,
                         .width = target_->size().x,
                         .height = target_->size().y,
                         .pipeline = look_.pipeline,
                         .samples = look_.samples,
                         .shadow_size = look_.shadows ? shadowSizeFor(target_->size()) : 0};
  const auto key = [](const MyrViewDesc& v) {
    return std::tie(v.width, v.height, v.pipeline, v.samples, v.shadow_size);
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

void VirtualRenderer::addLights(const MyrContents* contents) const {
  for (std::uint32_t i = 0; i < get<MyrContentsInfo>(myrGetContentsInfo, contents).light_count; ++i) {
    const auto light = get<MyrLight>(myrGetLight, contents, i);
    const auto node = get<MyrNode>(myrGetNode, contents, light.node);
    call(myrAddLight, handle(), &light, &node.world_from_node, nullptr);
  }
}

void VirtualRenderer::setEnvironment(const EnvironmentMap& map) {
  const MyrEnvironmentDesc desc{
      .struct_size = sizeof desc, .width = map.size.x, .height = map.size.y, .texels = &map.texels.front().r};
  const MyrEnvironmentId old =
      std::exchange(environment_, get<MyrEnvironmentId>(myrCreateEnvironment, handle(), &desc));
  if (look_.lighting) look_.lighting->environment = environment_;
  if (old.value != 0) call(myrDestroyEnvironment, handle(), old);
}

void VirtualRenderer::move(std::span<const MyrTransform> world_from_mesh) {
  call(myrMoveInstances, handle(), static_cast<std::uint32_t>(world_from_mesh.size()), instances_.data(),
       world_from_mesh.data());
}

MyrDrawDesc VirtualRenderer::describeDraw(const MyrCamera& camera, Outputs outputs) const {
  MyrDrawDesc desc = settings_;
  desc.camera = &camera;
  if (look_.lighting) desc.lighting = &*look_.lighting;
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
  const MyrDrawDesc desc = describeDraw(camera, Outputs::kNone);
  return target_->device().runFrames(headless_.get(), &desc, true).frames;
}

}  // namespace app
