#include "demos/mechs/troop.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace app::demos::mechs {
namespace {

/// In the order of mechs::Material.
constexpr auto kMaterials = std::to_array<MyrMaterial>({
    {.name = "armour", .base_color = {0.55F, 0.57F, 0.6F, 1.0F}, .roughness = 0.42F},
    {.name = "trim", .base_color = {0.7F, 0.16F, 0.03F, 1.0F}, .roughness = 0.4F},
    {.name = "frame", .base_color = {0.075F, 0.08F, 0.095F, 1.0F}, .metallic = 0.4F, .roughness = 0.45F},
    {.name = "steel", .base_color = {0.62F, 0.62F, 0.64F, 1.0F}, .metallic = 1.0F, .roughness = 0.28F},
    {.name = "rubber", .base_color = {0.035F, 0.035F, 0.04F, 1.0F}, .roughness = 0.6F},
    {.name = "visor", .base_color = {0.0F, 0.1F, 0.12F, 1.0F}, .emissive = {0.1F, 1.5F, 1.9F}, .roughness = 0.2F},
});

/// Steps through all combinations by a number that is prime to their count, so that none repeats before all are used.
std::vector<std::uint32_t> partsOf(std::uint32_t mech, std::uint32_t lines) {
  std::uint32_t digits = mech * 4799;
  std::vector<std::uint32_t> parts(kSlots);
  for (std::uint32_t& part : parts) {
    part = digits % lines;
    digits /= lines;
  }
  return parts;
}

}  // namespace

void addLibrary(Model& model, std::uint32_t lines, float detail, Fitter fit) {
  for (const MyrMaterial& material : kMaterials) model.addMaterial(material);
  addRig(model);
  std::vector<Mesh> parts(std::size_t{kSlots} * lines);
  forEachInParallel(kSlots * lines, [&](std::uint32_t i) { parts[i] = makePart(i / lines, i % lines, detail, fit); });
  for (Mesh& part : parts) {
    const std::uint32_t socket = part.joints.empty() ? kWeaponSocket : MYR_NONE;
    model.attach(model.addMesh(std::move(part)), socket);
  }
}

Cast castMechs(const MyrContents* model, std::uint32_t lines, std::uint32_t count, Cast::Director director,
               Contents& contents) {
  // The skeleton has only the joints, and not the library's other nodes. Parts find them by name.
  Model rig;
  rig.addMesh({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
               .triangles = {{0, 1, 2}},
               .materials = {0}});  // a source needs one
  addRig(rig);
  Cast cast(myrGetSourceContents(rig.toSource().get()), model, std::move(director));

  std::uint32_t node = kJointCount;
  for (const char* slot : kSlotNames) {
    std::vector<Part>& parts = cast.slots.emplace_back(slot).parts;
    for (std::uint32_t line = 0; line < lines; ++line) parts.push_back(cast.fit(kLineNames.at(line), {node++}));
  }
  for (std::uint32_t i = 0; i < count; ++i) cast.actors.push_back({.parts = partsOf(i, lines)});
  cast.rest_min = {-2.6F, 0.0F, -1.4F};
  cast.rest_max = {2.6F, 7.6F, 1.4F};
  std::erase_if(contents.instances, [&](const MyrNode& instance) { return instance.mesh < kSlots * lines; });
  return cast;
}

MyrLayer layerOf(std::uint32_t clip, double time, float weight) {
  return {.struct_size = sizeof(MyrLayer), .clip = clip, .time = time, .weight = weight, .loops = true};
}

Step stepOf(const Playback& playback) {
  return {playback.clip, playback.second_clip != MYR_NONE ? playback.second_clip : playback.clip, playback.blend,
          static_cast<float>(glm::fract(playback.time / gaitOf(playback.clip).seconds))};
}

void takeStep(Actor& actor, const Step& step, glm::vec2 place, float heading, Footing (*ground)(glm::vec2)) {
  actor.layers.push_back(layerOf(step.first, step.phase * gaitOf(step.first).seconds, 1.0F));
  if (step.second != step.first) {
    actor.layers.push_back(layerOf(step.second, step.phase * gaitOf(step.second).seconds, step.fade));
  }

  const glm::mat3 turn = glm::rotate(glm::mat4(1.0F), heading, {0.0F, 1.0F, 0.0F});
  glm::vec3 origin(place.x, std::numeric_limits<float>::max(), place.y);
  for (const std::uint32_t thigh : {std::uint32_t{kThigh}, rightOf(kThigh)}) {
    const float side = thigh == kThigh ? 1.0F : -1.0F;
    const glm::vec3 ankle = step.ankle(side);
    const glm::vec3 offset = turn * ankle;
    const Footing footing = ground({origin.x + offset.x, origin.z + offset.z});
    const glm::vec3 normal = glm::normalize(glm::vec3(-footing.slope.x, 1.0F, -footing.slope.y)) * turn;
    const glm::vec4 tilt = glm::normalize(glm::vec4(normal.z, 0.0F, -normal.x, 1.0F + normal.y));
    actor.reaches.push_back({.struct_size = sizeof(MyrReach),
                             .joints = {thigh, thigh + 1, thigh + 2},
                             .target = {ankle.x, ankle.y + footing.height, ankle.z},
                             .pole = {0.1F * side, 0.0F, 1.0F},
                             .end_rotation = {tilt.x, tilt.y, tilt.z, tilt.w},
                             .weight = 1.0F});
    origin.y = std::min(origin.y, footing.height);
  }
  for (MyrReach& reach : actor.reaches) reach.target[1] -= origin.y;
  glm::mat4 world(turn);
  world[3] = {origin, 1.0F};
  actor.world_from_character = toTransform(world);
}

}  // namespace app::demos::mechs
