// The model of `demo:mechs`: one skeleton that carries every part, the ground, and the cameras. crowd.h makes the
// mechs.
#include "demos/demos.h"
#include "demos/mechs/clips.h"
#include "demos/mechs/ground.h"
#include "demos/mechs/parts.h"
#include "demos/mechs/rig.h"

namespace app::demos {
namespace {

/// In the order of mechs::Material, and then the ground's.
constexpr auto kMaterials = std::to_array<MyrMaterial>({
    {.name = "armour", .base_color = {0.55F, 0.57F, 0.6F, 1.0F}, .roughness = 0.42F},
    {.name = "trim", .base_color = {0.7F, 0.16F, 0.03F, 1.0F}, .roughness = 0.4F},
    {.name = "frame", .base_color = {0.075F, 0.08F, 0.095F, 1.0F}, .metallic = 0.4F, .roughness = 0.45F},
    {.name = "steel", .base_color = {0.62F, 0.62F, 0.64F, 1.0F}, .metallic = 1.0F, .roughness = 0.28F},
    {.name = "rubber", .base_color = {0.035F, 0.035F, 0.04F, 1.0F}, .roughness = 0.6F},
    {.name = "visor", .base_color = {0.0F, 0.1F, 0.12F, 1.0F}, .emissive = {0.1F, 1.5F, 1.9F}, .roughness = 0.2F},
    {.name = "ground", .base_color = {1.0F, 1.0F, 1.0F, 1.0F}, .roughness = 0.95F},
});

}  // namespace

myriad::Source makeMechs(double size) {
  using namespace mechs;
  const auto detail = static_cast<float>(std::sqrt(size));
  Model model;
  for (const MyrMaterial& material : kMaterials) model.addMaterial(material);
  addRig(model);

  std::vector<Mesh> parts(std::size_t{kSlots} * kLines);
  forEachInParallel(kSlots * kLines, [&](std::uint32_t i) { parts[i] = makePart(i / kLines, i % kLines, detail); });
  for (Mesh& part : parts) {
    const std::uint32_t socket = part.joints.empty() ? kWeaponSocket : MYR_NONE;
    model.attach(model.addMesh(std::move(part)), socket);
  }

  model.place(model.addMesh(makeGround(kMaterials.size() - 1, detail)), glm::dmat4(1.0));

  const auto above = [](glm::vec2 place, float height) {
    return glm::vec3(place.x, footingAt(place).height + height, place.y);
  };
  model.addCamera("parade", above({-25.0F, 107.0F}, 15.0F), above({4.0F, 48.0F}, 0.0F), 42.0);
  model.addCamera("close", above({-6.5F, 9.0F}, 4.4F), above({0.0F, 0.5F}, 4.1F), 52.0);
  model.addCamera("aerial", {-70.0, 105.0, 140.0}, {0.0, -8.0, 12.0}, 45.0);
  return model.toSource();
}

}  // namespace app::demos
