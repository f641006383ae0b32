#include "builder/proxy/subject.h"

#include <algorithm>
#include <numbers>
#include <utility>

#include "builder/raster.h"
#include "builder/samples.h"

namespace myr::builder::proxy {
namespace {

constexpr float kMiddleGrey = 0.45F;
constexpr float kNormalWeight = 0.35F;
constexpr float kMaterialWeight = 0.6F;
/// Glass that is clear still reflects, so it counts as covering this much.
constexpr float kLeastOpacity = 0.4F;

/// Exporters often mark a material as masked or blended though its alpha is 1. It is solid if it is this opaque at all
/// of these points of each triangle.
constexpr float kSolidOpacity = 0.98F;
constexpr std::size_t kOpacitySamples = 8;

float opacityAt(const Material& material, const Corners& corners, const MapColors::Face& mapped,
                const glm::vec3& shares, std::uint32_t attributes) {
  if (material.transmits()) return 0.0F;
  if (material.alpha_mode == AlphaMode::kOpaque) return 1.0F;
  float alpha = material.base_color.a * mapped.alphaAt(shares);
  if ((attributes & layout::kAttributeColor) != 0)
    alpha *= glm::dot(glm::vec3(corners[0]->color.a, corners[1]->color.a, corners[2]->color.a), shares) / 255.0F;
  if (material.alpha_mode == AlphaMode::kBlend) return alpha;
  return alpha >= material.alpha_cutoff ? 1.0F : 0.0F;
}

}  // namespace

Subject::Subject(Patch patch, bool is_solid, const MeshTraits& mesh)
    : patch_(std::move(patch)),
      positions_(patch_.positions()),
      charts_(findCharts(patch_)),
      mesh_(&mesh),
      is_solid_(is_solid) {
  const glm::vec3 size = patch_.bounds().size();
  diagonal_ = glm::length(size);
  // A convex surface covers a quarter of its area, and no surface covers more than its box.
  const float box_area = 2.0F * glm::dot(size, glm::vec3(size.y, size.z, size.x));
  coverage_ = std::min(static_cast<float>(patch_.bulk().area), box_area) / 4.0F;
}

Look Subject::lookAt(const Corners& corners, const MapColors::Face& mapped, const glm::vec3& shares) const {
  const Material& material = mesh_->materials[corners[0]->material];
  glm::vec3 light = mapped.at(shares);
  light *= light;
  if (material.maps[kBaseColorMap].image == kNone) light += glm::vec3(material.base_color);
  if (material.maps[kEmissiveMap].image == kNone) light += material.emissive;
  glm::vec3 color = glm::sqrt(glm::clamp(light, 0.0F, 1.0F));
  if ((mesh_->attributes & layout::kAttributeColor) != 0)
    color *= glm::mat3(glm::vec3(corners[0]->color), glm::vec3(corners[1]->color), glm::vec3(corners[2]->color)) *
             shares / 255.0F;
  color -= kMiddleGrey;

  glm::vec3 normal(0.0F);
  for (int i = 0; i < 3; ++i)
    normal += format::dequantizeNormal(corners[static_cast<std::size_t>(i)]->normal) * (shares[i] * kNormalWeight);
  const float number = glm::fract(static_cast<float>(corners[0]->material) * std::numbers::phi_v<float>) - 0.5F;
  const Look look{.color = {color.r, color.g, color.b, 1.0F},
                  .shape = {normal.x, normal.y, normal.z, kMaterialWeight * number}};
  if (is_solid_) return look;
  const float opacity = opacityAt(material, corners, mapped, shares, mesh_->attributes);
  return {look.color * glm::mix(material.alpha_mode == AlphaMode::kMask ? 0.0F : kLeastOpacity, 1.0F, opacity),
          look.shape * kLeastOpacity};
}

std::vector<bool> findSolidMaterials(const Patch& patch, const MeshTraits& mesh) {
  std::vector<bool> is_solid(mesh.materials.size());
  for (const Vertex& vertex : patch.vertices)
    is_solid[vertex.material] = mesh.materials[vertex.material].needs_of_variants.alpha_mode == AlphaMode::kOpaque;
  for (std::size_t i = 0; i < patch.triangleCount(); ++i) {
    const Corners corners = cornersOf(patch, i);
    const Material& material = mesh.materials[corners[0]->material];
    if (!is_solid[corners[0]->material] || material.builtAlphaMode() == AlphaMode::kOpaque) continue;
    const MapColors::Face mapped = mesh.colors->on(corners, 0.0F);
    for (std::size_t j = 0; j < kOpacitySamples; ++j) {
      if (opacityAt(material, corners, mapped, evenShares(j), mesh.attributes) < kSolidOpacity)
        is_solid[corners[0]->material] = false;
    }
  }
  return is_solid;
}

}  // namespace myr::builder::proxy
