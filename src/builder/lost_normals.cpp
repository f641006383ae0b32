// Normals that are too fine to show act as roughness: Toksvig, "Mipmapping Normal Maps" (2005). The length of their
// mean would say how much, but not once it is rounded and compressed, so it is stored apart.
#include "builder/lost_normals.h"

#include <algorithm>

#include "builder/maps.h"
#include "builder/raster.h"

namespace myr::builder {
namespace {

constexpr std::size_t kNormalSamples = 23;
/// Of distances in a plane that are normally distributed: the root of their mean square, over their median.
constexpr float kRootOverMedian = 1.2F;

glm::vec3 mixNormals(const std::array<glm::i8vec2, 3>& normals, const glm::vec3& shares) {
  const glm::vec3 sum = glm::mat3(format::dequantizeNormal(normals[0]), format::dequantizeNormal(normals[1]),
                                  format::dequantizeNormal(normals[2])) *
                        shares;
  return sum / std::max(glm::length(sum), 1.0e-6F);
}

std::array<glm::i8vec2, 3> normalsOf(const Corners& corners) {
  return {corners[0]->normal, corners[1]->normal, corners[2]->normal};
}

std::uint32_t nearestStep(float distance) {
  std::uint32_t step = 0;
  while (step + 1 < layout::kLostNormalsSteps && 1.2F * distance >= layout::lostNormalsOf(step + 1)) ++step;
  return step;
}

}  // namespace

NormalGauge::NormalGauge(std::span<const Cluster> source, const TriangleTree& tree) : tree_(&tree) {
  facets_.reserve(tree.size());
  for (std::uint32_t i = 0; i < tree.size(); ++i) {
    const Cluster& cluster = source[tree.clusterOf(i)];
    facets_.push_back(
        {normalsOf(cornersOf(cluster, tree.indexInCluster(i))), static_cast<std::uint8_t>(cluster.lost_normals)});
  }
}

glm::vec3 NormalGauge::normalNear(std::uint32_t triangle, const glm::vec3& point) const {
  const Triangle corners = tree_->triangle(triangle);
  const glm::dmat3 from_point(corners[0] - point, corners[1] - point, corners[2] - point);
  const glm::dmat3 areas(glm::cross(from_point[1], from_point[2]), glm::cross(from_point[2], from_point[0]),
                         glm::cross(from_point[0], from_point[1]));
  const glm::dvec3 shares = glm::max((areas[0] + areas[1] + areas[2]) * areas, 1.0e-30);
  return mixNormals(facets_[triangle].normals, shares / (shares.x + shares.y + shares.z));
}

std::uint32_t NormalGauge::measure(const Cluster& simplified) const {
  double whole = 0.0;
  for (std::size_t i = 0; i < simplified.triangles.size(); ++i) whole += areaOf(triangleOf(simplified, i));
  std::array<float, kNormalSamples> distances{};
  std::size_t count = 0;
  std::uint32_t hint = 0;
  double passed = 0.0;
  for (std::size_t i = 0; i < simplified.triangles.size(); ++i) {
    const Triangle corners = triangleOf(simplified, i);
    for (passed += areaOf(corners); (static_cast<double>(count) + 0.5) * whole < passed * kNormalSamples; ++count) {
      const glm::vec3 shares = evenShares(count);
      const glm::vec3 point = glm::mat3(corners[0], corners[1], corners[2]) * shares;
      hint = tree_->nearest(point, hint, 0.0F).triangle;
      const glm::vec3 own = mixNormals(normalsOf(cornersOf(simplified, i)), shares);
      const glm::vec3 source = normalNear(hint, point);
      // The nearest may be the far side of a thin plate.
      const float distance = std::min(glm::distance(own, source), glm::distance(own, -source));
      distances.at(count) = std::hypot(kRootOverMedian * distance, layout::lostNormalsOf(facets_[hint].lost_normals));
    }
  }
  std::ranges::nth_element(distances, distances.begin() + (kNormalSamples / 2));
  return nearestStep(distances[kNormalSamples / 2]);
}

void recordLostNormals(std::span<Image> levels) {
  for (std::size_t level = 1; level < levels.size(); ++level) {
    const Image& fine = levels[level - 1];
    Image& coarse = levels[level];
    const glm::uvec2 block = fine.size / coarse.size;
    for (std::uint32_t i = 0; i < coarse.texels.size(); ++i) {
      const glm::uvec2 first = glm::uvec2(i % coarse.size.x, i / coarse.size.x) * fine.size / coarse.size;
      // What the finer texels had lost, and how far they stray themselves. A normal spans twice as much as a byte.
      int sum = 0;
      for (std::uint32_t j = 0; j < block.x * block.y; ++j) {
        const glm::ivec4 texel = fine.texels[((first.y + (j / block.x)) * fine.size.x) + first.x + (j % block.x)];
        const glm::ivec4 stray(2 * (glm::ivec3(texel) - glm::ivec3(coarse.texels[i])), level == 1 ? 0 : 255 - texel.a);
        sum += (stray.x * stray.x) + (stray.y * stray.y) + (stray.z * stray.z) + (stray.w * stray.w);
      }
      const float lost = std::sqrt(static_cast<float>(sum) / static_cast<float>(block.x * block.y));
      coarse.texels[i].a = static_cast<std::uint8_t>(255 - std::min(std::lround(lost), 255L));
    }
  }
}

}  // namespace myr::builder
