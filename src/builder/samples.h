// Points of a surface that remember its look, for telling whether a coarser triangle can stand for them.
#pragma once

#include <span>
#include <vector>

#include "builder/facet.h"
#include "builder/map_colors.h"

namespace myr::builder {

/// Lengths are in grid steps.
struct SurfaceSample {
  glm::vec3 position{0.0F};
  std::uint32_t triangle = kNone;  ///< That it was taken from.
  std::uint32_t face = 0;          ///< As Vertex::face.
  std::uint32_t chart = 0;         ///< As findCharts gives them.
  std::uint32_t deformation = 0;
  float area = 0.0F;       ///< That it stands for; 0 at a corner.
  glm::vec3 facing{0.0F};  ///< Its triangle's normal; not of unit length.
  glm::vec3 normal{0.0F};
  glm::vec4 color{0.0F};   ///< From 0 to 1.
  glm::vec3 mapped{0.0F};  ///< As MapColors gives it.
  /// A look that is lost shows no more than the size of what had it: the width of the smooth region of one colour
  /// around the sample, and the side of what all of its material there covers.
  float width = 0.0F;
  float bulk = 0.0F;
};

/// For each triangle, a number that it shares with those that it is joined to by vertices. Within one such chart, a map
/// can only slide, which is measured apart. Between two, it can be of any other colour.
std::vector<std::uint32_t> findCharts(const Patch& patch);

/// Each corner, and points about `spacing` apart on each triangle, up to a limit. `points` is from findPoints.
std::vector<SurfaceSample> sampleSurface(const Patch& patch, std::span<const std::uint32_t> points, float spacing,
                                         const MapColors& colors);

/// A triangle, as samples are compared with it.
class StandIn {
 public:
  StandIn() = default;
  StandIn(const Corners& corners, std::uint32_t chart, const MapColors::Face& mapped);

  [[nodiscard]] const Triangle& triangle() const { return positions_; }
  /// Not of unit length.
  [[nodiscard]] const glm::vec3& facing() const { return edges_.normal(); }
  [[nodiscard]] float squaredDistanceTo(const glm::vec3& point) const { return edges_.squaredDistanceTo(point); }
  /// The error of drawing this in place of a sample: their distance, or the size of a change of look. Nothing stands
  /// for what moves apart from it. Any result from `limit` up may be too small.
  [[nodiscard]] float errorFor(const SurfaceSample& sample, float limit) const;

 private:
  EdgeLanes edges_;
  Triangle positions_{};
  float width_ = 0.0F;
  std::uint32_t face_ = 0;
  std::uint32_t chart_ = 0;
  std::uint32_t deformation_ = 0;
  Triangle normals_{};
  glm::mat3x4 colors_{0.0F};
  MapColors::Face mapped_;
};

/// Gives each vertex of `patch` that is not `fixed` the mean normal and colour of the samples around it. Their
/// triangles are those of the patch.
void fitShading(Patch& patch, std::span<const SurfaceSample> samples, const std::vector<bool>& fixed,
                std::uint32_t attributes);

}  // namespace myr::builder
