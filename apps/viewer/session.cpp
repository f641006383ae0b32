#include "viewer/session.h"

#include <glm/gtc/type_ptr.hpp>

#include <filesystem>
#include <thread>
#include <utility>

#include "commands/variants.h"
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

/// Takes what the next input wants otherwise than the last, as a demo indoors does. All else that was chosen stays.
void suitInput(Presentation& presentation, const Look& of_last, const Look& of_next) {
  Look& look = presentation.look;
  MyrLighting lighting = lightingIn(look);
  const MyrLighting next = lightingIn(of_next);
  if (!presentation.environment && !std::ranges::equal(lightingIn(of_last).sun_color, next.sun_color)) {
    std::ranges::copy(next.sun_color, lighting.sun_color);
  }
  lighting.occlusion_radius = next.occlusion_radius;
  look.lighting = lighting;
  if (of_last.shadows != of_next.shadows) look.shadows = of_next.shadows;
  look.lights.scale = of_next.lights.scale;
  presentation.section.reset();
}

/// For a job's thread. Returns false if it was cancelled.
bool waitForShaders(Scene& scene, const Jobs::Report& report) {
  for (scene.catchUp(); scene.isBehind(); scene.catchUp()) {
    if (!report(-1.0F)) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

/// Over the part of `picture` that is right of `divider`. It may have another size.
void layOver(Picture& picture, const Picture& right, float divider) {
  const auto first = static_cast<std::uint32_t>(divider * static_cast<float>(picture.size.x));
  for (std::uint32_t y = 0; y < picture.size.y; ++y) {
    for (std::uint32_t x = first; x < picture.size.x; ++x) {
      const glm::uvec2 from = glm::uvec2(x, y) * right.size / picture.size;
      picture.color[(std::size_t{y} * picture.size.x) + x] = right.color[(std::size_t{from.y} * right.size.x) + from.x];
    }
  }
}

}  // namespace

Session::Session(const Device& device, ViewOptions options, std::shared_ptr<const Environment> environment,
                 const std::function<void()>& wake)
    : stand_in_(device, {1, 1}), options_(std::move(options)), environment_jobs_(wake), jobs_(wake) {
  options_.building.warnings = notices_.warnings();
  // A CPU gets the look of a timed frame, which is several times quicker.
  presentation_ = {.look = lookOf(options_, onCpu()), .environment = std::move(environment)};
  options_.environment.clear();
  if (!options_.input.empty()) open(options_.input);
}

void Session::update() {
  notices_.attempt([&] { jobs_.update(); });
  notices_.attempt([&] { environment_jobs_.update(); });
  std::erase_if(retired_, [](const std::shared_ptr<Scene>& scene) { return scene->canEndAtOnce(); });
  if (!scene_) return;

  if (!notices_.attempt([&] { scene_->catchUp(); })) presentation_ = scene_->wanted();
  notices_.attempt([&] { scene_->show(visibility); });
  if (scene_->ordinary() && compared_size_ != scene_->canvas()->target().size() && !jobs_.status()) compare();
  if (options_.validate && std::exchange(reported_stalls_, scene_->stalls()) < scene_->stalls()) {
    notices_.add(Notices::Kind::kWarning, formatted("the window has waited for {} shaders", reported_stalls_));
  }
}

bool Session::isWaiting() const {
  return jobs_.status() || environment_jobs_.status() || !retired_.empty() || (scene_ && scene_->isBehind());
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
  Presentation presentation = presentation_;
  suitInput(presentation, lookOf(options_, onCpu()), lookOf(options, onCpu()));
  const auto work = [this, options = ViewOptions(options),
                     presentation](const Jobs::Report& report) mutable -> Jobs::Finish {
    options.building.progress = report;
    std::vector<Livery> liveries = readLiveries(options);
    const auto model = std::make_shared<const Model>(options);
    presentation.variant = needVariant(model->input, myrGetAssetContents(model->asset.get()), options.variant);
    const auto scene = std::make_shared<Scene>(model, stand_in_, options, presentation);
    scene->wear(fitLiveries(std::move(liveries), options, model->contents, model->wearers));
    if (!waitForShaders(*scene, report)) return {};
    notices_.attempt([&] { scene->replayWorld(options.animation.time); });
    return [this, scene] { show(scene); };
  };
  jobs_.start("Opening " + std::filesystem::path(options.input).filename().string(), work);
}

void Session::adopt(const std::shared_ptr<Scene>& scene) {
  scene->resize(options_.size);
  scene->setDrawing(options_);
  if (scene_) retired_.push_back(scene_);
  scene_ = scene;
}

void Session::show(const std::shared_ptr<Scene>& scene) {
  adopt(scene);
  const Model& model = *scene->model();
  ++model_number_;
  source_.reset();
  picked.reset();
  selection = Selection(model.outline);
  visibility = Visibility(model.outline);
  const Look of_last = lookOf(options_, onCpu());
  options_.input = model.input;
  suitInput(presentation_, of_last, lookOf(options_, onCpu()));
  presentation_.variant = scene->wanted().variant;
  present();
  if (!showsAnyMesh(model.contents, model.cast)) {
    notices_.add(Notices::Kind::kWarning, formatted("{}: its scene shows no mesh", model.input));
  }

  frameScene();
  notices_.attempt([&] { navigator_.jumpTo(chooseCamera(options_, model.contents), model.contents); });
  pivot_is_a_guess_ = !options_.target && (options_.camera || demos::isDemo(model.input));
  if (options_.target) navigator_.focusAt(*options_.target);
  if (std::exchange(options_.reference, false)) toggleComparison();
  playing = model.cast && model.cast->isAnimated() && options_.animation.time == 0.0;
  options_.animation = {.demo_count = options_.animation.demo_count};
  options_.camera.reset();
  options_.eye.reset();
  options_.target.reset();
  options_.liveries.clear();
  options_.random_liveries = 0;
  options_.variant.reset();
}

void Session::setBudget(double ViewOptions::* budget, double mebibytes) {
  ViewOptions options = options_;
  options.*budget = mebibytes;
  const auto model = scene_->model();
  const auto work = [=, this, presentation = presentation_,
                     liveries = scene_->liveries()](const Jobs::Report& report) -> Jobs::Finish {
    const auto scene = std::make_shared<Scene>(model, stand_in_, options, presentation);
    scene->wear(liveries);
    if (!waitForShaders(*scene, report)) return {};
    return [this, scene, budget, mebibytes] {
      scene->wear(scene_->liveries());
      if (const std::optional<Cast>& cast = scene_->cast()) scene->setCast(*cast);
      if (const World* world = scene_->world()) {
        scene->changeWorld().setWind(world->wind());
        scene->changeWorld().restore(world->damage());
      }
      scene->freezeCut(scene_->frozenCamera());
      scene->compareWith(scene_->ordinary());
      adopt(scene);
      present();
      options_.*budget = mebibytes;
      const char* name = budget == &ViewOptions::texture_budget_mib ? "budget for textures" : "budget";
      notices_.add(Notices::Kind::kNews, formatted("the {} is now {:.0f} MiB", name, mebibytes));
    };
  };
  jobs_.start("Changing the budget", work);
}

void Session::present() {
  if (scene_) scene_->present(presentation_);
}

void Session::setLook(const Look& look) {
  presentation_.look = look;
  present();
}

void Session::setMode(MyrMode mode) {
  presentation_.look.mode = mode;
  present();
}

void Session::openEnvironment(const std::string& path) {
  notices_.dismissErrors();
  const std::string name = std::filesystem::path(path).filename().string();
  environment_jobs_.start("Reading " + name, [=, this](const Jobs::Report&) -> Jobs::Finish {
    const auto environment = std::make_shared<const Environment>(Environment{path, readEnvironment(path)});
    return [=, this] {
      setEnvironment(environment);
      notices_.add(Notices::Kind::kNews, "the environment is now " + name);
    };
  });
}

void Session::setEnvironment(std::shared_ptr<const Environment> environment) {
  if ((environment != nullptr) != (presentation_.environment != nullptr)) {
    // An environment has a sun of its own, if it wants one.
    const MyrLighting with_sun = environment ? MyrLighting{} : lightingIn(lookOf(options_, onCpu()));
    MyrLighting lighting = lightingIn(look());
    std::ranges::copy(with_sun.sun_color, lighting.sun_color);
    presentation_.look.lighting = lighting;
  }
  presentation_.environment = std::move(environment);
  present();
}

void Session::setSection(const std::optional<MyrPlane>& section) {
  presentation_.section = section;
  present();
}

void Session::setVariant(std::uint32_t variant) {
  presentation_.variant = variant;
  present();
}

void Session::setDrawing(MyrRaster raster, bool occlusion) {
  options_.raster = raster;
  options_.no_occlusion = !occlusion;
  scene_->setDrawing(options_);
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
  if (scene_->ordinary()) {
    scene_->compareWith(nullptr);
  } else if (const std::string reason = whyNoComparison(); !reason.empty()) {
    notices_.add(Notices::Kind::kWarning, reason);
  } else if (!jobs_.status()) {
    compare();
  }
}

void Session::compare() {
  compared_size_ = scene_->canvas()->target().size();
  const bool only_resizes = scene_->ordinary() != nullptr;
  const auto work = [=, this, building = options_.building, model = scene_->model(), size = compared_size_,
                     source = source_](const Jobs::Report&) mutable -> Jobs::Finish {
    if (!source) source = openSource(model->input, building);
    const auto ordinary = std::make_shared<Ordinary>(device(), size, source, *model);
    return [this, ordinary, only_resizes] {
      source_ = ordinary->source;
      if (!only_resizes || scene_->ordinary()) scene_->compareWith(ordinary);
    };
  };
  jobs_.start(source_ ? "Making ordinary meshes" : "Reading the source", work);
}

void Session::saveScreenshot() {
  notices_.attempt([&] {
    Picture picture = scene_->canvas()->target().read();
    if (scene_->ordinary()) layOver(picture, scene_->ordinary()->canvas.target().read(), preferences.divider);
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

void Session::frameSelection() {
  const Bounds bounds = selectionBounds();
  if (isEmpty(bounds)) {
    frameScene();
    return;
  }
  navigator_.frame(bounds, static_cast<double>(options_.size.x) / options_.size.y);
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
    if (const auto hit = pick({0.5F, 0.5F}, AtGlass::kPasses)) navigator_.focusAt(glm::make_vec3(hit->pick.position));
  }
  scene_->invalidate();
  return navigator_;
}

std::optional<Hit> Session::pick(glm::vec2 place, AtGlass at_glass) {
  return scene_->pick(navigator_.camera(), place, at_glass);
}

void Session::select(std::vector<std::uint32_t> entries) {
  selection.set(std::move(entries));
  picked.reset();
}

Bounds Session::selectionBounds() const { return selection.bounds(scene_->model()->asset.get(), scene_->cast()); }

}  // namespace app::viewer
