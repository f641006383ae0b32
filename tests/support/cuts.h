// A plain CPU twin of the GPU's choice of clusters, and checks of what a cut looks like.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <map>
#include <vector>

#include "format/asset.h"
#include "layout/lod.h"

namespace test {

using GridPoint = std::array<float, 3>;
using GridTriangle = std::array<GridPoint, 3>;

/// Every cluster of a mesh, decoded, without its skirt.
struct DecodedMesh {
  struct Cluster {
    std::uint32_t group = 0;
    myr::layout::Cluster record{};
    std::vector<GridTriangle> triangles;
  };
  using Cut = std::vector<const Cluster*>;

  DecodedMesh(const myr::format::Asset& asset, std::uint32_t mesh);

  /// Asks about every cluster, with no tree: those whose group is `refined`, and that were made from one that is not.
  [[nodiscard]] Cut cut(const std::function<bool(std::uint32_t group)>& refined) const;
  [[nodiscard]] Cut cutFor(const myr::layout::Instance& instance, const myr::layout::Eye& eye, float pixel_error) const;
  [[nodiscard]] myr::layout::Instance instanceAt(const glm::dmat4& world_from_mesh) const;

  myr::format::Hierarchy hierarchy;
  std::vector<Cluster> clusters;
};

/// The edges that lack a partner which runs the other way.
std::vector<std::array<GridPoint, 2>> openEdges(const DecodedMesh::Cut& cut);

/// How many times a cut wraps a point of the mesh.
double windingNumber(const DecodedMesh& mesh, const DecodedMesh::Cut& cut, const glm::dvec3& point);

/// No edge is open, and the cut wraps `inside` once.
testing::AssertionResult isClosedAround(const DecodedMesh& mesh, const DecodedMesh::Cut& cut, const glm::dvec3& inside);

}  // namespace test
