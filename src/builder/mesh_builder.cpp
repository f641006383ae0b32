// Group, lock the borders, halve, split again, until one cluster is left: Cignoni et al., "Batched Multi
// Triangulation" (2005), as Karis, Stubbe and Wihlidal apply it in "A Deep Dive into Nanite" (2021).
//
// The groups of a level are built in parallel, each into a place of its own, so the thread count cannot show.
#include "builder/mesh_builder.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "builder/deviation.h"
#include "builder/foliage.h"
#include "builder/group_tree.h"
#include "builder/lod_bounds.h"
#include "builder/partition.h"
#include "builder/simplify.h"
#include "builder/slide.h"
#include "builder/split.h"
#include "core/error.h"
#include "format/page_encoder.h"

namespace myr::builder {
namespace {

/// A level that removes less than this share of the triangles is stuck on its borders.
constexpr double kLeastProgress = 0.02;

constexpr std::size_t kRootTriangles = 16;
/// The share of its area and volume that the last cluster must keep.
constexpr double kLeastBulk = 0.4;
/// Volume over area to the power 1.5. A ball has 0.094.
constexpr double kSolid = 0.01;
/// How many errors from the source the tip of an enlarged leaf may be.
constexpr float kLeafTip = 2.0F;

/// A cluster that is not in a group yet.
struct Pending {
  Cluster cluster;
  layout::Node bounds{};  ///< Its own box, with the sphere and the error of the group that it was made from.
  Witnesses witnesses;
};

struct FinishedGroup {
  GroupLeaf leaf;
  format::GroupRecord record{};
  std::vector<std::uint32_t> page;
  std::vector<Pending> simplified;
};

/// One way to simplify a group, measured.
struct Attempt {
  std::vector<Cluster> clusters;
  std::vector<Witnesses> witnesses;  ///< For each cluster.
  std::uint32_t triangles = 0;
  float error = 0.0F;
};

std::size_t countTriangles(std::span<const Pending> clusters) {
  std::size_t count = 0;
  for (const Pending& pending : clusters) count += pending.cluster.triangles.size();
  return count;
}

class MeshBuilder {
 public:
  MeshBuilder(const QuantizedMesh& mesh, const Skeleton& skeleton, const std::optional<format::Plant>& plant,
              const Source& source, const TrianglesDone& done, std::vector<Cluster> clusters)
      : mesh_(&mesh),
        plant_(plant),
        materials_(source.scene.materials),
        done_(&done),
        texturing_(materials_, mesh.attributes),
        drift_(mesh.deformations, skeleton),
        traits_{.texturing = &texturing_, .drift = &drift_, .has_pieces = mesh.has_pieces},
        source_(clusters, drift_),
        slide_(clusters, source_.tree(), texturing_),
        pending_(clusters.size()) {
    if (plant) foliage_.emplace(mesh, *plant, source, texturing_);
    tbb::parallel_for(std::size_t{0}, clusters.size(), [&](std::size_t i) {
      pending_[i].bounds = boundVertices(clusters[i].vertices);
      pending_[i].cluster = std::move(clusters[i]);
    });
  }

  format::BuiltMesh build(const WarningSink& warn) && {
    bool keep_borders = true;
    while (pending_.size() > 1) {
      if (level_ + 1 == layout::kMaxLevels) {
        fail(ErrorCode::kUnsupported, "it needs over {} levels", layout::kMaxLevels);
      }
      const auto before = static_cast<double>(countTriangles(pending_));
      buildLevel(keep_borders);
      if (keep_borders && static_cast<double>(countTriangles(pending_)) > (1.0 - kLeastProgress) * before) {
        warn("its triangles are too tangled to simplify with closed borders; coarse levels may show cracks");
        keep_borders = false;
      }
    }
    shrinkLastCluster();
    FinishedGroup root = finishGroup(std::vector{0U});
    root.leaf.node.error = layout::kInfiniteError;
    groups_.push_back(std::move(root));
    return assemble();
  }

