#include "import/materials.h"

#include <algorithm>

namespace myr::import {
namespace {

/// For each material, the least alpha of a vertex that uses it.
std::vector<std::uint8_t> leastVertexAlphas(const Source& source) {
  std::vector<std::uint8_t> alphas(source.scene.materials.size(), 255);
  for (const TriangleMesh& mesh : source.meshes) {
    if (mesh.colors.empty()) continue;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
      const glm::uvec3& corners = mesh.triangles[i];
      std::uint8_t& least = alphas[mesh.materials[i]];
      least = std::min({least, mesh.colors[corners.x].a, mesh.colors[corners.y].a, mesh.colors[corners.z].a});
    }
  }
  for (const Variant& variant : source.scene.variants) {
    for (const auto [from, to] : variant.swaps) alphas[to] = std::min(alphas[to], alphas[from]);
  }
  return alphas;
}

std::uint8_t leastAlpha(const SourceImage& source) {
  return std::ranges::min(source.load()->texels, {}, [](glm::u8vec4 texel) { return texel.a; }).a;
}

}  // namespace

void findOpaqueMaterials(Source& source) {
  const std::vector<std::uint8_t> of_vertices = leastVertexAlphas(source);
  std::vector<std::optional<std::uint8_t>> of_images(source.images.size());
  for (std::size_t i = 0; i < of_vertices.size(); ++i) {
    Material& material = source.scene.materials[i];
    if (material.alpha_mode == AlphaMode::kOpaque) continue;
    float least = material.base_color.a * (static_cast<float>(of_vertices[i]) / 255.0F);
    if (const std::uint32_t image = material.maps[kBaseColorMap].image; image != kNone) {
      std::optional<std::uint8_t>& known = of_images[image];
      if (!known) known = leastAlpha(source.images[image]);
      least *= static_cast<float>(*known) / 255.0F;
    }
    if (least >= (material.alpha_mode == AlphaMode::kMask ? material.alpha_cutoff : 1.0F)) {
      material.alpha_mode = AlphaMode::kOpaque;
    }
  }
}

void dropUnusedImages(Source& source) {
  std::vector<SourceImage> kept;
  std::vector<std::uint32_t> number(source.images.size(), kNone);
  for (Material& material : source.scene.materials) {
    for (Map& map : material.maps) {
      if (map.image == kNone) continue;
      if (number[map.image] == kNone) {
        number[map.image] = static_cast<std::uint32_t>(kept.size());
        kept.push_back(std::move(source.images[map.image]));
      }
      map.image = number[map.image];
    }
  }
  source.images = std::move(kept);
}

}  // namespace myr::import
