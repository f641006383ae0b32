#include "cli/stage.h"

#include <glm/gtc/type_ptr.hpp>

#include <thread>

#include "common/cameras.h"
#include "common/formatted.h"
#include "common/terminal.h"
#include "demos/box.h"
#include "demos/demos.h"
#include "host/virtual_painter.h"
#include "reference/reference_painter.h"

namespace app::cli {
namespace {

const ViewOptions* checked(const ViewOptions* options) {
  if (options->reference && !ReferencePainter::canDraw(options->mode)) {
    throw UsageError("--reference has no clusters or levels: its modes are shaded, material and distance");
  }
  return options;
}

MyrCamera placeCamera(const ViewOptions& options, const Contents& contents) {
  if (options.camera) {
    try {
      return findCamera(contents, *options.camera);
    } catch (const Failure& failure) {
      throw Failure("{}: {}", options.input, failure.what());
    }
  }
  const double fov = glm::radians(options.fov_degrees.value_or(60.0));
  const MyrCamera framed = frameScene(contents, fov, options.size);
  if (!options.eye && !options.target) {
    return demos::isDemo(options.input) ? cameraOf(contents, contents.cameras.front()) : framed;
  }

  const glm::dvec3 eye = options.eye.value_or(glm::make_vec3(framed.position));
  const glm::dvec3 target = options.target.value_or((contents.bounds_min + contents.bounds_max) / 2.0);
  if (eye == target) throw UsageError("--eye and --target are the same point");
  return lookAtScene(contents, eye, target, fov);
}

MyrCamera chooseCamera(const ViewOptions& options, const Contents& contents) {
  MyrCamera camera = placeCamera(options, contents);
  if (options.fov_degrees) camera.vertical_fov = glm::radians(*options.fov_degrees);
  return camera;
}

}  // namespace

Stage::Stage(const ViewOptions& options, bool timed)
    : options_(checked(&options)),
      instance_(validationReport()),
      physical_(&instance_.choose(options.device)),
      source_(options.reference ? openSource(options.input, options.building) : nullptr),
      asset_(options.reference || options.input == demos::kBoxName ? nullptr
                                                                   : openAsset(options.input, options.building)),
      contents_(readContents()),
      camera_(chooseCamera(options, contents_)),
      device_(instance_, *physical_),
      target_(device_, options.size),
      painter_(makePainter(timed)) {
  painter_->setLook(lookOf(options, timed));
  if (options.device.empty() && onCpu()) {
    const bool lavapipe = physical_->name.starts_with("llvmpipe");
    say(formatted("found no GPU, so drawing on the CPU with {}{}", lavapipe ? "lavapipe: " : "", physical_->name));
  }
  if (contents_.instances.empty()) say(formatted("warning: {}: its scene shows no mesh", options.input));
}

Instance::Report Stage::validationReport() {
  if (!options_->validate) return {};
  return [this](const char* message) {
    ++validation_messages_;
    say(message);
  };
}

Contents Stage::readContents() const {
  if (source_) return Contents(myrSourceContents(source_.get()));
  return asset_ ? Contents(myrAssetContents(asset_.get())) : demos::boxContents();
}

std::unique_ptr<Painter> Stage::makePainter(bool timed) const {
  if (options_->reference) return std::make_unique<ReferencePainter>(target_, source_.get(), options_->mode);

  const MyrRendererDesc desc{.time_passes = timed,
                             .budget_bytes = static_cast<std::uint64_t>(options_->budget_mib * (1U << 20U)),
                             .max_meshes = contents_.mesh_count,
                             .max_instances = std::max(static_cast<std::uint32_t>(contents_.instances.size()), 1U),
                             .read_threads = std::clamp(std::thread::hardware_concurrency() / 2, 2U, 4U),
                             .read_timeout_ms = 30'000,
                             .errors = {.write = [](void*, const char* message) { say(message); }}};
  auto painter = std::make_unique<VirtualPainter>(target_, desc);
  const MyrPageSource box = demos::boxSource();
  painter->addScene(asset_ ? get<MyrAssetId>(myrLoadAsset, painter->renderer(), asset_.get())
                           : get<MyrAssetId>(myrLoadPageSource, painter->renderer(), &box),
                    contents_);
  MyrDrawDesc& settings = painter->settings();
  settings.raster = options_->raster;
  settings.hardware_pixels = options_->hardware_pixels;
  settings.no_occlusion = options_->no_occlusion;
  return painter;
}

Json Stage::describe(const FrameStats& stats) const {
  return Json::object()
      .set("device", deviceName())
      .set("width", target_.size().x)
      .set("height", target_.size().y)
      .set("instances", stats.scene.instances)
      .set("scene_triangles", stats.scene.scene_triangles)
      .set("drawn_clusters", stats.view.drawn_clusters)
      .set("drawn_triangles", stats.view.drawn_triangles)
      .set("draw_calls", stats.view.draw_calls)
      .set("geometry_gpu_bytes", stats.scene.geometry_bytes)
      .set("resident_bytes", stats.scene.resident_bytes)
      .set("image_gpu_bytes", stats.view.image_bytes)
      .set("pages_loaded", stats.scene.pages_loaded)
      .set("pages_evicted", stats.scene.pages_evicted)
      .set("achieved_pixel_error", stats.view.achieved_pixel_error)
      .set("settled", stats.scene.settled);
}

void Stage::checkHealth(const FrameStats& stats) const {
  if (stats.scene.load_failures > 0) {
    throw Failure("{}: {} of its pages could not be loaded", options_->input, stats.scene.load_failures);
  }
  if (validation_messages_ > 0) throw Failure("the validation layers had {} complaints", validation_messages_.load());
}

}  // namespace app::cli
