#include "viewer/scene.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

#include "common/materials.h"
#include "reference/reference_renderer.h"

namespace app::viewer {
namespace {

/// After a change, the second frame is the first to cull against depth of its own.
constexpr int kFramesAfterChange = 2;

bool hasGlass(const Model& model) { return std::ranges::any_of(model.contents.materials, isSeeThrough); }

std::uint32_t basicFeaturesOf(const Model& model, const World* world, const ViewOptions& options) {
  std::uint32_t features = MYR_FEATURE_PICKS;
  if (hasGlass(model)) features |= MYR_FEATURE_DEBUG_MODES;  // which picks it
  if (options.max_triangles) features |= MYR_FEATURE_TRIANGLE_CAPS;
  if (world == nullptr) return features;
  features |= MYR_FEATURE_RAYS;
  for (std::uint32_t i = 0; i < model.contents.mesh_count; ++i) {
    const auto mesh = get<MyrMeshInfo>(myrGetMeshInfo, model.asset.get(), i);
    if (mesh.foliage) features |= MYR_FEATURE_PLANTS;
    if (mesh.piece_count > 0) features |= MYR_FEATURE_PIECES;
  }
  return features;
}

std::uint32_t featuresOf(std::span<const Livery> liveries) {
  const auto hasFinish = [](const auto& layer) { return layer.finish != MYR_FINISH_NONE; };
  std::uint32_t features = 0;
  for (const Livery& livery : liveries) {
    features |= MYR_FEATURE_PAINT;
    if (std::ranges::any_of(livery.zones, hasFinish) || std::ranges::any_of(livery.decals, hasFinish)) {
      features |= MYR_FEATURE_FINISHES;
    }
  }
  return features;
}

/// None gives zero.
MyrEnvironmentId createEnvironment(MyrRenderer* renderer, const Environment* environment) {
  if (environment == nullptr) return {};
  const EnvironmentMap& map = environment->map;
  const MyrEnvironmentDesc desc{
      .struct_size = sizeof desc, .width = map.size.x, .height = map.size.y, .texels = &map.texels.front().r};
  try {
    return get<MyrEnvironmentId>(myrCreateEnvironment, renderer, &desc);
  } catch (const Failure& failure) {
    throw Failure("{}: {}", environment->path, failure.what());
  }
}

}  // namespace

MyrLighting lightingIn(const Look& look) {
  return look.lighting ? *look.lighting : get<MyrLighting>(myrGetDefaultLighting);
}

Ordinary::Ordinary(const Device& device, glm::uvec2 size, std::shared_ptr<const MyrSource> from, const Model& model)
    : source(std::move(from)),
      canvas(device, size),
      renderer(std::make_unique<ReferenceRenderer>(canvas.target(), source.get(), model.contents, model.cast)) {}

Scene::Scene(std::shared_ptr<const Model> model, const Target& stand_in, const ViewOptions& options,
             Presentation presentation)
    : device_(&stand_in.device()),
      model_(std::move(model)),
      cast_(model_->cast),
      renderer_(makeVirtualRenderer(stand_in, options, model_->asset.get(), model_->contents, cast_, true,
                                    options.building.warnings)),
      compiler_(renderer_->handle()),
      outfit_(renderer_->handle(), renderer_->instances(), model_->wearers, &renderer_->characters()),
      hider_(*renderer_, model_->outline),
      world_(makeWorld(*renderer_, options, model_->asset.get(), model_->contents, cast_)),
      basic_features_(basicFeaturesOf(*model_, world_.get(), options)),
      wanted_(std::move(presentation)) {}

void Scene::catchUp() {
  compiler_.update();
  if (is_behind_ && compiler_.has(needsOfWanted())) showWanted();
  if (awaited_liveries_ && compiler_.has({featuresOf(liveries())})) wear(std::vector(liveries()));
  if (!is_behind_ && !awaited_liveries_) return;
  Compiler::Needs needs = needsOfWanted();
  needs.features |= featuresOf(liveries());
  compiler_.ask(needs);
}

bool Scene::canEndAtOnce() {
  compiler_.update();
  return !compiler_.isBusy();
}

Compiler::Needs Scene::needsOfWanted() const {
  const Look& look = wanted_.look;
  Compiler::Needs needs{.features = basic_features_};
  if (look.mode != MYR_MODE_SHADED) {
    needs.features |= look.mode < MYR_MODE_BASE_COLOR ? MYR_FEATURE_DEBUG_MODES : MYR_FEATURE_MATERIAL_MODES;
  }
  if (wanted_.environment) needs.features |= MYR_FEATURE_ENVIRONMENTS;
  if (wanted_.section) needs.features |= MYR_FEATURE_CLIP_PLANES;
  const std::size_t suns = look.lights.as_sun && lights().hasDirectional() ? 1 : 0;
  if (look.lights.on && lights().all().size() > suns) needs.features |= MYR_FEATURE_LIGHTS;

  const MyrViewDesc view = describeView(look, {1, 1});
  if (!has_view_ || Compiler::kindOf(view) != Compiler::kindOf(describeView(shown_.look, {1, 1}))) needs.view = view;
  return needs;
}

void Scene::showWanted() {
  is_behind_ = false;
  const bool is_new = wanted_.environment != shown_.environment;
  const auto destroy = [&](MyrEnvironmentId id) {
    if (is_new && id.value != 0) call(myrDestroyEnvironment, renderer_->handle(), id);
  };
  const MyrEnvironmentId old = lightingIn(shown_.look).environment;
  MyrLighting lighting = lightingIn(wanted_.look);
  lighting.environment = {};
  Presentation next = wanted_;
  try {
    lighting.environment = is_new ? createEnvironment(renderer_->handle(), next.environment.get()) : old;
    next.look.lighting = lighting;
    renderer_->setLook(next.look);
  } catch (const Failure&) {
    wanted_ = shown_;
    if (has_view_) renderer_->setLook(shown_.look);
    destroy(lighting.environment);
    throw;
  }
  has_view_ = true;
  destroy(old);
  if (next.variant != shown_.variant) renderer_->setVariant(next.variant);
  shown_ = std::move(next);
  invalidate();
}

std::uint64_t Scene::stalls() const {
  return std::max(stats_.scene.compiled_in_calls, compiled_before_showing_) - compiled_before_showing_;
}

void Scene::present(Presentation presentation) {
  wanted_ = std::move(presentation);
  is_behind_ = true;
}

void Scene::setDrawing(const ViewOptions& options) {
  app::setDrawing(*renderer_, options);
  invalidate();
}

void Scene::show(const Visibility& visibility) {
  if (hider_.follow(visibility, cast_)) frames_owed_ = kFramesAfterChange;
}

const std::vector<Livery>& Scene::liveries() const {
  return awaited_liveries_ ? *awaited_liveries_ : outfit_.liveries();
}

void Scene::wear(std::vector<Livery> liveries) {
  if (!compiler_.has({featuresOf(liveries)})) {
    awaited_liveries_ = std::move(liveries);
    return;
  }
  awaited_liveries_.reset();
  outfit_.wear(std::move(liveries));
  frames_owed_ = kFramesAfterChange;
}

void Scene::repaint(std::size_t index, Livery livery) {
  if (!awaited_liveries_ && compiler_.has({featuresOf({&livery, 1})})) {
    outfit_.change(index, std::move(livery));
    frames_owed_ = kFramesAfterChange;
    return;
  }
  std::vector<Livery> all = liveries();
  all.at(index) = std::move(livery);
  wear(std::move(all));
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
  if (!cast_ || std::exchange(cast_->actors[actor].parts[slot], part) == part) return;
  const Cast& cast = *cast_;
  followCast();
  hider_.noteSwap(cast, actor, slot);
}

void Scene::followCast() {
  if (!cast_) return;
  renderer_->follow(*cast_);
  if (ordinary_) ordinary_->renderer->follow(*cast_);
  invalidate();
}

void Scene::invalidate() {
  frames_owed_ = kFramesAfterChange;
  ordinary_is_current_ = false;
}

void Scene::resize(glm::uvec2 size) {
  if (canvas_ && (canvas_->target().size() == size || compiler_.isBusy())) return;
  if (!canvas_)
    compiled_before_showing_ = get<MyrRendererStats>(myrGetRendererStats, renderer_->handle()).compiled_in_calls;
  auto canvas = std::make_unique<Canvas>(*device_, size);
  renderer_->setTarget(canvas->target());
  canvas_ = std::move(canvas);
  invalidate();
}

void Scene::freezeCut(const std::optional<MyrCamera>& camera) {
  frozen_ = camera;
  renderer_->settings().lod_camera = frozen_ ? &*frozen_ : nullptr;
  frames_owed_ = kFramesAfterChange;
}

void Scene::compareWith(std::shared_ptr<Ordinary> ordinary) {
  ordinary_ = std::move(ordinary);
  if (ordinary_ && cast_) ordinary_->renderer->follow(*cast_);
  invalidate();
}

MyrCamera Scene::sectioned(MyrCamera camera) const {
  if (!shown_.section) return camera;
  camera.clip_planes = &*shown_.section;
  camera.clip_plane_count = 1;
  return camera;
}

void Scene::draw(const MyrCamera& camera) {
  stats_ = renderer_->draw(sectioned(camera), Outputs::kColor);
  frames_owed_ = std::max(frames_owed_ - 1, 0);
  if (!ordinary_ || std::exchange(ordinary_is_current_, true)) return;
  Look look = shown_.look;
  if (!ReferenceRenderer::canDraw(look.mode)) look.mode = MYR_MODE_SHADED;
  ordinary_->renderer->setLook(look);
  ordinary_->renderer->setVariant(shown_.variant);
  ordinary_stats_ = ordinary_->renderer->draw(camera, Outputs::kColor);
}

std::optional<Hit> Scene::pick(const MyrCamera& camera, glm::vec2 place, AtGlass at_glass) {
  const glm::vec2 size = canvas_->target().size();
  const glm::uvec2 pixel = glm::clamp(place * size, glm::vec2(0.0F), size - 1.0F);
  MyrDrawDesc& settings = renderer_->settings();
  const MyrDrawDesc before = settings;
  settings.pick = true;
  std::copy_n(&pixel.x, 2, settings.pick_pixel);
  // A debug mode draws all as opaque.
  const bool hardens = at_glass == AtGlass::kStops && hasGlass(*model_);
  if (hardens) settings.mode = MYR_MODE_MATERIAL;
  renderer_->draw(sectioned(camera), hardens ? Outputs::kNone : Outputs::kColor);
  settings = before;
  if (hardens) frames_owed_ = kFramesAfterChange;

  const auto pick = get<MyrPick>(myrGetPick, renderer_->handle(), settings.view);
  const std::vector<MyrInstanceId>& instances = renderer_->instances();
  const auto found = std::ranges::find(instances, pick.instance.value, &MyrInstanceId::value);
  if (found == instances.end()) return hitOnActor(pick);

  const auto instance = static_cast<std::size_t>(found - instances.begin());
  Hit hit{.pick = pick, .node = model_->contents.instances[instance], .entry = model_->outline.ofInstances()[instance]};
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
  const auto holds = [&](std::size_t slot) {
    const std::vector<MyrAttachment>& attachments = cast_->partOf(actor, slot).attachments;
    return std::ranges::find(attachments, owner->node, &MyrAttachment::node) != attachments.end();
  };
  std::size_t slot = 0;
  while (!holds(slot)) ++slot;
  Hit hit{.pick = pick,
          .node = get<MyrNode>(myrGetNode, cast_->model(), owner->node),
          .entry = model_->outline.ofAttachment(owner->actor, slot, owner->node),
          .actor = owner->actor,
          .wearer = owner->actor,
          .paint_from_world = turn};
  hit.paint_from_world[3] = {position - (turn * glm::make_vec3(pick.position)), 1.0};
  return hit;
}

}  // namespace app::viewer
