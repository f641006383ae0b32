#include "builder/deviation.h"

#include <algorithm>

namespace myr::builder {
namespace {

/// A witness nearer than this share of the furthest says little that the surrounding vertices will not say.
constexpr float kForgettable = 0.25F;

Deviation measureFromSource(std::span<const Cluster> simplified, const Witnesses& witnesses) {
  struct Furthest {
    glm::vec3 witness{0.0F};
    float distance = 0.0F;
  };
  const TriangleTree tree(simplified);
  std::vector<Furthest> furthest(tree.size());
  Deviation deviation{.witnesses = std::vector<Witnesses>(simplified.size())};
  TriangleTree::Hit hit;
  for (const glm::vec3& witness : witnesses) {
    hit = tree.nearest(witness, hit.triangle, kForgettable * deviation.distance);
    deviation.distance = std::max(deviation.distance, hit.distance);
    if (hit.distance > furthest[hit.triangle].distance) furthest[hit.triangle] = {witness, hit.distance};
  }
  for (std::uint32_t triangle = 0; triangle < furthest.size(); ++triangle) {
    if (furthest[triangle].distance > kForgettable * deviation.distance) {
      deviation.witnesses[tree.clusterOf(triangle)].push_back(furthest[triangle].witness);
    }
  }
  return deviation;
}

/// The larger of `known` and the distance from `simplified` to the source. Its vertices lie on the source already.
float measureToSource(std::span<const Cluster> simplified, const TriangleTree& source, float known) {
  TriangleTree::Hit hit;
  for (const Cluster& cluster : simplified) {
    for (std::size_t i = 0; i < cluster.triangles.size(); ++i) {
      const Triangle t = triangleOf(cluster, i);
      for (const glm::vec3& sample : {centroid(t), (t[0] + t[1]) / 2.0F, (t[1] + t[2]) / 2.0F, (t[2] + t[0]) / 2.0F}) {
        hit = source.nearest(sample, hit.triangle, known);
        known = std::max(known, hit.distance);
      }
    }
  }
  return known;
}

}  // namespace

void addOwnWitnesses(const Cluster& cluster, Witnesses& witnesses) {
  for (const Vertex& vertex : cluster.vertices) witnesses.emplace_back(vertex.position);
  if (cluster.refined != layout::kNoGroup) return;
  for (std::size_t i = 0; i < cluster.triangles.size(); ++i) witnesses.push_back(centroid(triangleOf(cluster, i)));
}

Deviation measureDeviation(std::span<const Cluster> simplified, const Witnesses& witnesses,
                           const TriangleTree& source) {
  Deviation deviation = measureFromSource(simplified, witnesses);
  deviation.distance = measureToSource(simplified, source, deviation.distance);
  return deviation;
}

}  // namespace myr::builder
