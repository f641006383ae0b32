#include "builder/proxy/proxies.h"

#include <tbb/parallel_for.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <deque>
#include <map>

#include "builder/proxy/sculptor.h"
#include "builder/split.h"

namespace myr::builder::proxy {
namespace {

/// The loss that a face must save, where no other mesh hides it.
constexpr float kFaceWorth = 0.09F;
/// Three steps double the error.
constexpr float kErrorStep = 1.26F;
/// A proxy is a level only if it has at most this share of the triangles of the last.
constexpr double kWorthALevel = 0.8;
/// Nor is it if it covers more or less than the source by this share, since a crowd adds that up. A mesh that
/// others hide gives less of its model's outline, and may be further out.
constexpr float kMostMiscoverage = 0.08F;
/// Sculptors keep to this share of that, since the next rays will measure a little differently.
constexpr float kSculptedShare = 0.95F;
constexpr std::size_t kFewestTriangles = 4;
/// In diagonals of the mesh.
constexpr float kLargestError = 0.75F;

/// A proxy that costs too much is squeezed with each of these in turn, while that removes this share of its faces.
constexpr std::array<float, 7> kPressures{1.0F, 2.0F, 3.0F, 5.0F, 8.0F, 12.0F, 18.0F};
constexpr double kLeastRelief = 0.02;
/// A factor on the error of a proxy that has been squeezed, more of which lies at the limit of its reach.
constexpr float kSqueezedMargin = 1.09F;

/// By whether they are solid.
std::map<bool, Patch> splitIntoParts(const Patch& patch, const std::vector<bool>& is_solid) {
  std::map<bool, Patch> parts;
  for (const std::uint32_t index : patch.indices) {
    const Vertex& vertex = patch.vertices[index];
    Patch& part = parts[is_solid[vertex.material]];
    part.indices.push_back(static_cast<std::uint32_t>(part.vertices.size()));
    part.vertices.push_back(vertex);
  }
  for (auto& [key, part] : parts) part.tidy();
  std::erase_if(parts, [](const auto& part) { return part.second.indices.empty(); });
  return parts;
}

/// Of each part that is left in the level that they start from.
std::deque<Sculptor> startSculptors(const ProxyJob& job, float miscoverage) {
  const std::vector<bool> is_solid = findSolidMaterials(*job.source, *job.mesh);
  std::map<bool, Patch> subjects = splitIntoParts(*job.source, is_solid);
  std::deque<Sculptor> sculptors;
  for (const auto& [key, start] : splitIntoParts(*job.start, is_solid)) {
    Patch& subject = subjects.try_emplace(key, start).first->second;
    sculptors.emplace_back(Subject(std::move(subject), key, *job.mesh), start, job.gauge->surface(),
                           kFaceWorth * job.budget->crowding(), kSculptedShare * miscoverage);
  }
  return sculptors;
}

std::size_t countTriangles(const std::deque<Sculptor>& sculptors) {
  std::size_t count = 0;
  for (const Sculptor& sculptor : sculptors) count += sculptor.triangleCount();
  return count;
}

void squeezeTo(std::deque<Sculptor>& sculptors, std::size_t most) {
  for (const float pressure : kPressures) {
    const std::size_t before = countTriangles(sculptors);
    if (before <= most) return;
    tbb::parallel_for(std::size_t{0}, sculptors.size(), [&](std::size_t i) { sculptors[i].squeeze(pressure); });
    const auto gone = static_cast<double>(before - countTriangles(sculptors));
    if (pressure > 5.0F && gone < kLeastRelief * static_cast<double>(before)) return;
  }
}

Attempt assembleProxy(std::deque<Sculptor>& sculptors, float error, const AttemptGauge& gauge) {
  std::vector<Face> faces;
  for (Sculptor& sculptor : sculptors) std::ranges::copy(sculptor.paintFaces(), std::back_inserter(faces));
  const Patch patch = joinFaces(faces);
  if (patch.indices.empty()) return {};
  Attempt attempt{.clusters = splitIntoClusters(patch), .error = error};
  attempt.deviation.witnesses.resize(attempt.clusters.size());
  for (Cluster& cluster : attempt.clusters) cluster.lost_normals = gauge.normals().measure(cluster);
  return attempt;
}

}  // namespace

std::vector<Attempt> makeProxies(const ProxyJob& job) {
  const float miscoverage = kMostMiscoverage * std::sqrt(job.budget->crowding());
  std::deque<Sculptor> sculptors = startSculptors(job, miscoverage);
  std::vector<float> distances(sculptors.size());
  std::vector<Attempt> proxies;
  std::size_t drawn = job.drawn;
  const float last_error = kLargestError * glm::length(job.source->bounds().size());
  float next_error = job.least_error;
  float margin = 1.0F;
  while (next_error <= last_error && drawn > kFewestTriangles) {
    float error = next_error;
    tbb::parallel_for(std::size_t{0}, sculptors.size(),
                      [&](std::size_t i) { distances[i] = sculptors[i].cutFor(error); });
    // Another mesh has thrown, so some sculptors may not have started.
    if (tbb::is_current_task_group_canceling()) return {};
    if (countTriangles(sculptors) > job.budget->mostInProxy(error)) margin = kSqueezedMargin;
    squeezeTo(sculptors, job.budget->mostInProxy(error));
    const std::size_t triangles = countTriangles(sculptors);
    glm::vec2 coverages(0.0F);
    for (std::size_t i = 0; i < sculptors.size(); ++i) {
      error = std::max(error, distances[i]);
      coverages += sculptors[i].coverages();
    }
    next_error = kErrorStep * error;
    // The whole chain would be lost for want of a root.
    const bool is_last_root = next_error > last_error && !proxies.empty() && proxies.back().clusters.size() > 1;
    if (!is_last_root && (static_cast<double>(triangles) > kWorthALevel * static_cast<double>(drawn) ||
                          std::abs(coverages.x - coverages.y) > miscoverage * coverages.y))
      continue;
    Attempt proxy = assembleProxy(sculptors, (margin * error) + job.gauge->snapError(), *job.gauge);
    if (proxy.clusters.empty() || proxy.clusters.size() > layout::kMaxChildren) continue;
    drawn = triangles;
    proxies.push_back(std::move(proxy));
  }
  if (!proxies.empty() && proxies.back().clusters.size() > 1) proxies.clear();
  return proxies;
}

}  // namespace myr::builder::proxy
