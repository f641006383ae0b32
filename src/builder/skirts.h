// Keeps a simplified open border closed against whatever met it in the source: another mesh, an instance, or a file
// that the builder never sees.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "builder/simplify.h"

namespace myr::builder {

/// An edge of a mesh's open border or of an abutment's outline, and the edges of the source that it stands for.
struct BorderEdge {
  using Segment = std::array<Vertex, 2>;

  Segment ends;
  glm::vec3 normal{0.0F};  ///< Of the source beside it; not of unit length.
  std::vector<Segment> source;
  std::uint32_t abutment = kNone;
};

/// What reaches from one simplified edge of the border to the source's.
struct Skirt {
  std::uint32_t triangle = 0;  ///< That has the edge. The two must be in one cluster.
  BorderEdge edge;
  Patch patch;         ///< May be empty.
  float error = 0.0F;  ///< The least that its cluster may claim.
};

/// The corners at which an edge starts that no other triangle has.
std::vector<std::uint32_t> findOpenCorners(const Patch& patch, const DeformationTable& deformations);

/// The whole border of a group: `carried`, which are the edges of its clusters' skirts, and those that are the source's
/// own. It leaves out what is blended.
std::vector<BorderEdge> findBorderEdges(const Patch& group, std::span<const BorderEdge> carried,
                                        const MeshTraits& mesh);

/// One for each edge of the border that is not the source's own, once a group that had `before` has become
/// `simplified`, at `error`. `locked` are the points that it shares with other groups.
std::vector<Skirt> hangSkirts(const Patch& simplified, std::span<const BorderEdge> before,
                              std::span<const glm::vec3> locked, float error, const MeshTraits& mesh);

}  // namespace myr::builder
