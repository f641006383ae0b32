#include "builder/deviation.h"

#include <algorithm>

namespace myr::builder {
namespace {

/// A witness nearer than this share of the furthest says little that the surrounding vertices will not say.
constexpr float kForgettable = 0.25F;
constexpr glm::vec3 kThirds(1.0F / 3.0F);

glm::vec3 centroidOf(const std::array<Anchor, 3>& corners) {
  return centroid({corners[0].position, corners[1].position, corners[2].position});
}

Deviation measureFromSource(std::span<const Cluster> simplified, const Witnesses& witnesses, const DriftGauge& drift) {
  struct Furthest {
    const Witness* witness = nullptr;
    float distance = 0.0F;
  };
  const Surface surface(simplified, drift);
  std::vector<Furthest> furthest(surface.tree().size());
  Deviation deviation{.witnesses = std::vector<Witnesses>(simplified.size())};
  TriangleTree::Hit hit;
  for (const Witness& witness : witnesses) {
    hit = surface.nearest(centroidOf(witness), {witness, kThirds}, hit.triangle, kForgettable * deviation.distance);
    deviation.distance = std::max(deviation.distance, hit.distance);
    if (hit.distance > furthest[hit.triangle].distance) furthest[hit.triangle] = {&witness, hit.distance};
  }
  for (std::uint32_t triangle = 0; triangle < furthest.size(); ++triangle) {
    if (furthest[triangle].distance > kForgettable * deviation.distance) {
      deviation.witnesses[surface.tree().clusterOf(triangle)].push_back(*furthest[triangle].witness);
    }
  }
  return deviation;
}

}  // namespace

float measureToSource(std::span<const Cluster> simplified, const Surface& source, float known) {
  TriangleTree::Hit hit;
  const auto sample = [&](const glm::vec3& position, const SurfacePoint& point) {
    hit = source.nearest(position, point, hit.triangle, known);
    known = std::max(known, hit.distance);
  };
  for (const Cluster& cluster : simplified) {
    for (const Vertex& vertex : cluster.vertices) {
      const Anchor anchor{vertex.position, vertex.deformation};
      sample(anchor.position, {{anchor, anchor, anchor}, kThirds});
    }
    for (std::size_t i = 0; i < cluster.triangles.size(); ++i) {
      const std::array<Anchor, 3> t = anchorsOf(cluster, i);
      sample(centroidOf(t), {t, kThirds});
      sample((t[0].position + t[1].position) / 2.0F, {t, {0.5F, 0.5F, 0.0F}});
      sample((t[1].position + t[2].position) / 2.0F, {t, {0.0F, 0.5F, 0.5F}});
      sample((t[2].position + t[0].position) / 2.0F, {t, {0.5F, 0.0F, 0.5F}});
    }
  }
  return known;
}

void addOwnWitnesses(const Cluster& cluster, Witnesses& witnesses) {
  for (const Vertex& vertex : cluster.vertices) {
    const Anchor anchor{vertex.position, vertex.deformation};
    witnesses.push_back({anchor, anchor, anchor});
  }
  if (cluster.refined != layout::kNoGroup) return;
  for (std::size_t i = 0; i < cluster.triangles.size(); ++i) witnesses.push_back(anchorsOf(cluster, i));
}

Deviation measureDeviation(std::span<const Cluster> simplified, const Witnesses& witnesses, const Surface& source) {
  Deviation deviation = measureFromSource(simplified, witnesses, source.drift());
  deviation.distance = measureToSource(simplified, source, deviation.distance);
  return deviation;
}

}  // namespace myr::builder
