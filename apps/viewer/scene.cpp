#include "viewer/scene.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

#include "reference/reference_renderer.h"

namespace app::viewer {
namespace {

/// After a change, the second frame is the first to cull against depth of its own.
constexpr int kFramesAfterChange = 2;

myriad::Asset openAndListFiles(ViewOptions options, std::vector<std::string>& files) {
  options.building.on_file = [&](const std::string& file) { files.push_back(file); };
  return openDrawable(options.input, options.building);
}

}  // namespace

Model::Model(const ViewOptions& options)
    : input(options.input),
      asset(openAndListFiles(options, files)),
      contents(contentsOfDrawable(asset.get())),
      cast(castFrom(input, asset ? myrGetAssetContents(asset.get()) : nullptr, options.animation, contents)),
      wearers(asset.get(), contents, cast) {}

Scene::Ordinary::Ordinary(const Device& device, glm::uvec2 size, std::shared_ptr<const MyrSource> from,
                          const Contents& contents, const std::optional<Cast>& cast)
    : source(std::move(from)),
      canvas(device, size),
      renderer(std::make_unique<ReferenceRenderer>(canvas.target(), source.get(), contents, cast)) {}

Scene::Scene(std::shared_ptr<const Model> model, const Target& stand_in, const ViewOptions& options,
             const MyrLog& errors)
    : device_(&stand_in.device()),
      model_(std::move(model)),
      cast_(model_->cast),
      renderer_(makeVirtualRenderer(stand_in, options, model_->asset.get(), model_->contents, cast_, true, errors)),
      outfit_(renderer_->handle(), renderer_->instances(), model_->wearers, &renderer_->characters()),
      world_(makeWorld(*renderer_, options, model_->asset.get(), model_->contents, cast_)) {}

Outfit& Scene::changeOutfit() {
  frames_owed_ = kFramesAfterChange;
  return outfit_;
}

World& Scene::changeWorld() {
  frames_owed_ = kFramesAfterChange;
  return *world_;
}

void Scene::replayWorld(double time) {
  if (world_) changeWorld().replay(time, cast_);
}

void Scene::setCast(const Cast& cast) {
  cast_ = cast;
  followCast();
}

void Scene::play(const Playback& playback) {
  if (cast_) cast_->play(playback);
  followCast();
}

void Scene::swapPart(std::size_t actor, std::size_t slot, std::uint32_t part) {
  if (cast_) cast_->actors[actor].parts[slot] = part;
  followCast();
}

void Scene::followCast() {
  if (!cast_) return;
  renderer_->follow(*cast_);
  if (ordinary_) ordinary_->renderer->follow(*cast_);
  invalidate();
}

void Scene::invalidate() {
  frames_owed_ = kFramesAfterChange;
  if (ordinary_) ordinary_->current = false;
}

void Scene::resize(glm::uvec2 size) {
  if (canvas_ && canvas_->target().size() == size) return;
  auto canvas = std::make_unique<Canvas>(*device_, size);
  renderer_->setTarget(canvas->target());
  canvas_ = std::move(canvas);
  if (ordinary_) compareWith(ordinary_->source);
  invalidate();
}

void Scene::setLook(const Look& look, const ViewOptions& drawing) {
  try {
    renderer_->setLook(look);
  } catch (const Failure&) {
    renderer_->setLook(look_);
    throw;
  }
  look_ = look;
  setDrawing(*renderer_, drawing);
  invalidate();
}

void Scene::freezeCut(const std::optional<MyrCamera>& camera) {
  frozen_ = camera;
  renderer_->settings().lod_camera = frozen_ ? &*frozen_ : nullptr;
  frames_owed_ = kFramesAfterChange;
}

void Scene::compareWith(std::shared_ptr<const MyrSource> source) {
  ordinary_.reset();
  if (source)
    ordinary_ =
        std::make_unique<Ordinary>(*device_, canvas_->target().size(), std::move(source), model_->contents, cast_);
  invalidate();
}

void Scene::draw(const MyrCamera& camera) {
  stats_ = renderer_->draw(camera, Outputs::kColor);
  frames_owed_ = std::max(frames_owed_ - 1, 0);
  if (!ordinary_ || ordinary_->current) return;
  Look look = look_;
  if (!ReferenceRenderer::canDraw(look.mode)) look.mode = MYR_MODE_SHADED;
  ordinary_->renderer->setLook(look);
  ordinary_stats_ = ordinary_->renderer->draw(camera, Outputs::kColor);
  ordinary_->current = true;
}

std::optional<Hit> Scene::pick(const MyrCamera& camera, glm::vec2 place) {
  const glm::vec2 size = canvas_->target().size();
  const glm::uvec2 pixel = glm::clamp(place * size, glm::vec2(0.0F), size - 1.0F);
  MyrDrawDesc& settings = renderer_->settings();
  settings.pick = true;
  std::copy_n(&pixel.x, 2, settings.pick_pixel);
  renderer_->draw(camera, Outputs::kColor);
  settings.pick = false;

  const auto pick = get<MyrPick>(myrGetPick, renderer_->handle(), settings.view);
  const std::vector<MyrInstanceId>& instances = renderer_->instances();
  const auto found = std::ranges::find(instances, pick.instance.value, &MyrInstanceId::value);
  if (found == instances.end()) return hitOnActor(pick);

  const auto instance = static_cast<std::size_t>(found - instances.begin());
  Hit hit{.pick = pick, .node = model_->contents.instances[instance], .number = instance};
  if (cast_) return hit;
  const Wearers::Part& part = model_->wearers.parts[instance];
  hit.wearer = part.wearer;
  hit.paint_from_world = toMatrix(part.paint_from_mesh) * glm::inverse(toMatrix(hit.node.world_from_node));
  return hit;
}

std::optional<Hit> Scene::hitOnActor(const MyrPick& pick) const {
  const std::optional<Characters::Owner> owner = renderer_->characters().ownerOf(pick.instance);
  if (!owner || !cast_) return std::nullopt;
  // Bare of paint, a pick is in the space of its mesh.
  const Actor& actor = cast_->actors[owner->actor];
  const glm::dmat4 paint_from_picked =
      outfit_.liveries().empty() ? toMatrix(cast_->attachmentOf(actor, owner->node).paint_from_mesh) : glm::dmat4(1.0);
  const glm::dvec3 position = paint_from_picked * glm::dvec4(glm::make_vec3(pick.paint_position), 1.0);
  const glm::dvec3 normal = normalMatrix(paint_from_picked) * glm::dvec3(glm::make_vec3(pick.paint_normal));

  // The least turn that takes the posed surface back to where it lies at rest.
  const glm::dmat3 actor_from_world = glm::inverse(toMatrix(actor.world_from_character));
  const glm::dvec3 posed_normal = actor_from_world * glm::dvec3(glm::make_vec3(pick.normal));
  const glm::dmat3 turn = glm::mat3_cast(glm::dquat(posed_normal, normal)) * actor_from_world;
  Hit hit{pick, get<MyrNode>(myrGetNode, cast_->model(), owner->node), owner->node, owner->actor, owner->actor, turn};
  hit.paint_from_world[3] = {position - (turn * glm::make_vec3(pick.position)), 1.0};
  return hit;
}

}  // namespace app::viewer
