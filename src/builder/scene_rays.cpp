#include "builder/scene_rays.h"

#include <tbb/parallel_for.h>

namespace myr::builder {
namespace {

constexpr float kMissed = std::numeric_limits<float>::infinity();

class Ray {
 public:
  Ray(const glm::dvec3& from, const glm::dvec3& way)
      : from_(from),
        way_(way),
        pace_(1.0 / glm::mix(way, glm::dvec3(kLeastWay), glm::lessThan(glm::abs(way), glm::dvec3(kLeastWay)))) {}

  [[nodiscard]] Ray through(const glm::dmat4x3& transform) const {
    return {transform * glm::dvec4(from_, 1.0), transform * glm::dvec4(way_, 0.0)};
  }

  float operator()(const Box& box) const {
    const glm::dvec3 to_min = (glm::dvec3(box.min) - from_) * pace_;
    const glm::dvec3 to_max = (glm::dvec3(box.max) - from_) * pace_;
    const glm::dvec3 in = glm::min(to_min, to_max);
    const glm::dvec3 out = glm::max(to_min, to_max);
    const double entry = std::max({in.x, in.y, in.z, 0.0});
    return entry <= std::min({out.x, out.y, out.z}) ? static_cast<float>(entry) : kMissed;
  }

  /// Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection" (1997).
  float operator()(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) const {
    const glm::dvec3 across = glm::cross(way_, c - a);
    const glm::dvec3 along = glm::cross(from_ - a, b - a);
    const glm::dvec3 found = glm::dvec3(glm::dot(from_ - a, across), glm::dot(way_, along), glm::dot(c - a, along)) /
                             glm::dot(b - a, across);
    return found.x >= 0.0 && found.y >= 0.0 && found.x + found.y <= 1.0 && found.z >= 0.0 ? static_cast<float>(found.z)
                                                                                          : kMissed;
  }

 private:
  static constexpr double kLeastWay = 1.0e-100;

  glm::dvec3 from_;
  glm::dvec3 way_;
  glm::dvec3 pace_;
};

/// Grown by more than floats round.
Box placeBox(const Box& box, const glm::dmat4x3& transform) {
  const glm::dvec3 center = transform * glm::dvec4((glm::dvec3(box.min) + glm::dvec3(box.max)) / 2.0, 1.0);
  const glm::dmat3 sizes(glm::abs(transform[0]), glm::abs(transform[1]), glm::abs(transform[2]));
  glm::dvec3 reach = sizes * (glm::dvec3(box.max) - glm::dvec3(box.min)) / 2.0;
  reach += 1.0e-6 * (glm::length(center) + glm::length(reach));
  return {center - reach, center + reach};
}

}  // namespace

SceneRays::SceneRays(const Source& source, const std::vector<bool>& wanted)
    : source_(&source), triangles_(source.meshes.size()), of_meshes_(source.meshes.size()) {
  const std::vector<glm::dmat4> world = source.scene.worldTransforms();
  for (std::size_t node = 0; node < world.size(); ++node) {
    const std::uint32_t mesh = source.scene.nodes[node].mesh;
    if (mesh == kNone || !wanted[mesh]) continue;
    // A skin's meshes lie against each other as they were bound, wherever its first joint takes them.
    glm::dmat4 transform = source.scene.placements(node, world).front();
    transform[3] = transform * glm::dvec4(source.meshes[mesh].origin, 1.0);
    transform[3] -= glm::dvec4(source.scene.bounds.center(), 0.0);
    if (const glm::dmat4 inverse = glm::inverse(transform); isFinite(inverse)) {
      placements_.push_back({mesh, transform, inverse, maxScale(glm::dmat3(transform))});
    }
  }
  for (const Placement& placement : placements_) of_meshes_[placement.mesh].push_back(&placement);
  tbb::parallel_for(std::size_t{0}, triangles_.size(), [&](std::size_t i) {
    const TriangleMesh& mesh = source.meshes[i];
    triangles_[i] = BoxTree(wanted[i] ? mesh.triangles.size() : 0, [&](std::uint32_t triangle) {
      Box box;
      for (int corner = 0; corner < 3; ++corner) box.add(mesh.positions[mesh.triangles[triangle][corner]]);
      return box;
    });
  });
  tree_ = BoxTree(placements_.size(), [&](std::uint32_t i) {
    return placeBox(triangles_[placements_[i].mesh].bounds(), placements_[i].world_from_mesh);
  });
}

bool SceneRays::cast(const glm::dvec3& from, const glm::dvec3& way, const float& reach, std::size_t most_tests,
                     const std::function<void(const Hit&)>& visit) const {
  const Ray in_world(from, way);
  std::size_t tests = 0;
  float limit = reach;
  const auto count = [&] { limit = ++tests < most_tests ? reach : -1.0F; };
  tree_.search(in_world, limit, [&](std::uint32_t index) {
    const Placement& placement = placements_[index];
    const TriangleMesh& mesh = source_->meshes[placement.mesh];
    const Ray ray = in_world.through(placement.mesh_from_world);
    triangles_[placement.mesh].search(ray, limit, [&](std::uint32_t triangle) {
      const glm::uvec3 corners = mesh.triangles[triangle];
      const float distance = ray(mesh.positions[corners.x], mesh.positions[corners.y], mesh.positions[corners.z]);
      if (distance <= reach) visit({&placement, triangle, distance});
      count();
    });
    count();
  });
  return tests < most_tests;
}

}  // namespace myr::builder
