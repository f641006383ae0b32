#include "support/clusters.h"

#include "format/page_encoder.h"

namespace test {
namespace {

using namespace myr;

constexpr std::uint32_t kMaterials = 3;

format::Cluster randomCluster(Random& random) {
  const glm::dvec3 reach = glm::exp2(glm::dvec3(random.below(23), random.below(23), random.below(23))) - 1.0;
  const double uv_reach = std::exp2(random.between(-14.0F, 11.0F));
  const std::uint32_t materials = 1 + random.below(kMaterials);
  format::Cluster cluster;
  cluster.vertices.resize(std::size_t{materials} * (3 + random.below((layout::kMaxClusterVertices / materials) - 2)));
  for (std::size_t i = 0; i < cluster.vertices.size(); ++i) {
    cluster.vertices[i] = {.position = randomPoint(random) * reach,
                           .uv = format::quantizeUv(randomPoint(random) * uv_reach),
                           .second_uv = format::quantizeUv(randomPoint(random) * uv_reach),
                           .color = glm::u8vec4(random.below(256), random.below(3), 255, random.below(256)),
                           .normal = format::quantizeNormal(randomPoint(random)),
                           .tangent = glm::i8vec2(random.below(256), random.below(2)),
                           .material = static_cast<std::uint32_t>(i % materials)};
  }
  const std::size_t triangles = 1 + random.below(layout::kMaxClusterTriangles);
  while (cluster.triangles.size() < triangles) {
    const auto pick = [&] { return materials * random.below(cluster.vertices.size() / materials); };
    const glm::uvec3 corners = glm::uvec3{pick(), pick(), pick()} + random.below(materials);
    if (corners.x != corners.y && corners.y != corners.z && corners.z != corners.x) {
      cluster.triangles.emplace_back(corners);
    }
  }
  return cluster;
}

}  // namespace

RandomGroup::RandomGroup(std::uint64_t seed) {
  Random random(seed);
  clusters.resize(1 + random.below(layout::kMaxChildren));
  for (format::Cluster& cluster : clusters) cluster = randomCluster(random);
  words = format::encodePage(clusters, layout::kKnownAttributes, std::vector<Material>(kMaterials));
}

format::Page RandomGroup::open(std::vector<std::uint32_t> page) const {
  format::GroupRecord record{.cluster_count = static_cast<std::uint16_t>(clusters.size())};
  for (const format::Cluster& cluster : clusters) {
    record.triangles += static_cast<std::uint32_t>(cluster.triangles.size());
  }
  return {std::move(page), {.attributes = layout::kKnownAttributes, .groups = {{.record = record}}}, 0, kMaterials};
}

}  // namespace test
