// demo:shore: one surface, cut into patches that each have an image, as a drone's scan is.
#include <cmath>

#include "demos/demos.h"
#include "demos/model.h"
#include "demos/shingle.h"

namespace app::demos {
namespace {

constexpr int kPatchTexels = 4096;
constexpr float kTexelMetres = 0.001F;
constexpr float kPatchMetres = kPatchTexels * kTexelMetres;
constexpr std::uint32_t kPatchCells = 80;

/// They are numbered in growing squares, so a patch is the same however many there are.
glm::ivec2 patchOf(std::uint32_t number) {
  const auto ring = static_cast<int>(std::sqrt(number));
  const int along = static_cast<int>(number) - (ring * ring);
  return along <= ring ? glm::ivec2(ring, along) : glm::ivec2(along - ring - 1, ring);
}

bool paintPatch(void* /*user*/, std::uint32_t image, std::uint8_t* texels) {
  paintShingle(patchOf(image) * kPatchTexels, kPatchTexels, kTexelMetres,
               {reinterpret_cast<glm::u8vec4*>(texels), std::size_t{kPatchTexels} * kPatchTexels});
  return true;
}

void addPatch(Mesh& mesh, glm::ivec2 patch, std::uint32_t material) {
  mesh.addGrid(glm::uvec2(kPatchCells), material, [&](std::uint32_t column, std::uint32_t row) {
    const glm::vec2 uv = mesh.uvs.emplace_back(glm::vec2(column, kPatchCells - row) / float{kPatchCells});
    const glm::vec2 place = (glm::vec2(patch) + uv) * kPatchMetres;
    return Point{{place.x, shingleHeight(place), place.y}};
  });
}

}  // namespace

myriad::Source makeShore(double size) {
  const auto across = static_cast<std::uint32_t>(std::max(std::lround(16.0 * std::sqrt(size)), 1L));
  Model model;
  Mesh ground{.name = "shore"};
  for (std::uint32_t i = 0; i < across * across; ++i) {
    const MyrMap map{.present = true,
                     .image = model.addImage(glm::uvec2(kPatchTexels), MYR_IMAGE_COLOR),
                     .wrap = {MYR_WRAP_CLAMP, MYR_WRAP_CLAMP}};
    addPatch(ground, patchOf(i),
             model.addMaterial({.base_color = {1, 1, 1, 1}, .roughness = 0.8F, .base_color_map = map}));
  }
  ground.colors.clear();
  model.place(model.addMesh(std::move(ground)), glm::dmat4(1.0));

  const float side = static_cast<float>(across) * kPatchMetres;
  const auto above = [&](glm::vec2 share, float metres) {
    return glm::dvec3(share.x * side, shingleHeight(share * side) + metres, share.y * side);
  };
  model.addCamera("walk", above({0.1F, 0.1F}, 1.5F), above({0.16F, 0.16F}, 0.0F), 60.0);
  model.addCamera("close", above({0.35F, 0.3F}, 1.0F), above({0.355F, 0.305F}, 0.0F), 60.0);
  model.addCamera("low", above({0.55F, 0.6F}, 0.8F), above({0.7F, 0.7F}, 0.0F), 60.0);
  model.addCamera("air", above({0.95F, 0.95F}, side / 4), above({0.6F, 0.6F}, 0.0F), 60.0);
  return model.toSource({.read = paintPatch});
}

}  // namespace app::demos