 private:
  /// Halves the one cluster that is left, so that an instance of a few pixels costs a few triangles. It stops
  /// before the shape wastes away, which would thin out a distant crowd even though each is within its error.
  void shrinkLastCluster() {
    const auto lastPatch = [&] {
      Patch patch = allPending();
      patch.weld();
      return patch;
    };
    const Patch::Bulk whole = lastPatch().bulk();
    const bool is_solid = std::abs(whole.volume) > kSolid * std::pow(whole.area, 1.5);
    while (pending_.front().cluster.triangles.size() > kRootTriangles && level_ + 1 < layout::kMaxLevels) {
      const float error = pending_.front().bounds.error;
      const std::optional<Simplified> trial = foliage_ ? foliage_->simplify(lastPatch(), {}, error)
                                                       : simplifyPatch(lastPatch(), {}, error, traits_, Seams::kCross);
      const Patch::Bulk left = trial ? trial->patch.bulk() : Patch::Bulk{};
      if (left.area <= kLeastBulk * whole.area || (is_solid && left.volume / whole.volume < kLeastBulk)) return;
      buildLevel(true);
    }
  }

  [[nodiscard]] Patch allPending() const {
    Patch patch;
    for (const Pending& pending : pending_) patch.append(pending.cluster);
    return patch;
  }

  /// Of the groups that made the pending clusters.
  void raiseErrors(float least) {
    for (Pending& pending : pending_) {
      if (pending.cluster.refined == layout::kNoGroup) continue;
      pending.bounds.error = std::max(pending.bounds.error, least);
      groups_[pending.cluster.refined].leaf.node.error = pending.bounds.error;
    }
  }

  /// An estimate, from the cluster that the most morph targets change. Nothing else can fill a page.
  [[nodiscard]] std::size_t clustersThatFitAPage() const {
    std::size_t largest = 1;
    for (const Pending& pending : pending_)
      largest = std::max(largest, mesh_->deformations.morphBytes(pending.cluster));
    return format::kMaxPageBytes / largest;
  }

  void buildLevel(bool keep_borders) {
    std::vector<const Cluster*> clusters(pending_.size());
    std::ranges::transform(pending_, clusters.begin(), [](const Pending& pending) { return &pending.cluster; });
    std::vector<Partition> partitions = partitionClusters(clusters, clustersThatFitAPage());

    std::vector<std::optional<FinishedGroup>> results(partitions.size());
    tbb::parallel_for(std::size_t{0}, partitions.size(), [&](std::size_t i) {
      if (!keep_borders) partitions[i].border.clear();
      results[i] = simplifyGroup(partitions[i]);
    });

    // Clusters that could not be simplified try again on the next level, among other neighbours.
    std::vector<Pending> next;
    for (std::size_t i = 0; i < partitions.size(); ++i) {
      std::optional<FinishedGroup>& result = results[i];
      if (!result) {
        for (const std::uint32_t member : partitions[i].members) next.push_back(std::move(pending_[member]));
        continue;
      }
      for (Pending& made : std::exchange(result->simplified, {})) {
        made.cluster.refined = static_cast<std::uint32_t>(groups_.size());
        next.push_back(std::move(made));
      }
      groups_.push_back(std::move(*result));
    }
    pending_ = std::move(next);
    if (foliage_) raiseErrors(foliage_->finishLevel(allPending()));
    if (!groups_.empty()) level_ = groups_.back().leaf.level + 1;
  }

