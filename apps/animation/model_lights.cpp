#include "animation/model_lights.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <numbers>
#include <utility>

#include "common/failure.h"

namespace app {
namespace {

constexpr int kProbesAlongSide = 8;
/// Of the probes that get any light. The rest lie close to a light, and may well be white.
constexpr double kTypicalShare = 0.9;
/// About the default sun's: under more, pale surfaces lose their shading.
constexpr double kMostLux = 4.0;
/// A weaker sun is lost in the light of the sky.
constexpr double kLeastSunLux = 1.0;
constexpr double kLargestIntensity = 1.0e30;

double strengthOf(const MyrLight& light) { return double{light.intensity} * std::ranges::max(light.color); }

/// Against the way that it shines. It is not finite if the node is scaled to nothing, as clips do to hide one.
glm::dvec3 backOf(const glm::dmat4& from_light) { return glm::normalize(glm::dvec3(from_light[2])); }

bool shines(const MyrLight& light, const glm::dmat4& from_light) {
  return strengthOf(light) > 0.0 && std::isfinite(glm::length(backOf(from_light)));
}

/// The centres of a lattice of cells.
std::vector<glm::dvec3> probesIn(const glm::dvec3& min, const glm::dvec3& max) {
  constexpr int kSide = kProbesAlongSide;
  std::vector<glm::dvec3> probes;
  for (int i = 0; i < kSide * kSide * kSide; ++i) {
    const glm::ivec3 cell(i % kSide, (i / kSide) % kSide, i / (kSide * kSide));
    probes.push_back(glm::mix(min, max, (glm::dvec3(cell) + 0.5) / double{kSide}));
  }
  return probes;
}

}  // namespace

double ModelLight::luxAt(const glm::dvec3& point) const {
  if (!shines(light, model_from_light)) return 0.0;
  if (light.kind == MYR_LIGHT_DIRECTIONAL) return strengthOf(light);
  const glm::dvec3 to_light = glm::dvec3(model_from_light[3]) - point;
  const double distance = glm::length(to_light);
  if (distance == 0.0) return 0.0;
  double share = light.range > 0.0F ? std::max(1.0 - std::pow(distance / light.range, 4.0), 0.0) : 1.0;
  if (light.kind == MYR_LIGHT_SPOT) {
    const double outer = std::cos(light.outer_cone_angle);
    const double width = std::max(std::cos(light.inner_cone_angle) - outer, 1.0e-3);
    const double cone = std::clamp((glm::dot(to_light / distance, backOf(model_from_light)) - outer) / width, 0.0, 1.0);
    share *= cone * cone;
  }
  return strengthOf(light) * share / (distance * distance);
}

std::vector<ModelLight> lightsOf(const MyrContents* model) {
  std::vector<ModelLight> lights(model != nullptr ? get<MyrContentsInfo>(myrGetContentsInfo, model).light_count : 0);
  for (std::uint32_t i = 0; i < lights.size(); ++i) {
    const auto light = get<MyrLight>(myrGetLight, model, i);
    lights[i] = {light, toMatrix(get<MyrNode>(myrGetNode, model, light.node).world_from_node)};
  }
  return lights;
}

void ModelLights::Remover::operator()(const MyrLightId* id) const {
  myrRemoveLight(renderer, *id, nullptr);
  delete id;
}

ModelLights::ModelLights(MyrRenderer* renderer, const MyrContents* model, const Contents& scene)
    : renderer_(renderer), lights_(lightsOf(model)), ids_(lights_.size()) {
  double brightest = 0.0;
  for (std::size_t i = 0; i < lights_.size(); ++i) {
    const double lux = lights_[i].light.kind == MYR_LIGHT_DIRECTIONAL ? lights_[i].luxAt({}) : 0.0;
    if (lux > brightest) brightest_directional_ = i;
    brightest = std::max(brightest, lux);
  }
  fitTo(scene);
}

void ModelLights::fitTo(const Contents& scene) {
  if (lights_.empty()) return;
  probe_lux_.clear();
  for (const glm::dvec3& probe : probesIn(scene.bounds_min, scene.bounds_max)) {
    double& sum = probe_lux_.emplace_back();
    for (const ModelLight& one : lights_) sum += one.luxAt(probe);
  }
  std::ranges::sort(probe_lux_);
  const std::span<const double> lit(std::ranges::upper_bound(probe_lux_, 0.0), probe_lux_.end());
  fitted_scale_ = 1.0F;
  if (!lit.empty()) {
    const double typical = lit[static_cast<std::size_t>(kTypicalShare * static_cast<double>(lit.size()))];
    const double wanted = std::clamp(typical, brightest_directional_ ? kLeastSunLux : 0.0, kMostLux);
    fitted_scale_ = static_cast<float>(std::min(wanted / typical, kLargestIntensity));
  }
  updateAll();
}

void ModelLights::setSunOf(MyrLighting& lighting) const {
  if (!use_.on || !use_.as_sun || lights_.empty()) return;
  glm::dvec3 color = glm::make_vec3(lighting.sun_color);
  if (brightest_directional_) {
    const auto& [light, model_from_light] = lights_[*brightest_directional_];
    const glm::dmat4 world_from_light = world_from_model_ * model_from_light;
    color = glm::dvec3(0.0);
    if (shines(light, world_from_light)) {
      color = glm::dvec3(glm::make_vec3(light.color)) * (double{light.intensity} * scale() / std::numbers::pi);
      std::copy_n(glm::value_ptr(glm::vec3(backOf(world_from_light))), 3, lighting.sun_direction);
    }
  } else {
    double lacking = 0.0;
    for (const double lux : probe_lux_) lacking += std::max(1.0 - (lux * scale() / kMostLux), 0.0);
    color *= lacking / static_cast<double>(probe_lux_.size());
  }
  std::copy_n(glm::value_ptr(glm::vec3(glm::min(color, kLargestIntensity))), 3, lighting.sun_color);
}

void ModelLights::use(const LightUse& use) {
  if (std::exchange(use_, use) != use) updateAll();
}

void ModelLights::place(const glm::dmat4& world_from_model, std::uint32_t world) {
  if (world_from_model == world_from_model_ && world == world_) return;
  world_from_model_ = world_from_model;
  world_ = world;
  updateAll();
}

bool ModelLights::moveWith(const Cast& cast) const {
  return !lights_.empty() && !cast.isDirected() && cast.actors.size() == 1;
}

void ModelLights::follow(const Cast& cast) {
  if (!moveWith(cast)) return;
  std::vector<MyrAffine> joints(get<MyrSkeletonInfo>(myrGetSkeletonInfo, cast.skeleton()).joint_count);
  const MyrAnimationDesc animation = cast.actors.front().animation();
  call(myrAnimate, cast.skeleton(), &animation, joints.data(), nullptr);
  follow(cast, joints);
}

void ModelLights::follow(const Cast& cast, std::span<const MyrAffine> joints) {
  if (!moveWith(cast)) return;
  const auto skeleton = get<MyrSkeletonInfo>(myrGetSkeletonInfo, cast.skeleton());
  const glm::dmat4 model_from_pose =
      glm::translate(toMatrix(cast.actors.front().world_from_character), glm::make_vec3(skeleton.origin));
  for (std::size_t i = 0; i < lights_.size(); ++i) {
    const glm::mat4 joint(glm::transpose(glm::make_mat3x4(&joints[lights_[i].light.node].rows[0][0])));
    const glm::dmat4 posed = model_from_pose * glm::dmat4(joint);
    // A light that stays keeps its shadow maps.
    if (std::exchange(lights_[i].model_from_light, posed) != posed) update(i);
  }
}

void ModelLights::update(std::size_t index) {
  MyrLight light = lights_[index].light;
  light.intensity = static_cast<float>(std::min(double{light.intensity} * scale(), kLargestIntensity));
  light.world = world_;
  const glm::dmat4 world_from_light = world_from_model_ * lights_[index].model_from_light;
  const MyrTransform placed = toTransform(world_from_light);
  const bool is_sun = use_.as_sun && index == brightest_directional_;
  if (renderer_ == nullptr || !use_.on || is_sun || !shines(light, world_from_light)) {
    ids_[index].reset();
  } else if (ids_[index]) {
    call(myrSetLight, renderer_, *ids_[index], &light, &placed);
  } else {
    ids_[index] = {new MyrLightId(get<MyrLightId>(myrAddLight, renderer_, &light, &placed)), Remover{renderer_}};
  }
}

void ModelLights::updateAll() {
  for (std::size_t i = 0; i < lights_.size(); ++i) update(i);
}

}  // namespace app
