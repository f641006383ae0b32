// Normals that are too fine to show act as roughness: Toksvig, "Mipmapping Normal Maps" (2005). The length of their
// mean would say how much, but not once it is rounded and compressed, so it is stored apart.
#include "builder/lost_normals.h"

#include <algorithm>

#include "builder/maps.h"
#include "builder/raster.h"
#include "core/sweeps.h"

namespace myr::builder {
namespace {

constexpr std::size_t kNormalSamples = 23;
/// Of the side of a triangle: a sheet that is this near, right below a point, is taken for the one that it came from.
constexpr double kNearBelow = 1.0 / 8.0;
/// Of distances in a plane that are normally distributed: the root of their mean square, over their median.
constexpr float kRootOverMedian = 1.2F;

glm::vec3 mixNormals(const std::array<glm::i8vec2, 3>& normals, const glm::vec3& shares) {
  const glm::vec3 sum = pointAt({format::dequantizeNormal(normals[0]), format::dequantizeNormal(normals[1]),
                                 format::dequantizeNormal(normals[2])},
                                shares);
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

NormalGauge::NormalGauge(std::span<const Cluster> source, const TriangleTree& tree)
    : tree_(&tree), facets_(tree.size()) {
  constexpr std::size_t kRun = 16384;
  forRuns(tree.size(), kRun, [&](std::size_t first, std::size_t end) {
    for (auto i = static_cast<std::uint32_t>(first); i < end; ++i) {
      const Cluster& cluster = source[tree.clusterOf(i)];
      facets_[i] = {normalsOf(cornersOf(cluster, tree.indexInCluster(i))),
                    static_cast<std::uint8_t>(cluster.lost_normals)};
    }
  });
}

glm::vec3 NormalGauge::normalNear(std::uint32_t triangle, const glm::vec3& point) const {
  return mixNormals(facets_[triangle].normals, nearestShares(point, tree_->triangle(triangle)));
}

std::uint32_t NormalGauge::measure(const Cluster& simplified) const {
  double whole = 0.0;
  std::array<double, layout::kMaxClusterTriangles> passed{};
  for (std::size_t i = 0; i < simplified.triangles.size(); ++i)
    passed.at(i) = whole += areaOf(triangleOf(simplified, i));
  std::array<glm::vec3, kNormalSamples> points{};
  std::array<glm::vec3, kNormalSamples> normals{};
  std::size_t count = 0;
  for (std::size_t i = 0; i < simplified.triangles.size(); ++i) {
    for (; (static_cast<double>(count) + 0.5) * whole < passed[i] * kNormalSamples; ++count) {
      const glm::vec3 shares = evenShares(count);
      points.at(count) = pointAt(triangleOf(simplified, i), shares);
      normals.at(count) = mixNormals(normalsOf(cornersOf(simplified, i)), shares);
    }
  }
  std::array<TriangleTree::Approach, kNormalSamples> found{};
  tree_->approach(std::span(points).first(count), 0.0F, found);
  const auto near_below =
      static_cast<float>(kNearBelow * std::sqrt(whole / static_cast<double>(simplified.triangles.size())));
  std::array<float, kNormalSamples> distances{};
  std::uint32_t hint = 0;
  for (std::size_t i = 0; i < count; ++i) {
    hint = (found[i].isWithin(0.0F, near_below) ? found[i].hit
                                                : tree_->pursue(points[i], found[i], hint, 0.0F, near_below))
               .triangle;
    const glm::vec3 source = normalNear(hint, points[i]);
    // The nearest may be the far side of a thin plate.
    const float distance = std::min(glm::distance(normals[i], source), glm::distance(normals[i], -source));
    distances[i] = std::hypot(kRootOverMedian * distance, layout::lostNormalsOf(facets_[hint].lost_normals));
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