  std::optional<FinishedGroup> simplifyGroup(const Partition& partition) {
    Patch patch;
    Witnesses witnesses;
    float error = 0.0F;
    for (const std::uint32_t member : partition.members) {
      const Pending& pending = pending_[member];
      error = std::max(error, pending.bounds.error);
      patch.append(pending.cluster);
      witnesses.insert(witnesses.end(), pending.witnesses.begin(), pending.witnesses.end());
      if (!foliage_) addOwnWitnesses(pending.cluster, witnesses);
    }
    patch.weld();
    std::optional<Attempt> best = thinFoliage(patch, partition.border, error);
    // With a border, foliage does better to wait for other neighbours than to lose its leaves.
    if (!best && (!foliage_ || partition.border.empty()))
      best = findBestAttempt(patch, partition.border, witnesses, error);
    if (!best) return std::nullopt;

    FinishedGroup group = finishGroup(partition.members);
    layout::Node& node = group.leaf.node;
    std::vector<layout::Node> parts{node};
    for (const Cluster& cluster : best->clusters) parts.push_back(boundVertices(cluster.vertices));
    // Vertices may have moved out of the sphere.
    node.sphere = enclose(parts).sphere;
    node.error = std::max(node.error, best->error);
    group.record.simplified_triangles = best->triangles;
    for (std::size_t i = 0; i < best->clusters.size(); ++i) {
      Cluster& cluster = best->clusters[i];
      layout::Node bounds = parts[i + 1];
      bounds.sphere = node.sphere;
      bounds.error = node.error;
      cluster.level = level_ + 1;
      group.simplified.push_back({std::move(cluster), bounds, std::move(best->witnesses[i])});
    }
    return group;
  }

  /// Dropped leaves leave gaps by design, so only the distance to the source is measured.
  [[nodiscard]] std::optional<Attempt> thinFoliage(const Patch& patch, std::span<const glm::vec3> border,
                                                   float error_before) const {
    const std::optional<Simplified> thinned = foliage_ ? foliage_->simplify(patch, border, error_before) : std::nullopt;
    if (!thinned) return std::nullopt;
    Attempt attempt{.clusters = splitIntoClusters(thinned->patch),
                    .triangles = static_cast<std::uint32_t>(thinned->patch.triangleCount())};
    attempt.witnesses.resize(attempt.clusters.size());
    const float error = std::max(thinned->error, kLeastError);
    attempt.error =
        std::max(error, (measureToSource(attempt.clusters, source_, kLeafTip * error) + mesh_->snap_error) / kLeafTip);
    return attempt;
  }

  /// Keeps seams, unless crossing them is measured to show less. Only a texture's slide can tell that.
  [[nodiscard]] std::optional<Attempt> findBestAttempt(const Patch& patch, std::span<const glm::vec3> border,
                                                       const Witnesses& witnesses, float error_before) const {
    const std::optional<Simplified> first = simplifyPatch(patch, border, error_before, traits_, Seams::kKeep);
    if (!first) return std::nullopt;
    Attempt kept = measure(*first, witnesses, error_before);
    if (first->seams == Seams::kCross || kept.error == error_before || !texturing_.anyTextured(patch.vertices)) {
      return kept;
    }
    const std::optional<Simplified> second = simplifyPatch(patch, border, error_before, traits_, Seams::kCross);
    if (!second || second->error >= kept.error) return kept;
    Attempt crossed = measure(*second, witnesses, error_before);
    return std::move(crossed.error < kept.error ? crossed : kept);
  }

  [[nodiscard]] Attempt measure(const Simplified& simplified, const Witnesses& witnesses, float error_before) const {
    std::vector<Cluster> clusters = splitIntoClusters(simplified.patch);
    Deviation deviation = measureDeviation(clusters, witnesses, source_);
    const float error = slide_.measure(
        clusters, std::max({error_before, simplified.error, deviation.distance + mesh_->snap_error, kLeastError}));
    return {.clusters = std::move(clusters),
            .witnesses = std::move(deviation.witnesses),
            .triangles = static_cast<std::uint32_t>(simplified.patch.triangleCount()),
            .error = error};
  }

