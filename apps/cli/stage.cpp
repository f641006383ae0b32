#include "cli/stage.h"

#include "commands/variants.h"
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
  if (options->reference && !options->environment.empty()) throw UsageError("--reference has only the sun and the sky");
  if (options->reference &&
      (options->temporal_antialiasing == true || options->ambient_occlusion == true || options->soft_shadows == true)) {
    throw UsageError("--reference has no --taa, --ambient-occlusion or --soft-shadows");
  }
  static_cast<void>(lookOf(*options, false));  // so that a mistake need not wait for a build
  return options;
}

/// Also widens the bounds of `first` to hold them.
std::vector<std::shared_ptr<const OpenInput>> openMore(const ViewOptions& options, Contents& first) {
  std::vector<std::shared_ptr<const OpenInput>> inputs;
  for (const std::string& name : options.more_inputs) {
    inputs.push_back(std::make_shared<OpenInput>(name, openDrawable(name, options.building), options.animation));
    first.bounds_min = glm::min(first.bounds_min, inputs.back()->contents.bounds_min);
    first.bounds_max = glm::max(first.bounds_max, inputs.back()->contents.bounds_max);
    if (!showsAnyMesh(inputs.back()->contents, inputs.back()->cast))
      say(formatted("warning: {}: its scene shows no mesh", name));
  }
  return inputs;
}

}  // namespace

