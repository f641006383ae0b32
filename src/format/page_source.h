// Pages that are made as they are asked for. Their hierarchy need have no end, so it has no tables and no one grid.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/scene_description.h"
#include "format/cluster.h"

namespace myr::format {

/// A source's own name for a group.
using GroupKey = std::array<std::int64_t, 4>;

/// What is known of a group before its page is made. Lengths are in the mesh's units.
struct GroupOutline {
  glm::dvec3 center{0.0};
  double reach = 0.0;   ///< Its clusters lie within this of the centre along each axis.
  double radius = 0.0;  ///< Of its LOD sphere.
  double error = 0.0;
  std::uint32_t level = 0;
  std::uint32_t max_clusters = 0;
  std::uint32_t max_vertices = 0;  ///< Over all its clusters.
  std::vector<GroupKey> parents;

  void validate() const;
  /// The most that its page can take.
  [[nodiscard]] std::size_t pageBytes() const;
};

struct ExactCluster {
  Cluster cluster;  ///< Complete but for its positions and `refined`.
  std::vector<glm::dvec3> positions;
  std::optional<GroupKey> refined;
};

class PageSource {
 public:
  PageSource() = default;
  PageSource(PageSource&&) = delete;
  virtual ~PageSource() = default;

  /// Any threads may call these at once.
  [[nodiscard]] virtual GroupOutline outline(const GroupKey& key) const = 0;
  [[nodiscard]] virtual std::vector<ExactCluster> generate(const GroupKey& key) const = 0;

  std::string name;
  GroupKey root{};
  std::uint32_t max_groups = 0;
  std::vector<Material> materials;
};

layout::Frame makeFrame(const glm::dvec3& origin, double step);

/// Packs a Frame for each cluster, then an ordinary page on that frame's grid, then the exact positions.
/// Fails if the clusters do not keep to the outline.
std::vector<std::uint32_t> encodeExactPage(std::span<const ExactCluster> clusters, const GroupOutline& outline,
                                           std::span<const Material> materials);

}  // namespace myr::format