  /// Moves `members` out of the pending clusters and into a page.
  FinishedGroup finishGroup(std::span<const std::uint32_t> members) {
    std::vector<Cluster> clusters;
    std::vector<layout::Node> bounds;
    FinishedGroup group;
    for (const std::uint32_t member : members) {
      group.record.triangles += static_cast<std::uint32_t>(pending_[member].cluster.triangles.size());
      clusters.push_back(std::move(pending_[member].cluster));
      mesh_->deformations.attachTo(clusters.back());
      bounds.push_back(pending_[member].bounds);
    }
    group.leaf = {.node = enclose(bounds), .level = level_};
    group.record.cluster_count = static_cast<std::uint16_t>(members.size());
    group.record.level = level_;
    group.page = format::encodePage(clusters, mesh_->attributes, materials_);
    if (std::span(group.page).size_bytes() > format::kMaxPageBytes) {
      fail(ErrorCode::kUnsupported, "too many morph targets move one part of it: a page would pass {} bytes",
           format::kMaxPageBytes);
    }
    (*done_)(group.record.triangles);
    return group;
  }

  /// Numbers the groups as the tree wants them, and makes the pages agree.
  format::BuiltMesh assemble() {
    std::vector<GroupLeaf> leaves(groups_.size());
    std::ranges::transform(groups_, leaves.begin(), &FinishedGroup::leaf);
    GroupTree tree = buildGroupTree(leaves);
    std::vector<std::uint32_t> number(groups_.size());
    for (std::uint32_t i = 0; i < number.size(); ++i) number[tree.order[i]] = i;

    format::BuiltMesh built{.hierarchy = {.origin = mesh_->origin,
                                          .step = mesh_->step,
                                          .snap_error = mesh_->snap_error,
                                          .attributes = mesh_->attributes,
                                          .bones = mesh_->deformations.bones,
                                          .morph_reaches = mesh_->deformations.morph_reaches,
                                          .nodes = std::move(tree.nodes),
                                          .groups = std::vector<format::Group>(groups_.size()),
                                          .plant = plant_,
                                          .has_pieces = mesh_->has_pieces},
                            .pages = std::vector<format::StoredPage>(groups_.size())};
    for (std::uint32_t i = 0; i < groups_.size(); ++i) {
      FinishedGroup& group = groups_[tree.order[i]];
      built.hierarchy.groups[i].record = group.record;
      for (std::uint32_t cluster = 0; cluster < group.record.cluster_count; ++cluster) {
        std::uint32_t& refined = format::refinedGroupOf(group.page, cluster);
        if (refined == layout::kNoGroup) continue;
        refined = number[refined];
        std::vector<std::uint32_t>& parents = built.hierarchy.groups[refined].parents;
        if (parents.empty() || parents.back() != i) parents.push_back(i);
      }
    }
    tbb::parallel_for(std::size_t{0}, groups_.size(), [&](std::size_t i) {
      built.pages[i] = format::StoredPage(std::exchange(groups_[tree.order[i]].page, {}));
    });
    return built;
  }

  /// Even a lossless simplification has an error above zero, so that an error of zero asks for the source.
  static constexpr float kLeastError = 1.0F / 64.0F;

  const QuantizedMesh* mesh_;
  std::optional<format::Plant> plant_;
  std::span<const Material> materials_;
  const TrianglesDone* done_;
  Texturing texturing_;
  DriftGauge drift_;
  MeshTraits traits_;
  Surface source_;
  SlideGauge slide_;
  std::optional<FoliageSimplifier> foliage_;
  std::vector<Pending> pending_;
  std::vector<FinishedGroup> groups_;
  std::uint32_t level_ = 0;
};

}  // namespace

format::BuiltMesh buildMesh(const QuantizedMesh& mesh, const Skeleton& skeleton,
                            const std::optional<format::Plant>& plant, const Source& source, const TrianglesDone& done,
                            const WarningSink& warn) {
  return MeshBuilder(mesh, skeleton, plant, source, done, splitIntoClusters(mesh.patch)).build(warn);
}

}  // namespace myr::builder
