#include "support/clusters.h"

#include <algorithm>

#include "format/page_encoder.h"
#include "format/uvs.h"

namespace test {
namespace {

using namespace myr;

constexpr std::uint32_t kMaterials = 3;

format::Cluster randomCluster(Random& random, std::uint32_t attributes) {
  const glm::dvec3 reach = glm::exp2(glm::dvec3(random.below(23), random.below(23), random.below(23))) - 1.0;
  const bool is_wide = (attributes & layout::kAttributeWideUvs) != 0;
  const double uv_reach = std::exp2(is_wide ? random.between(-30.0F, 27.0F) : random.between(-14.0F, 10.9F));
  const double exponent_reach = is_wide ? random.below(2) * (format::kMaxUvExponent + 0.9) : 0.0;
  const auto randomUv = [&] {
    const glm::vec2 uv = randomPoint(random) * uv_reach;
    return format::quantizeUv(uv, randomPoint(random) * exponent_reach);
  };
  const std::uint32_t materials = 1 + random.below(kMaterials);
  const double parts = random.below(2) == 0 ? 1.0 : std::exp2(random.below(40));  // of a step
  format::Cluster cluster;
  if (random.below(2) == 0) cluster.depth_bias = {random.between(-9.0F, 9.0F)};
  cluster.vertices.resize(std::size_t{materials} * (3 + random.below((layout::kMaxClusterVertices / materials) - 2)));
  for (std::size_t i = 0; i < cluster.vertices.size(); ++i) {
    cluster.vertices[i] = {.position = (glm::round(randomPoint(random) * reach * parts) / parts) + 0.0,
                           .uv = randomUv(),
                           .second_uv = randomUv(),
                           .color = glm::u8vec4(random.below(256), random.below(3), 255, random.below(256)),
                           .normal = format::quantizeNormal(randomPoint(random)),
                           .tangent = glm::i8vec2(random.below(256), random.below(2)),
                           .material = static_cast<std::uint32_t>(i % materials)};
    if (cluster.depth_bias) cluster.vertices[i].ranks = glm::ivec2(random.below(16), random.below(16)) - 8;
  }
  if ((attributes & layout::kAttributeMoreUvs) != 0) cluster.more_uvs.resize(1 + random.below(kMaxUvSets - 2));
  for (std::vector<glm::ivec2>& set : cluster.more_uvs)
    std::generate_n(std::back_inserter(set), cluster.vertices.size(), randomUv);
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

/// Of `count` different ones among `bones` bones from `first` on.
std::array<format::Influence, layout::kMaxInfluences> randomInfluences(Random& random, std::uint32_t first,
                                                                       std::uint32_t bones, std::uint32_t count) {
  std::array<format::Influence, layout::kMaxInfluences> influences{};
  const std::uint32_t start = random.below(bones);
  std::uint32_t left = layout::kWholeWeight;
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t weight = i + 1 == count ? left : 1 + random.below(left / 2);
    influences[i] = {static_cast<std::uint16_t>(first + ((start + i) % bones)), static_cast<std::uint16_t>(weight)};
    left -= weight;
  }
  std::ranges::stable_sort(influences, std::greater{}, &format::Influence::weight);
  return influences;
}

void deformAtRandom(Random& random, const format::Hierarchy& mesh, format::Cluster& cluster) {
  const std::uint32_t bones = 1 + random.below(std::size_t{1} << random.below(11));
  const std::uint32_t first = mesh.bones.empty() ? 0 : random.below(mesh.bones.size() - bones + 1);
  const std::uint32_t most = 1 + random.below(std::min(bones, layout::kMaxInfluences));
  cluster.deformations.resize(cluster.vertices.size());
  for (format::Deformation& vertex : cluster.deformations) {
    if (!mesh.bones.empty()) vertex.influences = randomInfluences(random, first, bones, 1 + random.below(most));
  }
  for (std::uint32_t target = 0; target < mesh.morph_reaches.size(); ++target) {
    if (random.below(mesh.morph_reaches.size()) >= 2) continue;
    const double reach = std::exp2(random.below(23));
    for (format::Deformation& vertex : cluster.deformations) {
      const format::Morph morph{target, randomPoint(random) * reach, randomPoint(random) * 254.0};
      if (random.below(4) > 0 && morph != format::Morph{target}) vertex.morphs.push_back(morph);
    }
  }
}

}  // namespace

RandomGroup::RandomGroup(std::uint64_t seed, bool deforms)
    : mesh{.attributes = layout::kKnownAttributes & ~(deforms ? 0 : layout::kAttributeDeformation)} {
  Random random(seed);
  if (seed % 3 == 0) mesh.attributes &= ~(layout::kAttributeWideUvs | layout::kAttributeMoreUvs);
  if (deforms) {
    mesh.bones.resize(seed % 4 == 1 ? 0 : 2000);
    mesh.morph_reaches.resize(seed % 4 == 2 ? 0 : 300);
  }
  clusters.resize(1 + random.below(layout::kMaxChildren));
  format::GroupRecord record{.cluster_count = static_cast<std::uint16_t>(clusters.size())};
  for (format::Cluster& cluster : clusters) {
    cluster = randomCluster(random, mesh.attributes);
    if (deforms) deformAtRandom(random, mesh, cluster);
    record.triangles += static_cast<std::uint32_t>(cluster.triangles.size());
  }
  mesh.groups.push_back({.record = record});
  words = format::encodePage(clusters, mesh.attributes, std::vector<Material>(kMaterials));
}

format::Page RandomGroup::open(std::vector<std::uint32_t> page) const { return {std::move(page), mesh, 0, kMaterials}; }

}  // namespace test
