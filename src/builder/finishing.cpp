#include "builder/finishing.h"

#include <algorithm>
#include <utility>

#include "builder/remains.h"
#include "builder/split.h"
#include "builder/thin_parts.h"

namespace myr::builder {
namespace {

/// Gives each witness to the nearest of `clusters`.
std::vector<Witnesses> shareOut(std::span<const Witnesses> witnesses, std::span<const Cluster> clusters) {
  const TriangleTree tree(clusters);
  std::vector<Witnesses> shares(clusters.size());
  std::uint32_t hint = 0;
  for (const Witnesses& some : witnesses) {
    for (const SurfacePoint& witness : some) {
      hint = tree.nearest(positionOf(witness), hint, 0.0F).triangle;
      shares[tree.clusterOf(hint)].push_back(witness);
    }
  }
  return shares;
}

/// `skirts` hang from triangles of `broad`.
void assemble(Attempt& attempt, Patch broad, Patch thin, std::vector<Skirt> skirts) {
  if (skirts.empty() && thin.indices.empty()) return;
  for (Vertex& vertex : thin.vertices) vertex.flags = (vertex.flags & format::kFaceFlags) | format::kThinVertex;
  broad.append(thin);
  broad.weld();
  std::vector<std::uint8_t> extras(broad.triangleCount());
  for (const Skirt& skirt : skirts) extras[skirt.triangle] += static_cast<std::uint8_t>(skirt.patch.triangleCount());
  std::vector<std::uint32_t> cluster_of;
  attempt.clusters = splitIntoClusters(broad, extras, cluster_of);
  attempt.deviation.witnesses = shareOut(attempt.deviation.witnesses, attempt.clusters);
  attempt.hems.resize(attempt.clusters.size());
  for (Skirt& skirt : skirts) {
    Hem& hem = attempt.hems[cluster_of[skirt.triangle]];
    hem.edges.push_back(std::move(skirt.edge));
    hem.skirt.append(skirt.patch);
    attempt.error = std::max(attempt.error, skirt.error);
  }
  for (Hem& hem : attempt.hems) hem.skirt.tidy();
}

/// A skirt would be wider than a thin part that it hung from. This drops those, and numbers the other skirts' triangles
/// among the broad ones.
void keepBroadSkirts(std::vector<Skirt>& skirts, const std::vector<bool>& is_thin) {
  std::erase_if(skirts, [&](const Skirt& skirt) { return is_thin[skirt.triangle]; });
  std::vector<std::uint32_t> numbers(is_thin.size());
  for (std::size_t i = 1; i < numbers.size(); ++i) numbers[i] = numbers[i - 1] + (is_thin[i - 1] ? 0 : 1);
  for (Skirt& skirt : skirts) skirt.triangle = numbers[skirt.triangle];
}

}  // namespace

std::vector<glm::vec3> withSharedPoints(std::span<const glm::vec3> border, const Patch& broad, const Patch& thin) {
  std::vector<glm::vec3> locked(border.begin(), border.end());
  const std::vector<bool> is_shared = broad.findAmong(thin.positions());
  for (std::size_t i = 0; i < is_shared.size(); ++i) {
    if (is_shared[i]) locked.push_back(broad.vertices[i].position);
  }
  return locked;
}

void finish(Attempt& attempt, const GroupInput& group, const MeshTraits& mesh, Patch thin) {
  const std::vector<BorderEdge> border = findBorderEdges(group.patch, group.border_edges, mesh);
  if (border.empty() && thin.indices.empty()) return;
  Patch broad = attempt.patch();
  std::vector<Skirt> skirts = hangSkirts(broad, border, group.border, attempt.error, mesh);
  assemble(attempt, std::move(broad), std::move(thin), std::move(skirts));
}

// Thin parts keep their own stretches of the border, which would otherwise go to whatever lies near.
bool widenAndFinish(Attempt& attempt, const GroupInput& group, const MeshTraits& mesh, float kept) {
  const Patch patch = attempt.patch();
  std::vector<Skirt> skirts =
      hangSkirts(patch, findBorderEdges(group.patch, group.border_edges, mesh), group.border, attempt.error, mesh);
  const std::vector<bool> is_thin = findThinParts(patch, attempt.error, mesh.drift->deformations());
  Patch thin;
  Patch broad;
  if (!is_thin.empty()) {
    thin = patch.select(is_thin, true);
    broad = patch.select(is_thin, false);
    widenThinParts(thin, withSharedPoints(group.border, broad, thin), 1.0F / std::max(kept, Remains::kLeastKept / 2.0F),
                   attempt.error / 2.0F);
  }
  if (thin.indices.empty()) {
    assemble(attempt, patch, {}, std::move(skirts));
    return false;
  }
  keepBroadSkirts(skirts, is_thin);
  assemble(attempt, std::move(broad), std::move(thin), std::move(skirts));
  return true;
}

}  // namespace myr::builder
