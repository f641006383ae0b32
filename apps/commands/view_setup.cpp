#include "commands/view_setup.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <thread>

#include "commands/variants.h"
#include "common/cameras.h"
#include "demos/box.h"
#include "demos/demos.h"
#include "demos/forest/forest.h"
#include "demos/hangar/hangar.h"
#include "demos/mechs/liveries.h"
#include "demos/setting.h"
#include "paint/livery_file.h"
#include "paint/random_liveries.h"

namespace app {
namespace {

MyrCamera placeCamera(const ViewOptions& options, const Contents& contents) {
  if (options.camera) {
    try {
      return findCamera(contents, *options.camera);
    } catch (const Failure& failure) {
      throw Failure("{}: {}", options.input, failure.what());
    }
  }
  const double fov = glm::radians(options.fov_degrees.value_or(60.0));
  const MyrCamera framed = frameScene(contents, fov, options.size, options.frames_all_round);
  if (!options.eye && !options.target) {
    return demos::isDemo(options.input) ? cameraOf(contents, contents.cameras.front()) : framed;
  }

  const glm::dvec3 eye = options.eye.value_or(glm::make_vec3(framed.position));
  const glm::dvec3 target = options.target.value_or((contents.bounds_min + contents.bounds_max) / 2.0);
  if (eye == target) throw UsageError("--eye and --target are the same point");
  return lookAtScene(contents, eye, target, fov);
}

MyrLighting lightingFrom(const ViewOptions& options, bool has_sun) {
  auto lighting = get<MyrLighting>(myrGetDefaultLighting);
  lighting.exposure = options.exposure;
  lighting.environment_rotation = glm::radians(options.environment_degrees);
  if (!has_sun) std::ranges::fill(lighting.sun_color, 0.0F);
  if (options.sun_degrees) lighting.sun_radius = glm::radians(*options.sun_degrees);
  if (const demos::Setting* setting = demos::settingOf(options.input))
    lighting.occlusion_radius = setting->occlusion_radius;
  lighting.background = options.background;
  std::copy_n(glm::value_ptr(options.background_color), 3, lighting.background_color);
  if (options.sun == glm::dvec3(0.0)) throw UsageError("--sun: a direction cannot be 0,0,0");
  for (int i = 0; options.sun && i < 3; ++i) {
    lighting.sun_direction[i] = static_cast<float>(glm::normalize(*options.sun)[i]);
  }
  return lighting;
}

}  // namespace

MyrDeviceDesc deviceOf(const ViewOptions& options, ValidationLog& validation) {
  return {.tier = options.tier,
          .mesh_shaders = options.mesh_shaders,
          .choice = options.device.c_str(),
          .validation = options.validate ? validation.log() : MyrLog{}};
}

std::optional<float> lightScaleOf(const std::string& input, std::optional<float> asked) {
  return demos::isDemo(input) ? asked.value_or(1.0F) : asked;
}

Look lookOf(const ViewOptions& options, bool timed) {
  const bool indoors = demos::settingOf(options.input) != nullptr && !options.reference;
  const bool rich = options.interactive || (indoors && options.mode == MYR_MODE_SHADED);
  const bool picture = (!timed || indoors) && options.mode == MYR_MODE_SHADED;
  const bool has_sun = (options.environment.empty() && !indoors) || options.sun || options.sun_strength;
  const bool transparent = options.background == MYR_BACKGROUND_TRANSPARENT;
  const bool temporal = options.temporal_antialiasing.value_or(rich && !transparent);
  if (temporal && transparent) {
    throw UsageError(
        "--taa cannot draw a transparent background, since its history keeps no alpha; without it, edges get four "
        "samples");
  }
  return {.mode = options.mode,
          .pipeline = options.pipeline,
          .samples = options.samples.value_or(picture && !temporal ? 4 : 1),
          .shadows = options.shadows.value_or(options.soft_shadows == true || (picture && (has_sun || options.lights))),
          .pixel_error = options.pixel_error,
          .lighting = lightingFrom(options, has_sun),
          .sun_strength = options.sun_strength.value_or(1.0F),
          .lights = {.on = options.lights,
                     .as_sun = !options.sun,
                     .scale = lightScaleOf(options.input, options.light_scale)},
          .temporal_antialiasing = temporal,
          .ambient_occlusion = options.ambient_occlusion.value_or(rich),
          .soft_shadows = options.soft_shadows.value_or(rich)};
}

MyrCamera chooseCamera(const ViewOptions& options, const Contents& contents) {
  MyrCamera camera = placeCamera(options, contents);
  if (options.fov_degrees) camera.vertical_fov = glm::radians(*options.fov_degrees);
  return camera;
}

myriad::Asset openDrawable(const std::string& input, const InputOptions& options) {
  return input == demos::kBoxName ? nullptr : openAsset(input, options);
}

Contents contentsOfDrawable(const MyrAsset* asset) {
  return asset != nullptr ? Contents(myrGetAssetContents(asset)) : demos::boxContents();
}

MyrAssetId loadDrawable(MyrRenderer* renderer, const MyrAsset* asset) {
  const MyrPageSource box = demos::boxSource();
  return asset != nullptr ? get<MyrAssetId>(myrLoadAsset, renderer, asset)
                          : get<MyrAssetId>(myrLoadPageSource, renderer, &box);
}

void Room::add(const Contents& contents, const std::optional<Cast>& cast) {
  std::size_t count = contents.instances.size();
  if (cast) {
    const auto sizeOf = [](const Part& part) { return part.attachments.size(); };
    for (const Slot& slot : cast->slots)
      count += (cast->actors.size() + 1) * sizeOf(*std::ranges::max_element(slot.parts, {}, sizeOf));
  }
  meshes += contents.mesh_count;
  instances += std::max(static_cast<std::uint32_t>(count), 1U);
}

std::unique_ptr<VirtualRenderer> makeVirtualRenderer(const Target& target, const ViewOptions& options,
                                                     const MyrAsset* asset, const Contents& contents,
                                                     const std::optional<Cast>& cast, bool timed, const MyrLog& errors,
                                                     Room more) {
  const MyrContents* model = myrGetAssetContents(asset);
  const std::uint32_t variant = needVariant(options.input, model, options.variant);
  const demos::Setting* setting = demos::settingOf(options.input);
  more.add(contents, cast);
  const MyrRendererDesc desc{
      .time_passes = timed,
      .budget_bytes = static_cast<std::uint64_t>(options.budget_mib * (1U << 20U)),
      .max_meshes = more.meshes,
      .max_instances = more.instances + (World::appliesTo(asset) ? World::kSpareInstances : 0),
      .read_threads = std::clamp(std::thread::hardware_concurrency() / 2, 2U, 8U),
      .errors = errors,
      .texture_budget_bytes = static_cast<std::uint64_t>(options.texture_budget_mib * (1U << 20U)),
      .light_shadow_budget_bytes = setting != nullptr ? setting->light_shadow_budget_bytes : 0};
  auto renderer = std::make_unique<VirtualRenderer>(target, desc);
  const MyrAssetId id = loadDrawable(renderer->handle(), asset);
  renderer->addScene(id, contents);
  renderer->setLights(model, contents, lookOf(options, timed).lights);
  if (!options.environment.empty()) {
    options.building.on_file(options.environment);
    renderer->setEnvironment(readEnvironment(options.environment));
  } else if (setting != nullptr) {
    renderer->setEnvironment(setting->surroundings());
  }
  if (cast) renderer->setCast(id, *cast);
  if (variant != 0) renderer->setVariant(variant);
  setDrawing(*renderer, options);
  return renderer;
}

std::unique_ptr<World> makeWorld(VirtualRenderer& renderer, const ViewOptions& options, const MyrAsset* asset,
                                 const Contents& contents, const std::optional<Cast>& cast) {
  if (!World::appliesTo(asset)) return nullptr;
  Staging staging;
  if (cast && options.input == demos::kForestName) {
    staging = demos::forest::stage(static_cast<std::uint32_t>(cast->actors.size()));
  }
  if (options.wind) staging.wind = {glm::length(*options.wind), std::atan2(options.wind->y, options.wind->x)};
  if (options.gusts) staging.wind.gusts = *options.gusts;
  return std::make_unique<World>(renderer, contents, asset, std::move(staging));
}

void setDrawing(VirtualRenderer& renderer, const ViewOptions& options) {
  MyrDrawDesc& settings = renderer.settings();
  settings.raster = options.raster;
  settings.hardware_pixels = options.hardware_pixels;
  settings.no_occlusion = options.no_occlusion;
  settings.max_triangles = options.max_triangles.value_or(0);
}

std::vector<Livery> readLiveries(const ViewOptions& options) {
  std::vector<Livery> liveries(options.liveries.size());
  std::ranges::transform(options.liveries, liveries.begin(), readLivery);
  for (const Livery& livery : liveries) {
    for (const std::string& image : livery.imageFiles()) options.building.on_file(image);
  }
  return liveries;
}

bool isPainted(const ViewOptions& options) {
  return !options.liveries.empty() || options.random_liveries > 0 ||
         (demos::hasMechs(options.input) && !options.no_liveries);
}

std::vector<Livery> fitLiveries(std::vector<Livery> read, const ViewOptions& options, const Contents& contents,
                                const Wearers& wearers) {
  if (options.random_liveries > 0) return RandomLiveries(contents).make(options.random_liveries, wearers);
  if (read.empty() && isPainted(options)) {
    return options.input == demos::kHangarName ? demos::hangar::makeLiveries()
                                               : demos::mechs::makeLiveries(wearers.all.size());
  }
  for (const Livery& livery : read) warnOfMissingMaterials(livery, contents, options.building.warnings);
  return read;
}

}  // namespace app
