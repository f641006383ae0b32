#include "viewer/scene.h"

#include <algorithm>

#include "reference/reference_painter.h"

namespace app::viewer {
namespace {

/// After a change, the second frame is the first to cull against depth of its own.
constexpr int kFramesAfterChange = 2;

}  // namespace

Model::Model(const ViewOptions& options)
    : input(options.input),
      asset(openDrawable(options)),
      contents(contentsOfDrawable(asset.get())),
      wearers(asset.get(), contents) {}

glm::dmat4 Model::paintFromWorld(std::size_t instance) const {
  return toMatrix(wearers.parts[instance].paint_from_mesh) *
         glm::inverse(toMatrix(contents.instances[instance].world_from_node));
}

Scene::Ordinary::Ordinary(const Device& device, glm::uvec2 size, std::shared_ptr<const MyrSource> from)
    : source(std::move(from)),
      canvas(device, size),
      painter(std::make_unique<ReferencePainter>(canvas.target(), source.get(), MYR_MODE_SHADED)) {}

Scene::Scene(std::shared_ptr<const Model> model, const Target& stand_in, const ViewOptions& options,
             const MyrLog& errors)
    : device_(&stand_in.device()),
      model_(std::move(model)),
      painter_(makeVirtualPainter(stand_in, options, model_->asset.get(), model_->contents, true, errors)),
      outfit_(painter_->renderer(), painter_->instances(), model_->wearers) {}

Outfit& Scene::changeOutfit() {
  frames_owed_ = kFramesAfterChange;
  return outfit_;
}

void Scene::invalidate() {
  frames_owed_ = kFramesAfterChange;
  if (ordinary_) ordinary_->current = false;
}

void Scene::resize(glm::uvec2 size) {
  if (canvas_ && canvas_->target().size() == size) return;
  auto canvas = std::make_unique<Canvas>(*device_, size);
  painter_->setTarget(canvas->target());
  canvas_ = std::move(canvas);
  if (ordinary_) compareWith(ordinary_->source);
  invalidate();
}

void Scene::setLook(const Look& look, const ViewOptions& drawing) {
  try {
    painter_->setLook(look);
  } catch (const Failure&) {
    painter_->setLook(look_);
    throw;
  }
  look_ = look;
  setDrawing(*painter_, drawing);
  invalidate();
}

void Scene::freezeCut(const std::optional<MyrCamera>& camera) {
  frozen_ = camera;
  painter_->settings().lod_camera = frozen_ ? &*frozen_ : nullptr;
  frames_owed_ = kFramesAfterChange;
}

void Scene::compareWith(std::shared_ptr<const MyrSource> source) {
  ordinary_.reset();
  if (source) ordinary_ = std::make_unique<Ordinary>(*device_, canvas_->target().size(), std::move(source));
  invalidate();
}

void Scene::draw(const MyrCamera& camera) {
  stats_ = painter_->draw(camera, Outputs::kColor);
  frames_owed_ = std::max(frames_owed_ - 1, 0);
  if (!ordinary_ || ordinary_->current) return;
  Look look = look_;
  if (!ReferencePainter::canDraw(look.mode)) look.mode = MYR_MODE_SHADED;
  ordinary_->painter->setLook(look);
  ordinary_stats_ = ordinary_->painter->draw(camera, Outputs::kColor);
  ordinary_->current = true;
}

std::optional<Hit> Scene::pick(const MyrCamera& camera, glm::vec2 place) {
  const glm::vec2 size = canvas_->target().size();
  const glm::uvec2 pixel = glm::clamp(place * size, glm::vec2(0.0F), size - 1.0F);
  MyrDrawDesc& settings = painter_->settings();
  settings.pick = true;
  std::copy_n(&pixel.x, 2, settings.pick_pixel);
  painter_->draw(camera, Outputs::kColor);
  settings.pick = false;

  const auto pick = get<MyrPick>(myrGetPick, painter_->renderer(), settings.view);
  const std::vector<MyrInstanceId>& instances = painter_->instances();
  const auto found = std::ranges::find(instances, pick.instance.value, &MyrInstanceId::value);
  if (found == instances.end()) return std::nullopt;
  return Hit{pick, static_cast<std::size_t>(found - instances.begin())};
}

}  // namespace app::viewer
