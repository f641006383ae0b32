#include "cli/stage.h"

#include "common/formatted.h"
#include "common/terminal.h"
#include "paint/outfit.h"
#include "reference/reference_renderer.h"

namespace app::cli {
namespace {

const ViewOptions* checked(const ViewOptions* options) {
  if (options->reference && !ReferenceRenderer::canDraw(options->mode)) {
    throw UsageError("--reference has no clusters or levels: its modes are shaded, material and distance");
  }
  if (options->reference && (!options->liveries.empty() || options->random_liveries > 0)) {
    say("warning: --reference ignores paint");
  }
  return options;
}

}  // namespace

Stage::Stage(const ViewOptions& options, bool timed)
    : options_(checked(&options)),
      liveries_(options.reference ? std::vector<Livery>() : readLiveries(options)),
      device_(deviceOf(options, validation_)),
      source_(options.reference ? openSource(options.input, options.building) : nullptr),
      asset_(options.reference && !options.reference_lods ? nullptr : openDrawable(options)),
      contents_(source_ ? Contents(myrGetSourceContents(source_.get())) : contentsOfDrawable(asset_.get())),
      cast_(castFrom(options.input, model(), options.animation, contents_)),
      camera_(chooseCamera(options, contents_)),
      target_(device_, options.size) {
  if (options.reference) {
    renderer_ = std::make_unique<ReferenceRenderer>(target_, source_.get(), contents_, cast_, asset_.get());
  } else {
    setUpVirtualGeometry(timed);
  }
  if (options.device.empty() && onCpu()) {
    const bool lavapipe = deviceName().starts_with("llvmpipe");
    say(formatted("found no GPU, so drawing on the CPU with {}{}", lavapipe ? "lavapipe: " : "", deviceName()));
  }
  if (!showsAnyMesh(contents_, cast_)) say(formatted("warning: {}: its scene shows no mesh", options.input));
  if (options.wind.value_or(glm::vec2(0.0F)) != glm::vec2(0.0F) && !(world_ && world_->hasPlants())) {
    say(options.reference
            ? "warning: --reference ignores the wind"
            : formatted("warning: {}: it has no plants for the wind to move; see --foliage", options.input));
  }
  if (world_) world_->replay(options.animation.time, cast_);
  renderer_->setLook(lookOf(options, timed));
}

const MyrContents* Stage::model() const {
  if (source_) return myrGetSourceContents(source_.get());
  return asset_ ? myrGetAssetContents(asset_.get()) : nullptr;
}

FrameStats Stage::drawNext(const MyrCamera& camera) {
  double animation_ms = 0.0;
  if (cast_ && cast_->isAnimated()) {
    Playback playback = cast_->playback();
    playback.time += kStepSeconds;
    animation_ms = timeMs([&, &cast = *cast_] {
      cast.play(playback);
      renderer_->follow(cast);
    });
  }
  if (world_) animation_ms += timeMs([&] { world_->advance(kStepSeconds, cast_); });
  FrameStats stats = renderer_->draw(camera, Outputs::kColor);
  stats.cpu_ms += animation_ms;
  return stats;
}

void Stage::setUpVirtualGeometry(bool timed) {
  const MyrLog errors{.write = [](void*, const char* message) { say(message); }};
  auto renderer = makeVirtualRenderer(target_, *options_, asset_.get(), contents_, cast_, timed, errors);
  if (isPainted(*options_)) {
    const Wearers wearers(asset_.get(), contents_, cast_);
    Outfit(renderer->handle(), renderer->instances(), wearers, &renderer->characters())
        .wear(fitLiveries(liveries_, *options_, contents_, wearers));
  }
  world_ = makeWorld(*renderer, *options_, asset_.get(), contents_, cast_);
  renderer_ = std::move(renderer);
}

Json Stage::describe(const FrameStats& stats) const {
  return {{"device", deviceName()},
          {"tier", stats.scene.tier == MYR_TIER_MOBILE ? "mobile" : "desktop"},
          {"width", target_.size().x},
          {"height", target_.size().y},
          {"instances", stats.scene.instances},
          {"scene_triangles", stats.scene.scene_triangles},
          {"drawn_clusters", stats.view.drawn_clusters},
          {"drawn_triangles", stats.view.drawn_triangles},
          {"spilled_triangles", stats.view.spilled_triangles},
          {"drawn_impostors", stats.view.drawn_impostors},
          {"shadow_triangles", stats.view.shadow_triangles},
          {"draw_calls", stats.view.draw_calls},
          {"geometry_gpu_bytes", stats.scene.geometry_bytes},
          {"resident_gpu_bytes", stats.scene.resident_bytes},
          {"view_gpu_bytes", stats.view.view_bytes},
          {"texture_gpu_bytes", stats.scene.texture_bytes},
          {"resident_texture_gpu_bytes", stats.scene.resident_texture_bytes},
          {"pose_gpu_bytes", stats.scene.pose_bytes},
          {"state_gpu_bytes", stats.scene.state_bytes},
          {"broken_plants", world_ ? world_->countBrokenPlants() : 0},
          {"lost_pieces", world_ ? world_->countLostPieces() : 0},
          {"pages_loaded", stats.scene.pages_loaded},
          {"pages_evicted", stats.scene.pages_evicted},
          {"tiles_loaded", stats.scene.tiles_loaded},
          {"tiles_evicted", stats.scene.tiles_evicted},
          {"texture_levels_short", stats.scene.texture_levels_short},
          {"achieved_pixel_error", stats.view.achieved_pixel_error},
          {"settled", stats.scene.settled}};
}

void Stage::checkHealth(const FrameStats& stats) const {
  if (stats.scene.load_failures > 0) {
    throw Failure("{}: {} of its pages and tiles could not be loaded", options_->input, stats.scene.load_failures);
  }
  validation_.check();
}

}  // namespace app::cli
