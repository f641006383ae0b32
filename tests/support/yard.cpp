#include "support/yard.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "support/plants.h"

namespace test {

Built buildYard() {
  Model model;
  const MyrMap holes{.present = true, .image = model.addImage({8, 8}, MYR_IMAGE_COLOR, [](glm::uvec2 texel) {
                       return glm::u8vec4(200, 200, 50, ((texel.x / 2) + (texel.y / 2)) % 2 * 255);
                     })};
  model.addMaterial({.base_color = {0.7F, 0.4F, 0.3F, 1.0F}, .roughness = 0.6F});
  model.addMaterial({.alpha_mode = MYR_ALPHA_BLEND, .base_color = {0.0F, 1.0F, 0.0F, 0.3F}, .double_sided = true});
  model.addMaterial({.alpha_mode = MYR_ALPHA_MASK,
                     .base_color = {1, 1, 1, 1},
                     .alpha_cutoff = 0.5F,
                     .double_sided = true,
                     .base_color_map = holes});
  for (const Mesh& mesh : {makeSheet(12, 0.02F), makeBall(20), makePanel(1, 1), makePanel(6, 2), makeTree()})
    model.place(model.addMesh(mesh), glm::dmat4(1.0));
  constexpr std::array kFoliage{MYR_FOLIAGE_NONE, MYR_FOLIAGE_NONE, MYR_FOLIAGE_NONE, MYR_FOLIAGE_NONE,
                                MYR_FOLIAGE_ALL};
  return Built(model, {.foliage_by_mesh = kFoliage.data()});
}

glm::dmat4 placedAt(const glm::dvec3& place, double scale) {
  return glm::scale(glm::translate(glm::dmat4(1.0), place), glm::dvec3(scale));
}

void expectSameFrame(const Frame& drawn, const Frame& wanted, bool is_multisampled) {
  std::size_t differing = 0;
  for (std::size_t i = 0; i < wanted.depth.size(); ++i) {
    const auto differs = [&](const auto& a, const auto& b, float tolerance) {
      return !a.empty() && !(glm::distance(glm::vec4(a[i]), glm::vec4(b[i])) <= tolerance);
    };
    differing +=
        differs(drawn.depth, wanted.depth, (1.0e-5F * wanted.depth[i]) + 5.0e-5F) ||
                (!wanted.host_depth.empty() &&
                 differs(drawn.host_depth, wanted.host_depth, std::max(1.0e-5F * wanted.host_depth[i], 1.0e-7F))) ||
                differs(drawn.color, wanted.color, 2.0F) || differs(drawn.light, wanted.light, 0.01F) ||
                differs(drawn.normal, wanted.normal, 0.001F) || (!wanted.ids.empty() && drawn.ids[i] != wanted.ids[i])
            ? 1U
            : 0U;
  }
  EXPECT_LE(differing, wanted.depth.size() / (is_multisampled ? 100 : 500));
}

std::size_t countOtherLight(const Frame& a, const Frame& b, float tolerance) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < a.light.size(); ++i)
    count += glm::distance(a.light[i], b.light[i]) <= tolerance ? 0U : 1U;
  return count;
}

glm::dvec3 pointAt(const MyrCamera& camera, glm::uvec2 size, std::size_t pixel, double depth) {
  const glm::dvec3 forward = glm::normalize(glm::make_vec3(camera.forward));
  const glm::dvec3 right = glm::normalize(glm::cross(forward, {0.0, 1.0, 0.0}));
  const glm::dvec2 place = glm::dvec2(glm::uvec2(pixel % size.x, pixel / size.x)) + 0.5 - (glm::dvec2(size) / 2.0);
  const glm::dvec2 slope = place * 2.0 * std::tan(camera.vertical_fov / 2.0) / static_cast<double>(size.y);
  return glm::make_vec3(camera.position) +
         (depth * (forward + (right * slope.x) + (glm::cross(forward, right) * slope.y)));
}

}  // namespace test
