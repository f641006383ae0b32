#include "support/light_stage.h"

#include <glm/gtc/matrix_transform.hpp>

namespace test {
namespace {

Model makeBallsAndPanels(const std::function<void(Model&)>& add_materials, const glm::vec3& panel_normal) {
  Model model;
  add_materials(model);
  const std::uint32_t count = model.addMaterial({});
  for (std::uint32_t material = 0; material < count; ++material) {
    Mesh ball = makeBall(10, 0.0F);
    ball.colors.clear();
    std::ranges::fill(ball.materials, material);
    for (const glm::vec3& position : ball.positions) ball.uvs.emplace_back(position + (0.5F * position.z));
    model.place(model.addMesh(std::move(ball)), glm::dmat4(1.0));
    Mesh panel = makePanel(1, material);
    panel.normals.assign(panel.positions.size(), panel_normal);
    model.place(model.addMesh(std::move(panel)), glm::dmat4(1.0));
  }
  return model;
}

}  // namespace

LightStage::LightStage(const app::Device& device, MyrPipeline pipeline,
                       const std::function<void(Model&)>& add_materials, const glm::vec3& panel_normal)
    : view{.width = kSide, .height = kSide, .pipeline = pipeline},
      built_(makeBallsAndPanels(add_materials, panel_normal)),
      gallery_(device.vulkan(), built_, {.light_shadow_budget_bytes = 2U << 20U}),
      device_(&device) {}

MyrInstanceId LightStage::show(std::uint32_t mesh) {
  if (shown_.value != 0) app::call(myrRemoveInstance, renderer(), shown_);
  return shown_ = gallery_.add(mesh, glm::translate(glm::dmat4(1.0), origin));
}

MyrInstanceId LightStage::addPanel(std::uint32_t material, const glm::dvec3& position, const glm::dvec2& half_sides,
                                   double turn_about_y) const {
  const glm::dmat4 turned =
      glm::rotate(glm::translate(glm::dmat4(1.0), origin + position), turn_about_y, {0.0, 1.0, 0.0});
  return gallery_.add((2 * material) + 1, glm::scale(turned, {half_sides, 1.0}));
}

void LightStage::setEnvironment(glm::uvec2 size, const std::function<glm::vec3(glm::uvec2)>& light_at) {
  std::vector<glm::vec3> texels(std::size_t{size.x} * size.y);
  for (std::uint32_t i = 0; i < texels.size(); ++i) texels[i] = light_at({i % size.x, i / size.x});
  const MyrEnvironmentDesc desc{
      .struct_size = sizeof desc, .width = size.x, .height = size.y, .texels = &texels.front().r};
  lighting.environment = app::get<MyrEnvironmentId>(myrCreateEnvironment, renderer(), &desc);
}

MyrLightId LightStage::addLight(MyrLight light, const glm::dvec3& position, const glm::dvec3& direction) const {
  light.struct_size = sizeof light;
  const glm::dmat4 turn = glm::transpose(glm::lookAt(glm::dvec3(0.0), direction, {0.0, 1.0, 0.0}));
  const MyrTransform transform = app::toTransform(glm::translate(glm::dmat4(1.0), origin + position) * turn);
  return app::get<MyrLightId>(myrAddLight, renderer(), &light, &transform);
}

std::vector<glm::vec4> LightStage::draw() const {
  MyrCamera camera = frontCamera();
  for (int i = 0; i < 3; ++i) camera.position[i] += origin[i];
  const Wall wall(*device_, renderer(), view);
  wall.settle({&camera, 1},
              {.mode = mode, .lighting = &lighting, .shadow_near = 4.0, .shadow_far = 12.0, .pixel_error = 0.01F});
  return wall.read().front().light;
}

std::vector<glm::vec4> LightStage::drawRow() const {
  const std::vector<glm::vec4> all = draw();
  const auto row = std::span(all).subspan(std::size_t{kSide} * (kSide / 2), kSide);
  return {row.begin(), row.end()};
}

glm::vec2 LightStage::placeOf(std::size_t pixel) {
  const glm::vec2 shares = (glm::vec2(glm::uvec2(pixel % kSide, pixel / kSide)) + 0.5F) / float{kSide};
  return {(2.0F * shares.x) - 1.0F, 1.0F - (2.0F * shares.y)};
}

MyrMaterial whiteWith(float metallic, float roughness, const std::function<void(MyrLobes&)>& change) {
  MyrMaterial material{.base_color = {1, 1, 1, 1}, .metallic = metallic, .roughness = roughness};
  if (!change) return material;
  material.lobes = app::get<MyrLobes>(myrGetDefaultLobes);
  change(material.lobes);
  return material;
}

MyrMaterial chalk() {
  return whiteWith(0.0F, 1.0F, [](MyrLobes& lobes) { lobes.specular = 0.0F; });
}

}  // namespace test
