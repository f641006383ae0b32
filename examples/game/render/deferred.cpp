#include "game/render/deferred.h"

#include <cstring>

#include "game/common/call.h"
#include "game/common/space.h"
#include "game/render/cameras.h"
#include "game/render/view_constants.h"

namespace game {
namespace {

constexpr auto kLightCode = std::to_array<uint32_t>({
#include "light.comp.inc"
});
constexpr auto kWaterCode = std::to_array<uint32_t>({
#include "water.comp.inc"
});
constexpr auto kResolveCode = std::to_array<uint32_t>({
#include "resolve.comp.inc"
});
constexpr auto kFinishCode = std::to_array<uint32_t>({
#include "finish.comp.inc"
});

/// How far a surface may be from its source, in each view's own pixels. Glass must match the surfaces that frame it.
constexpr float kSurfaceError = 1.25F;
constexpr float kMirrorError = 2.0F;
constexpr float kShadowError = 2.0F;

constexpr std::size_t kMostGlows = 24;
constexpr std::size_t kMostStrokes = 2048;

template <typename Item>
std::span<const Item> firstOf(const std::vector<Item>& items, std::size_t most) {
  return {items.data(), std::min(items.size(), most)};
}

MyrViewDesc describeView(const Targets& targets, MyrOutput output, const MyrRect& largest) {
  return {.struct_size = sizeof(MyrViewDesc),
          .width = largest.width,
          .height = largest.height,
          .output = output,
          .depth_format = output == MYR_OUTPUT_DEPTH ? VK_FORMAT_UNDEFINED : engine::kDepthFormat,
          .color_format = output == MYR_OUTPUT_BLENDED ? targets.lit.format : VK_FORMAT_UNDEFINED};
}

/// The result points into `camera`.
MyrCamera seeing(const engine::Camera& camera, uint32_t layers, float pixel_error) {
  MyrCamera result = camera.forMyriad();
  result.layers = layers;
  result.pixel_error = pixel_error;
  return result;
}

/// Has the camera cut away what is above the sight's ceiling, if it has one. The camera then points to `plane`.
void cutAtCeiling(const Sight& sight, MyrCamera& camera, MyrPlane& plane) {
  if (!sight.ceiling) return;
  plane = {.point = {0.0, *sight.ceiling, 0.0}, .normal = {0.0, -1.0, 0.0}};
  camera.clip_planes = &plane;
  camera.clip_plane_count = 1;
}

void clearDepth(VkCommandBuffer commands, const engine::Image& image) {
  const VkClearDepthStencilValue value{};
  const VkImageSubresourceRange whole{VK_IMAGE_ASPECT_DEPTH_BIT, 0, 1, 0, 1};
  vkCmdClearDepthStencilImage(commands, image.image, VK_IMAGE_LAYOUT_GENERAL, &value, 1, &whole);
}

}  // namespace

std::vector<MyrViewDesc> Deferred::kindsOfView(const Targets& targets) {
  const MyrRect any = targets.shadowTile(0);
  return {describeView(targets, MYR_OUTPUT_DEPTH, any), describeView(targets, MYR_OUTPUT_GBUFFER, any),
          describeView(targets, MYR_OUTPUT_BLENDED, any)};
}

Deferred::Deferred(engine::Gpu& gpu, MyrRenderer* renderer, const Targets& targets, bool anti_aliased)
    : renderer_(renderer),
      targets_(&targets),
      anti_aliased_(anti_aliased),
      light_(gpu, kLightCode,
             {targets.albedo, targets.normal, targets.material, targets.emissive, targets.depth, targets.shadows},
             {targets.lit}),
      water_(gpu, kWaterCode, {targets.depth}, {targets.lit}),
      resolve_(gpu, kResolveCode, {targets.lit, targets.depth, targets.motion, targets.history}, {targets.resolved}),
      finish_(gpu, kFinishCode, {targets.resolved}, {targets.history, targets.picture}) {
  const MyrViewDesc shadows = describeView(targets, MYR_OUTPUT_DEPTH, targets.shadowTile(0));
  for (MyrViewId& strip : arena_shadows_)
    strip = createView("arena shadows", describeView(targets, MYR_OUTPUT_DEPTH, targets.arenaStrip(0)));
  MyrRect largest{.width = targets.picture.size.width, .height = targets.picture.size.height};
  for (Seat& seat : seats_) {
    seat = {.shadows = createView("near shadows", shadows),
            .mirror = createView("mirror", describeView(targets, MYR_OUTPUT_GBUFFER, targets.mirrorOf(largest))),
            .surfaces = createView("surfaces", describeView(targets, MYR_OUTPUT_GBUFFER, largest)),
            .glass = createView("glass", describeView(targets, MYR_OUTPUT_BLENDED, largest))};
    // Only the first pilot ever has the whole screen.
    largest.width = (targets.picture.size.width + 1) / 2;
  }
}

MyrViewId Deferred::createView(const char* name, const MyrViewDesc& desc) {
  return views_.emplace_back(NamedView{name, get<MyrViewId>(myrCreateView, renderer_, &desc)}).id;
}

void Deferred::draw(VkCommandBuffer commands, const Scene& scene) {
  ++frame_;
  engine::barrier(commands);
  clearDepth(commands, targets_->depth);
  engine::barrier(commands);

  drawShadows(commands, scene);
  for (uint32_t pilot = 0; pilot < scene.sights.size(); ++pilot) drawSight(commands, scene, pilot);

  const std::span strokes = firstOf(scene.strokes, kMostStrokes);
  finish_.record(commands, scene.size, glm::uvec4(scene.size.width, scene.size.height, countOf(strokes), 0), strokes);
}

void Deferred::drawShadows(VkCommandBuffer commands, const Scene& scene) const {
  const engine::Image& atlas = targets_->shadows;
  for (uint32_t pilot = 0; pilot < scene.sights.size(); ++pilot) {
    const Sight& sight = scene.sights[pilot];
    const engine::Camera sun = nearSunCamera(scene, sight.camera, atlas.size.height);
    MyrCamera camera = seeing(sun, sight.casting_layers, kShadowError);
    MyrPlane ceiling{};
    cutAtCeiling(sight, camera, ceiling);
    drawView(commands, {.view = seats_.at(pilot).shadows, .camera = &camera}, atlas, targets_->shadowTile(pilot));
  }
  if (!scene.outdoors) return;
  for (uint32_t strip = 0; strip < kArenaStrips; ++strip) {
    if (frame_ > 1 && strip != frame_ % kArenaStrips) continue;
    const engine::Camera sun = stripOf(arenaSunCamera(scene, atlas.size.height), strip, kArenaStrips);
    const MyrCamera camera = seeing(sun, kCastingLayers, kShadowError);
    drawView(commands, {.view = arena_shadows_.at(strip), .camera = &camera}, atlas, targets_->arenaStrip(strip));
  }
}

void Deferred::drawSight(VkCommandBuffer commands, const Scene& scene, uint32_t pilot) {
  const Sight& sight = scene.sights[pilot];
  const Targets& targets = *targets_;
  Seat& seat = seats_.at(pilot);
  const std::span glows = firstOf(scene.glows, kMostGlows);
  const auto run = [&](const ComputePass& pass, const ViewConstants& view) {
    pass.record(commands, {view.rect.width, view.rect.height}, view, glows);
  };
  ViewConstants view(scene, pilot, targets);
  view.glow_count = countOf(glows);
  view.jitter = jitter();
  MyrGBuffer gbuffer{.struct_size = sizeof gbuffer,
                     .albedo = targets.albedo.view,
                     .normal = targets.normal.view,
                     .material = targets.material.view,
                     .emissive = targets.emissive.view,
                     .ids = targets.ids.view};

  // The reflection, which only the lake shows.
  if (scene.outdoors) {
    const engine::Camera mirror = mirrorCamera(sight.camera);
    MyrCamera camera = seeing(mirror, kMirroredLayers, kMirrorError);
    std::copy_n(glm::value_ptr(view.jitter), 2, camera.jitter);
    drawView(commands, {.view = seat.mirror, .camera = &camera, .gbuffer = &gbuffer}, targets.depth, view.mirror_rect);
    ViewConstants mirrored = view;
    mirrored.lookThrough(mirror, view.mirror_rect);
    run(light_, mirrored);
  }

  // What is opaque.
  MyrCamera camera = seeing(sight.camera, sight.layers, kSurfaceError);
  std::copy_n(glm::value_ptr(view.jitter), 2, camera.jitter);
  MyrPlane ceiling{};
  cutAtCeiling(sight, camera, ceiling);
  gbuffer.motion = targets.motion.view;
  drawView(commands, {.view = seat.surfaces, .camera = &camera, .gbuffer = &gbuffer}, targets.depth, sight.rect);
  run(light_, view);

  // What is not.
  if (scene.outdoors) run(water_, view);
  if (sight.glass_layers != 0) {
    camera.layers = sight.glass_layers;
    drawView(commands,
             {.view = seat.glass, .camera = &camera, .color_attachment = targets.lit.view, .lighting = &scene.lighting},
             targets.depth, sight.rect);
  }

  // The last picture is of no use in another rectangle, or after a cut.
  const bool stayed = std::memcmp(&seat.last_rect, &sight.rect, sizeof sight.rect) == 0 &&
                      glm::distance(seat.last_eye, view.eye) < 8.0F;
  view.history_weight = anti_aliased_ && stayed ? 0.86F : 0.0F;
  seat.last_rect = sight.rect;
  seat.last_eye = view.eye;
  run(resolve_, view);
}

void Deferred::drawView(VkCommandBuffer commands, MyrDrawDesc draw, const engine::Image& depth,
                        const MyrRect& rect) const {
  draw.struct_size = sizeof draw;
  (depth.format == engine::kDepthFormat ? draw.depth_attachment : draw.depth) = depth.view;
  draw.rect = rect;
  // The sun sees little that is hidden, and glass is too few clusters to be worth a second phase.
  draw.no_occlusion = draw.gbuffer == nullptr;
  draw.target_size[0] = depth.size.width;
  draw.target_size[1] = depth.size.height;
  call(myrDrawView, renderer_, commands, &draw);
  engine::barrier(commands);
}

/// Steps by the plastic number's powers, which cover a pixel evenly.
glm::vec2 Deferred::jitter() const {
  if (!anti_aliased_) return {};
  return glm::fract(static_cast<float>(frame_ % 16) * glm::vec2(0.754878F, 0.56984F)) - 0.5F;
}

}  // namespace game