Stage::Stage(const ViewOptions& options, bool timed, bool has_linear_color)
    : options_(checked(&options)),
      liveries_(options.reference ? std::vector<Livery>() : readLiveries(options)),
      device_(deviceOf(options, validation_)),
      source_(options.reference ? openSource(options.input, options.building) : nullptr),
      asset_(options.reference && !options.reference_lods ? nullptr : openDrawable(options.input, options.building)),
      contents_(source_ ? Contents(myrGetSourceContents(source_.get())) : contentsOfDrawable(asset_.get())),
      cast_(castFrom(options.input, model(), options.animation, contents_)),
      more_(openMore(options, contents_)),
      camera_(chooseCamera(options, contents_)),
      target_(device_, options.size, has_linear_color) {
  if (options.reference) {
    renderer_ = std::make_unique<ReferenceRenderer>(target_, source_.get(), contents_, cast_, asset_.get());
    renderer_->setVariant(needVariant(options.input, model(), options.variant));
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
  setUpLights(timed);
}

void Stage::setUpLights(bool timed) {
  const ModelLights own(nullptr, model(), contents_);
  std::vector<std::pair<std::string, const ModelLights*>> all{{input(), &own}};
  for (Placement& one : placements_) all.emplace_back(one.input().name, &one.lights());

  // Under an environment there may be nothing to cast a shadow.
  ViewOptions options = *options_;
  options.lights &= std::ranges::any_of(all, [](const auto& entry) { return !entry.second->all().empty(); });
  look_ = lookOf(options, timed);
  for (const auto& [name, lights] : all) {
    if (!look_.lights.on || look_.lights.scale || lights->fittedScale() == 1.0F) continue;
    say(formatted("{}: scaled its lights by {:.3g} to suit the sky; see --light-scale", name, lights->fittedScale()));
  }
  const bool has_only_sun = own.all().size() == 1 && own.hasDirectional() && look_.lights.as_sun;
  if (options.reference && options.lights && !has_only_sun)
    say("warning: --reference ignores lights other than the sun");

  // There is one sun, so it gives way to one input: the first with a directional light, or else the first of all.
  bool is_sun_free = look_.lights.as_sun && !own.hasDirectional();
  for (Placement& one : placements_) {
    const bool takes_sun = one.lights().hasDirectional() && std::exchange(is_sun_free, false);
    one.lights().use({.on = look_.lights.on, .as_sun = takes_sun, .scale = look_.lights.scale});
    if (takes_sun) look_.lights.as_sun = false;
  }
  renderer_->setLook(look());
}

Look Stage::look() const {
  Look look = look_;
  for (const Placement& one : placements_) {
    if (look.lighting) one.lights().setSunOf(*look.lighting);
  }
  return look;
}

const MyrContents* Stage::model() const {
  if (source_) return myrGetSourceContents(source_.get());
  return asset_ ? myrGetAssetContents(asset_.get()) : nullptr;
}

std::vector<const Cast*> Stage::casts() const {
  std::vector<const Cast*> all;
  if (cast_) all.push_back(&*cast_);
  for (const std::shared_ptr<const OpenInput>& input : more_) {
    if (input->cast) all.push_back(&input->rig());
  }
  return all;
}

std::optional<double> Stage::clipSeconds() const {
  std::optional<double> longest;
  for (const Cast* cast : casts()) {
    const std::uint32_t clip = cast->playback().clip;
    if (clip != MYR_NONE) longest = std::max<double>(longest.value_or(0.0), cast->clips()[clip].duration);
  }
  return longest;
}

bool Stage::isAnimated() const {
  return std::ranges::any_of(casts(), &Cast::isAnimated) ||
         (world_ && world_->hasPlants() && world_->wind().speed > 0.0F);
}

void Stage::advance(double seconds) {
  const auto later = [seconds](Playback playback) {
    playback.time += seconds;
    return playback;
  };
  if (cast_ && cast_->isAnimated()) {
    cast_->play(later(cast_->playback()));
    renderer_->follow(*cast_);
  }
  for (Placement& one : placements_) {
    const std::optional<Cast>& cast = one.input().cast;
    if (!cast || !cast->isAnimated()) continue;
    one.setPose(std::make_shared<Placement::Pose>(later(one.pose() ? one.pose()->playback : cast->playback())));
  }
  if (!placements_.empty()) renderer_->setLook(look());
  if (world_) world_->advance(seconds, cast_);
}

FrameStats Stage::drawNext(const MyrCamera& camera) {
  const double animation_ms = timeMs([&] { advance(kStepSeconds); });
  FrameStats stats = renderer_->draw(camera, Outputs::kColor);
  stats.cpu_ms += animation_ms;
  return stats;
}

void Stage::setUpVirtualGeometry(bool timed) {
  const MyrLog errors{.write = [](void*, const char* message) { say(message); }};
  Room room;
  for (const std::shared_ptr<const OpenInput>& input : more_) room.add(input->contents, input->cast);
  ViewOptions first = *options_;
  if (first.variant && !more_.empty() && findVariant(model(), *first.variant) == 0) {
    checkVariantAmongMore(*first.variant);
    first.variant.reset();
  }
  auto renderer = makeVirtualRenderer(target_, first, asset_.get(), contents_, cast_, timed, errors, room);
  virtual_ = renderer.get();
  renderer_ = std::move(renderer);
  if (isPainted(*options_)) {
    const Wearers wearers(asset_.get(), contents_, cast_);
    Outfit(virtual_->handle(), virtual_->instances(), wearers, &virtual_->characters())
        .wear(fitLiveries(liveries_, *options_, contents_, wearers));
  }
  world_ = makeWorld(*virtual_, *options_, asset_.get(), contents_, cast_);
  for (const std::shared_ptr<const OpenInput>& input : more_) placeMore(input);
}

void Stage::checkVariantAmongMore(const std::string& variant) const {
  std::vector<std::string> inputs{input()};
  std::vector<std::string> names = variantNames(model());
  for (const std::shared_ptr<const OpenInput>& more : more_) {
    if (findVariant(more->model(), variant) != 0) return;
    inputs.push_back(more->name);
    std::ranges::move(variantNames(more->model()), std::back_inserter(names));
  }
  throw Failure("{}: none has a variant \"{}\"; they have {}", listed(inputs), variant, listed(names));
}

void Stage::placeMore(const std::shared_ptr<const OpenInput>& input) {
  const MyrInstanceOptions options{.struct_size = sizeof options,
                                   .variant = options_->variant ? findVariant(input->model(), *options_->variant) : 0};
  Placement& placement =
      placements_.emplace_back(std::make_shared<LoadedInput>(virtual_->handle(), input), glm::dmat4(1.0), options);
  placement.lights().fitTo(contents_);
  ViewOptions own = *options_;
  own.input = input->name;
  if (isPainted(own)) {
    std::vector<SharedLivery> made;
    for (const Livery& livery :
         fitLiveries(liveries_, own, input->contents, {input->asset.get(), input->contents, input->cast}))
      made.push_back(createLivery(virtual_->handle(), livery));
    placement.paint(std::move(made));
  }
  if (!World::appliesTo(input->asset.get())) return;
  // The wind is the renderer's, so one world blows it for all.
  virtual_->waitUntilLoaded(placement.asset());
  if (!world_) world_ = makeWorld(*virtual_, *options_, input->asset.get(), no_instances_, {});
}

void Stage::resize(glm::uvec2 size) {
  if (size == target_.size()) return;
  target_ = Target(device_, size, target_.linearColor() != VK_NULL_HANDLE);
  virtual_->setTarget(target_);
}

Json Stage::numberInstances() {
  Json legend = Json::array();
  const auto next = [&](const std::string& input, const std::string& name) {
    legend.push_back({{"id", legend.size() + 1}, {"input", input}, {"name", name}});
    return legend.size();
  };
  // Characters come first, so that those of the first input keep the tags by which their shots know them.
  const auto number = [&](const std::string& input, Characters& characters, const Contents& contents,
                          const std::vector<MyrInstanceId>& instances) {
    for (std::size_t i = 0; i < characters.size(); ++i) {
      MyrInstanceOptions options = characters.options(i);
      options.user_data = next(input, formatted("character {}", i));
      characters.setOptions(i, options);
    }
    for (std::size_t i = 0; i < instances.size(); ++i) {
      auto options = get<MyrInstanceOptions>(myrGetInstanceOptions, virtual_->handle(), instances[i]);
      const char* name = contents.instances[i].name;
      options.user_data = next(input, name != nullptr ? name : "");
      call(myrSetInstanceOptions, virtual_->handle(), instances[i], &options);
    }
  };
  number(input(), virtual_->characters(), contents_, virtual_->instances());
  for (Placement& one : placements_) number(one.input().name, one.characters(), one.input().contents, one.instances());
  return legend;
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
