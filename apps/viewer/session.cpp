#include "viewer/session.h"

#include <glm/gtc/type_ptr.hpp>

#include <filesystem>
#include <utility>

#include "common/cameras.h"
#include "common/output_files.h"
#include "demos/demos.h"

namespace app::viewer {
namespace {

/// Past these, a frame of ordinary meshes takes so long that the window would seem dead.
constexpr std::uint64_t kMostOrdinaryTriangles = 2'000'000'000;
constexpr std::uint64_t kMostOrdinaryTrianglesOnCpu = 50'000'000;

std::uint64_t countTriangles(const Model& model) {
  std::vector<std::uint64_t> of_mesh(model.contents.mesh_count);
  for (std::uint32_t i = 0; i < of_mesh.size(); ++i) {
    of_mesh[i] = get<MyrMeshInfo>(myrGetMeshInfo, model.asset.get(), i).source_triangles;
  }
  std::uint64_t count = 0;
  for (const MyrNode& node : model.contents.instances) count += of_mesh[node.mesh];
  if (!model.cast) return count;
  for (const Actor& actor : model.cast->actors) {
    for (std::size_t slot = 0; slot < actor.parts.size(); ++slot) {
      for (const MyrAttachment& attachment : model.cast->partOf(actor, slot).attachments)
        count += of_mesh[attachment.mesh];
    }
  }
  return count;
}

}  // namespace

Session::Session(const Device& device, ViewOptions options, std::function<void()> wake)
    : stand_in_(device, {1, 1}), options_(std::move(options)), jobs_(std::move(wake)) {
  options_.building.warnings = notices_.warnings();
  // A CPU gets the look of a timed frame, which is several times quicker.
  look_ = lookOf(options_, onCpu());
  if (!options_.input.empty()) open(options_.input);
}

void Session::update() {
  notices_.attempt([&] { jobs_.update(); });
}

void Session::setPictureSize(glm::uvec2 size) {
  const bool steady = std::exchange(options_.size, size) == size;
  if (!scene_) return;
  if (steady) {
    scene_->resize(size);
  } else {
    scene_->invalidate();
  }
}

void Session::open(const std::string& input) {
  ViewOptions options = options_;
  options.input = input;
  open(options);
}

void Session::animate() {
  ViewOptions options = options_;
  options.animation.clip = "0";
  open(options);
}

void Session::open(const ViewOptions& options) {
  notices_.dismissErrors();
  const auto work = [this, options = ViewOptions(options),
                     look = look_](const Jobs::Report& report) mutable -> Jobs::Finish {
    options.building.progress = report;
    std::vector<Livery> liveries = readLiveries(options);
    const auto model = std::make_shared<const Model>(options);
    const auto scene = std::make_shared<Scene>(model, stand_in_, options, options.building.warnings);
    scene->changeOutfit().wear(fitLiveries(std::move(liveries), options, model->contents, model->wearers));
    scene->setLook(look, options);  // so that its shaders are compiled here
    return [this, scene] { show(scene); };
  };
  jobs_.start("Opening " + std::filesystem::path(options.input).filename().string(), work);
}

void Session::adopt(const std::shared_ptr<Scene>& scene) {
  scene->resize(options_.size);
  scene->setLook(look_, options_);
  scene_ = scene;
}

void Session::show(const std::shared_ptr<Scene>& scene) {
  adopt(scene);
  const Model& model = *scene->model();
  ++model_number_;
  source_.reset();
  selection.reset();
  if (!showsAnyMesh(model.contents, model.cast)) {
    notices_.add(Notices::Kind::kWarning, formatted("{}: its scene shows no mesh", model.input));
  }

  options_.input = model.input;
  frameScene();
  notices_.attempt([&] { navigator_.jumpTo(chooseCamera(options_, model.contents), model.contents); });
  pivot_is_a_guess_ = !options_.target && (options_.camera || demos::isDemo(model.input));
  if (options_.target) navigator_.focusAt(*options_.target);
  if (std::exchange(options_.reference, false)) toggleComparison();
  notices_.attempt([&] { scene->replayWorld(options_.animation.time); });
  playing = model.cast && model.cast->isAnimated() && options_.animation.time == 0.0;
  options_.animation = {.demo_count = options_.animation.demo_count};
  options_.camera.reset();
  options_.eye.reset();
  options_.target.reset();
  options_.liveries.clear();
  options_.random_liveries = 0;
}

void Session::setBudget(double ViewOptions::* budget, double mebibytes) {
  ViewOptions options = options_;
  options.*budget = mebibytes;
  const auto model = scene_->model();
  jobs_.start("Changing the budget", [=, this, look = look_](const Jobs::Report&) -> Jobs::Finish {
    const auto scene = std::make_shared<Scene>(model, stand_in_, options, options.building.warnings);
    scene->setLook(look, options);
    return [this, scene, budget, mebibytes] {
      const bool comparing = scene_->ordinaryCanvas() != nullptr;
      scene->changeOutfit().wear(scene_->outfit().liveries());
      if (const std::optional<Cast>& cast = scene_->cast()) scene->setCast(*cast);
      if (const World* world = scene_->world()) {
        scene->changeWorld().setWind(world->wind());
        scene->changeWorld().restore(world->damage());
      }
      scene->freezeCut(scene_->frozenCamera());
      adopt(scene);
      options_.*budget = mebibytes;
      const char* name = budget == &ViewOptions::texture_budget_mib ? "budget for textures" : "budget";
      notices_.add(Notices::Kind::kNews, formatted("the {} is now {:.0f} MiB", name, mebibytes));
      if (comparing) scene->compareWith(source_);
    };
  });
}

void Session::setLook(const Look& look) {
  notices_.attempt([&] {
    if (scene_) scene_->setLook(look, options_);
    look_ = look;
  });
}

void Session::setDrawing(MyrRaster raster, bool occlusion) {
  options_.raster = raster;
  options_.no_occlusion = !occlusion;
  setLook(look_);
}

void Session::toggleFrozenCut() {
  scene_->freezeCut(scene_->frozenCamera() ? std::nullopt : std::optional(navigator_.camera()));
}

std::string Session::whyNoComparison() const {
  const Model& model = *scene_->model();
  if (!model.asset) return "this scene has no end, so it cannot be drawn as ordinary meshes";
  if (extensionOf(model.input) == ".myr") return "a .myr does not hold its source; open the model to compare with it";
  const std::uint64_t triangles = countTriangles(model);
  if (triangles <= (onCpu() ? kMostOrdinaryTrianglesOnCpu : kMostOrdinaryTriangles)) return "";
  return formatted("{} triangles are too many for this device to draw as ordinary meshes", withCommas(triangles));
}

void Session::toggleComparison() {
  if (scene_->ordinaryCanvas() != nullptr) {
    scene_->compareWith(nullptr);
  } else if (const std::string reason = whyNoComparison(); !reason.empty()) {
    notices_.add(Notices::Kind::kWarning, reason);
  } else if (source_) {
    notices_.attempt([&] { scene_->compareWith(source_); });
  } else if (!jobs_.status()) {
    jobs_.start("Reading the source", [this, options = options_](const Jobs::Report&) -> Jobs::Finish {
      const std::shared_ptr<const MyrSource> source = openSource(options.input, options.building);
      return [this, source] {
        scene_->compareWith(source);
        source_ = source;
      };
    });
  }
}

void Session::saveScreenshot() {
  notices_.attempt([&] {
    Picture picture = scene_->canvas()->target().read();
    if (const Canvas* ordinary = scene_->ordinaryCanvas()) {
      const Picture right = ordinary->target().read();
      const auto first = static_cast<std::size_t>(preferences.divider * static_cast<float>(picture.size.x));
      for (std::size_t i = 0; i < picture.color.size(); ++i) {
        if (i % picture.size.x >= first) picture.color[i] = right.color[i];
      }
    }
    OutputFile file{.bytes = encodePng(picture)};
    for (int number = 1; file.path.empty() || std::filesystem::exists(file.path); ++number) {
      file.path = formatted("myriad-{:03}.png", number);
    }
    writeFiles({&file, 1});
    notices_.add(Notices::Kind::kNews, "saved " + std::filesystem::absolute(file.path).string());
  });
}

void Session::frameScene() {
  const Contents& contents = scene_->model()->contents;
  navigator_.jumpTo(app::frameScene(contents, glm::radians(options_.fov_degrees.value_or(60.0)), options_.size),
                    contents);
  pivot_is_a_guess_ = false;
  scene_->invalidate();
}

void Session::jumpTo(const MyrNode& camera) {
  const Contents& contents = scene_->model()->contents;
  navigator_.jumpTo(cameraOf(contents, camera), contents);
  pivot_is_a_guess_ = true;
  scene_->invalidate();
}

Navigator& Session::steer() {
  // A scene's camera does not say what it looks at. By the time that it is moved, that has been drawn.
  if (std::exchange(pivot_is_a_guess_, false)) {
    if (const auto hit = pick({0.5F, 0.5F})) navigator_.focusAt(glm::make_vec3(hit->pick.position));
  }
  scene_->invalidate();
  return navigator_;
}

std::optional<Hit> Session::pick(glm::vec2 place) { return scene_->pick(navigator_.camera(), place); }

}  // namespace app::viewer
