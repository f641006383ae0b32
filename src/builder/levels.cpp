// The groups of a level are built in parallel, each into a place of its own, so the thread count cannot show.
#include "builder/levels.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "builder/layers.h"
#include "builder/lod_bounds.h"
#include "core/error.h"
#include "format/page_encoder.h"

namespace myr::builder {
namespace {

/// A cluster is far ahead if its error is this many times the median, of at least this many.
constexpr float kAhead = 3.0F;
constexpr std::size_t kLeastToWait = 8;

/// Splitting left room for it.
Cluster withSkirt(Cluster cluster, const Patch& skirt) {
  const glm::uvec3 first(static_cast<std::uint32_t>(cluster.vertices.size()));
  cluster.vertices.insert(cluster.vertices.end(), skirt.vertices.begin(), skirt.vertices.end());
  for (std::size_t i = 0; i < skirt.indices.size(); i += 3) {
    cluster.triangles.emplace_back(first + glm::uvec3(skirt.indices[i], skirt.indices[i + 1], skirt.indices[i + 2]));
  }
  return cluster;
}

}  // namespace

Levels::Levels(std::vector<Cluster> clusters, const QuantizedMesh& mesh, std::span<const Material> materials,
               const TrianglesDone& done)
    : mesh_(&mesh), materials_(materials), done_(&done), bones_(mesh.deformations.bones), pending_(clusters.size()) {
  tbb::parallel_for(std::size_t{0}, clusters.size(), [&](std::size_t i) {
    pending_[i].bounds = boundVertices(clusters[i].vertices);
    pending_[i].cluster = std::move(clusters[i]);
  });
}

std::size_t Levels::triangleCount() const {
  std::size_t count = 0;
  for (const Pending& pending : pending_) count += pending.cluster.triangles.size();
  return count;
}

std::size_t Levels::skirtTriangleCount() const {
  std::size_t count = 0;
  for (const Pending& pending : pending_) count += pending.hem.skirt.triangleCount();
  return count;
}

float Levels::largestError() const {
  float error = 0.0F;
  for (const Pending& pending : pending_) error = std::max(error, pending.bounds.error);
  return error;
}

std::vector<Cluster> Levels::clusters() const {
  std::vector<Cluster> result(pending_.size());
  tbb::parallel_for(std::size_t{0}, result.size(), [&](std::size_t i) { result[i] = pending_[i].cluster; });
  return result;
}

Patch Levels::patch() const {
  Patch result;
  for (const Pending& pending : pending_) result.append(pending.cluster);
  return result;
}

bool Levels::buildLevel(const Simplify& simplify, Pace pace, std::span<const glm::vec3> locked) {
  const std::size_t level_clusters = pending_.size();
  std::vector<Pending> next = pace == Pace::kEven ? takeThoseAhead() : std::vector<Pending>{};
  const bool some_wait = !next.empty();
  std::vector<glm::vec3> held(locked.begin(), locked.end());
  for (const Pending& waiting : next)
    std::ranges::transform(waiting.cluster.vertices, std::back_inserter(held), &Vertex::position);
  std::vector<const Cluster*> members(pending_.size());
  std::ranges::transform(pending_, members.begin(), [](const Pending& pending) { return &pending.cluster; });
  const std::vector<Partition> partitions = partitionClusters(members, clustersThatFitAPage(), held);
  std::vector<std::optional<Group>> results(partitions.size());
  tbb::parallel_for(std::size_t{0}, partitions.size(),
                    [&](std::size_t i) { results[i] = simplifyGroup(partitions[i], level_clusters, simplify); });

  // Clusters that could not be simplified try again on the next level, among other neighbours.
  for (std::size_t i = 0; i < partitions.size(); ++i) {
    std::optional<Group>& result = results[i];
    if (!result) {
      for (const std::uint32_t member : partitions[i].members) next.push_back(std::move(pending_[member]));
      continue;
    }
    keepGroup(std::move(*result), next);
  }
  pending_ = std::move(next);
  if (!groups_.empty()) level_ = std::max(level_, groups_.back().leaf.level + 1);
  return some_wait;
}

void Levels::replaceLevel(Attempt attempt) {
  Partition whole{.members = std::vector<std::uint32_t>(pending_.size())};
  std::iota(whole.members.begin(), whole.members.end(), 0);
  has_proxies_ = true;
  const float error = attempt.error;
  for (Pending& pending : pending_) pending.bounds.error = std::min(pending.bounds.error, error);
  std::optional<Group> group =
      simplifyGroup(whole, pending_.size(), [&](const GroupInput&) { return std::move(attempt); });
  pending_.clear();
  if (!group) return;
  for (Group& earlier : groups_) {
    if (earlier.leaf.node.error <= error) continue;
    earlier.leaf.node.error = error;
    earlier.leaf.node.sphere = group->leaf.node.sphere;
  }
  keepGroup(std::move(*group), pending_);
  ++level_;
}

void Levels::rewind(Mark mark) {
  pending_ = std::move(mark.pending);
  groups_.resize(mark.groups);
  level_ = mark.level;
  raiseErrors(0.0F);
}

void Levels::raiseErrors(float least) {
  for (Pending& pending : pending_) {
    if (pending.cluster.refined == layout::kNoGroup) continue;
    pending.bounds.error = std::max(pending.bounds.error, least);
    groups_[pending.cluster.refined].leaf.node.error = pending.bounds.error;
  }
}

void Levels::absorb(Levels&& other) {
  Levels taken = std::move(other);
  const auto renumber = [first = static_cast<std::uint32_t>(groups_.size())](std::uint32_t& group) {
    if (group != layout::kNoGroup) group += first;
  };
  for (Group& group : taken.groups_) {
    for (std::uint32_t i = 0; i < group.record.cluster_count; ++i) renumber(format::refinedGroupOf(group.page, i));
    groups_.push_back(std::move(group));
  }
  for (Pending& pending : taken.pending_) {
    renumber(pending.cluster.refined);
    pending_.push_back(std::move(pending));
  }
  level_ = std::max(level_, taken.level_);
}

// Numbers the groups as the tree wants them, and makes the pages agree.
format::BuiltMesh Levels::finish() && {
  groups_.push_back(finishGroup(std::vector{0U}));
  groups_.back().leaf.node.error = layout::kInfiniteError;
  std::vector<GroupLeaf> leaves(groups_.size());
  std::ranges::transform(groups_, leaves.begin(), &Group::leaf);
  GroupTree tree = buildGroupTree(leaves);
  std::vector<std::uint32_t> number(groups_.size());
  for (std::uint32_t i = 0; i < number.size(); ++i) number[tree.order[i]] = i;

  format::BuiltMesh built{.hierarchy = {.origin = mesh_->origin,
                                        .step = mesh_->step,
                                        .snap_error = mesh_->snap_error,
                                        .attributes = mesh_->attributes,
                                        .bones = bones_,
                                        .morph_reaches = mesh_->deformations.morph_reaches,
                                        .nodes = std::move(tree.nodes),
                                        .groups = std::vector<format::Group>(groups_.size()),
                                        .has_pieces = mesh_->has_pieces,
                                        .has_proxies = has_proxies_},
                          .pages = std::vector<format::StoredPage>(groups_.size())};
  for (std::uint32_t i = 0; i < groups_.size(); ++i) {
    Group& group = groups_[tree.order[i]];
    built.hierarchy.groups[i].record = group.record;
    built.hierarchy.has_depth_bias |= group.has_depth_bias;
    built.hierarchy.lifts |= group.lifts;
    for (std::uint32_t cluster = 0; cluster < group.record.cluster_count; ++cluster) {
      std::uint32_t& refined = format::refinedGroupOf(group.page, cluster);
      if (refined == layout::kNoGroup) continue;
      refined = number[refined];
      std::vector<std::uint32_t>& parents = built.hierarchy.groups[refined].parents;
      if (parents.empty() || parents.back() != i) parents.push_back(i);
    }
  }
  tbb::parallel_for(0U, built.hierarchy.groupCount(), [&](std::uint32_t i) {
    built.pages[i] = format::StoredPage(
        format::Page(std::exchange(groups_[tree.order[i]].page, {}), built.hierarchy, i, materials_.size()));
    (*done_)(0);
  });
  return built;
}

std::vector<Levels::Pending> Levels::takeThoseAhead() {
  const auto errorOf = [](const Pending& each) { return each.bounds.error; };
  std::vector<float> errors(pending_.size());
  std::ranges::transform(pending_, errors.begin(), errorOf);
  const auto middle = errors.begin() + (std::ssize(errors) / 2);
  std::ranges::nth_element(errors, middle);
  if (errors.size() < kLeastToWait || *middle == 0.0F) return {};
  const auto ahead =
      std::ranges::stable_partition(pending_, [&](float error) { return error <= kAhead * *middle; }, errorOf);
  std::vector<Pending> taken(std::make_move_iterator(ahead.begin()), std::make_move_iterator(ahead.end()));
  pending_.erase(ahead.begin(), ahead.end());
  return taken;
}

// An estimate, from the cluster that the most morph targets change. Nothing else can fill a page.
std::size_t Levels::clustersThatFitAPage() const {
  std::size_t largest = 1;
  for (const Pending& pending : pending_) largest = std::max(largest, mesh_->deformations.morphBytes(pending.cluster));
  return format::kMaxPageBytes / largest;
}

std::optional<Levels::Group> Levels::simplifyGroup(const Partition& partition, std::size_t level_clusters,
                                                   const Simplify& simplify) {
  GroupInput input{.border = partition.border, .level = level_, .level_clusters = level_clusters};
  input.patch.vertices.reserve(partition.members.size() * layout::kMaxClusterTriangles);
  input.patch.indices.reserve(partition.members.size() * 3 * layout::kMaxClusterTriangles);
  for (const std::uint32_t member : partition.members) {
    const Pending& pending = pending_[member];
    input.error = std::max(input.error, pending.bounds.error);
    input.patch.append(pending.cluster);
    input.witnesses.insert(input.witnesses.end(), pending.witnesses.begin(), pending.witnesses.end());
    input.border_edges.insert(input.border_edges.end(), pending.hem.edges.begin(), pending.hem.edges.end());
  }
  input.patch.weld();
  if (partition.members.size() == level_clusters) input.outlines = outlines_;
  std::optional<Attempt> attempt = simplify(input);
  if (!attempt) return std::nullopt;

  Group group = finishGroup(partition.members);
  layout::Node& node = group.leaf.node;
  std::vector<layout::Node> parts{node};
  attempt->hems.resize(attempt->clusters.size());
  for (std::size_t i = 0; i < attempt->clusters.size(); ++i) {
    const Patch& skirt = attempt->hems[i].skirt;
    parts.push_back(skirt.vertices.empty() ? boundVertices(attempt->clusters[i].vertices)
                                           : boundVertices(withSkirt(attempt->clusters[i], skirt).vertices));
  }
  // Vertices may have moved out of the sphere.
  node.sphere = enclose(parts).sphere;
  node.error = std::max(node.error, attempt->error);
  for (std::size_t i = 0; i < attempt->clusters.size(); ++i) {
    Pending& made =
        group.simplified.emplace_back(std::move(attempt->clusters[i]), parts[i + 1],
                                      std::move(attempt->deviation.witnesses[i]), std::move(attempt->hems[i]));
    made.bounds.sphere = node.sphere;
    made.bounds.error = node.error;
    made.cluster.level = level_ + 1;
    group.record.simplified_triangles += static_cast<std::uint32_t>(made.cluster.triangles.size());
  }
  return group;
}

void Levels::keepGroup(Group group, std::vector<Pending>& next) {
  for (Pending& made : std::exchange(group.simplified, {})) {
    made.cluster.refined = static_cast<std::uint32_t>(groups_.size());
    mesh_->deformations.enclose(made.cluster.vertices, bones_);
    mesh_->deformations.enclose(made.hem.skirt.vertices, bones_);
    next.push_back(std::move(made));
  }
  groups_.push_back(std::move(group));
}

Levels::Group Levels::finishGroup(std::span<const std::uint32_t> members) {
  std::vector<Cluster> held;
  std::vector<layout::Node> bounds;
  Group group;
  for (const std::uint32_t member : members) {
    // A copy: were a level freed bit by bit, every allocation would have to search among the holes.
    const Pending& pending = pending_[member];
    group.record.triangles += static_cast<std::uint32_t>(pending.cluster.triangles.size());
    held.push_back(withSkirt(pending.cluster, pending.hem.skirt));
    held.back().depth_bias = depthBiasOf(held.back(), pending.bounds.error);
    if (held.back().depth_bias) {
      group.has_depth_bias = true;
      group.lifts |= std::ranges::any_of(held.back().vertices,
                                         [](const Vertex& each) { return std::max(each.ranks.x, each.ranks.y) > 0; });
    }
    mesh_->deformations.attachTo(held.back());
    mesh_->uvs->rows().attachTo(held.back());
    bounds.push_back(pending.bounds);
  }
  group.leaf = {.node = enclose(bounds), .level = level_};
  group.record.cluster_count = static_cast<std::uint16_t>(members.size());
  group.record.level = level_;
  group.page = format::encodePage(held, mesh_->attributes, materials_);
  group.page.shrink_to_fit();
  if (std::span(group.page).size_bytes() > format::kMaxPageBytes) {
    fail(ErrorCode::kUnsupported, "too many morph targets move one part of it: a page would pass {} bytes",
         format::kMaxPageBytes);
  }
  (*done_)(group.record.triangles);
  return group;
}

}  // namespace myr::builder
