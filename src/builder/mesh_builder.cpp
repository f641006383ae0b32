// Group, lock the borders, halve, split again, until one cluster is left: Cignoni et al., "Batched Multi
// Triangulation" (2005), as Karis, Stubbe and Wihlidal apply it in "A Deep Dive into Nanite" (2021).
#include "builder/mesh_builder.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <utility>

#include "builder/blocks.h"
#include "builder/proxy/proxies.h"
#include "builder/remains.h"
#include "builder/split.h"
#include "core/error.h"

namespace myr::builder {
namespace {

/// A level that removes less than this share of the triangles is stuck on its borders.
constexpr double kLeastProgress = 0.02;
/// After one that removes less than this because some clusters waited, none does.
constexpr double kLeastProgressWhileWaiting = 0.2;

/// With its skirts. For their sake alone it gets smaller, down to the next, only while it keeps this share of its area.
constexpr std::size_t kRootTriangles = 16;
constexpr std::size_t kLeastRootTriangles = 4;
constexpr double kAreaKeptForSkirts = 0.85;
/// A root of up to this many is not made smaller at the cost of its abutments.
constexpr std::size_t kBlockTriangles = 64;
/// The share of its area and volume that the last cluster must keep.
constexpr double kLeastBulk = 0.4;
/// Volume over area to the power 1.5. A ball has 0.094.
constexpr double kSolid = 0.01;

/// Pieces have wasted away once they are down to these shares of their area and of their volume.
constexpr Patch::Bulk kWasted{.area = 0.85, .volume = 0.7};
/// The error is then multiplied by this, up to this share of the mesh's diagonal.
constexpr float kWastedError = 4.0F;
constexpr float kMostWastedError = 1.0F / 16.0F;

constexpr std::size_t kMostOutlinedClusters = 128;
/// The most triangles that proxies are cut from.
constexpr std::size_t kLargestStart = 32768;
/// Proxies are made to look like a level of at most this many: the coarsest within this share of the diagonal.
constexpr std::size_t kMostSubjectClusters = 2048;
constexpr float kSubjectError = proxy::kFinestProxy / 12.0F;

/// More would leave less to hold at once, but denser seams between the blocks.
constexpr int kLevelsInBlocks = 3;

std::optional<Attempt> withLostNormals(std::optional<Attempt> attempt, const GroupSimplifier& simplifier) {
  if (!attempt) return attempt;
  for (Cluster& cluster : attempt->clusters) cluster.lost_normals = simplifier.gauge().normals().measure(cluster);
  return attempt;
}

std::size_t drawnBy(const Levels& levels) { return levels.triangleCount() + levels.skirtTriangleCount(); }

/// A level that proxies may take over from.
struct Start {
  Patch patch;
  std::size_t drawn;
  float error;
};

class MeshBuilder {
 public:
  /// `job` and `mesh` must outlive this.
  MeshBuilder(const MeshJob& job, const QuantizedMesh& mesh, const std::optional<format::Plant>& plant)
      : job_(&job),
        mesh_(&mesh),
        texturing_(job.source->scene.materials, *mesh.uvs),
        drift_(mesh.deformations, Skeleton(job.source->scene, job.index, mesh)),
        coverage_(*job.source, mesh.uvs->rows(), {0.0F, 1.0F, 0.0F}),
        colors_(job.source->scene.materials, job.thumbnails, mesh.uvs->rows()),
        traits_{.texturing = &texturing_,
                .drift = &drift_,
                .coverage = &coverage_,
                .colors = &colors_,
                .materials = job.source->scene.materials,
                .abutments = mesh.abutments,
                .bounds = mesh.bounds,
                .attributes = mesh.attributes,
                .has_pieces = mesh.has_pieces} {
    if (plant) foliage_.emplace(mesh, *plant, *job.source, texturing_);
  }

  [[nodiscard]] Levels start(const Patch& patch) const {
    return {patch.indices.empty() ? std::vector<Cluster>{} : splitIntoClusters(patch), *mesh_,
            job_->source->scene.materials, job_->done};
  }

  void buildBlock(Levels& levels, std::span<const glm::vec3> border, float snap_error) const {
    if (levels.clusterCount() == 0) return;
    const GroupSimplifier simplifier(levels.clusters(), 0.0F, snap_error, traits_);
    for (int i = 0; i < kLevelsInBlocks && levels.clusterCount() > 1; ++i) {
      levels.buildLevel(
          [&](const GroupInput& group) { return withLostNormals(simplifier.simplify(group), simplifier); }, Pace::kFull,
          border);
    }
  }

  format::BuiltMesh buildToRoot(Levels levels) {
    const GroupSimplifier simplifier(levels.clusters(), levels.largestError(), mesh_->snap_error, traits_);
    if (mesh_->has_pieces) whole_pieces_ = levels.patch().bulk();
    // The levels of these are measured as wholes.
    const Pace usual = foliage_ || mesh_->has_pieces ? Pace::kFull : Pace::kEven;
    Pace pace = usual;
    while (levels.clusterCount() > 1) {
      // Once another mesh has thrown, parallel loops do nothing, and this one would never end.
      if (tbb::is_current_task_group_canceling()) fail(ErrorCode::kCancelled, "the build was cancelled");
      if (levels.level() + 1 == layout::kMaxLevels)
        fail(ErrorCode::kUnsupported, "it needs over {} levels", layout::kMaxLevels);
      takeNotes(levels);
      const auto before = static_cast<double>(levels.triangleCount());
      bool some_waited = false;
      if (buildOrUseProxies(levels, simplifier, [&] { some_waited = buildLevel(levels, simplifier, pace); }))
        return std::move(levels).finish();
      const double progress = 1.0 - (static_cast<double>(levels.triangleCount()) / before);
      pace = some_waited && progress < kLeastProgressWhileWaiting ? Pace::kFull : usual;
      if (keep_borders_ && !some_waited && progress < kLeastProgress) {
        job_->warn("its triangles are too tangled to simplify with closed borders; coarse levels may show cracks");
        keep_borders_ = false;
      }
    }
    takeNotes(levels);
    const bool has_proxies = shrinkLastCluster(levels, simplifier);
    if (!has_proxies && budget_ && budget_->isTooLargeARoot(drawnBy(levels))) useProxies(levels, simplifier);
    return std::move(levels).finish();
  }

 private:
  [[nodiscard]] std::optional<Attempt> simplify(const GroupInput& group, const GroupSimplifier& simplifier) const {
    return foliage_ ? simplifier.thinFoliage(group, *foliage_)
                    : withLostNormals(simplifier.simplify(group), simplifier);
  }

  /// Of what later levels are compared with, each as soon as it is quick to take.
  void takeNotes(Levels& levels) {
    if (foliage_ || levels.outlines()) return;
    const bool is_fine = levels.largestError() <= kSubjectError * glm::length(mesh_->bounds.size());
    const bool is_rigid = mesh_->deformations.empty() || mesh_->deformations.pieces_merge;
    if (is_rigid && levels.clusterCount() <= kMostSubjectClusters && (is_fine || subject_.indices.empty()))
      subject_ = levels.patch();
    if (levels.clusterCount() > kMostOutlinedClusters) return;
    const CoverageGauge::Areas outlines = measureOutlines(levels.patch(), coverage_);
    levels.setOutlines(outlines);
    if (is_rigid) budget_ = proxy::Budget::of(subject_, outlines, traits_, job_->setting, mesh_->step);
    if (!budget_) subject_ = {};
  }

  /// Calls `build` for one more level. If that leaves the level before it to be drawn where it costs too much, proxies
  /// take its place, up to the root. Returns whether they did.
  bool buildOrUseProxies(Levels& levels, const GroupSimplifier& simplifier, const std::function<void()>& build) {
    if (levels.clusterCount() > layout::kMaxChildren) {
      noteLargeLevel(levels);
      build();
      return false;
    }
    if (!budget_) {
      build();
      return false;
    }
    if (const std::optional<Start> start = findCostlyLevel(levels, *budget_);
        start && useProxies(levels, simplifier, *start))
      return true;
    const float affordable = budget_ ? budget_->errorFor(drawnBy(levels)) : 0.0F;
    if (budget_ && levels.largestError() <= affordable) {
      Levels::Mark before = levels.mark();
      build();
      if (levels.largestError() <= affordable) return false;
      levels.rewind(std::move(before));
    }
    if (useProxies(levels, simplifier)) return true;
    build();
    return false;
  }

  void noteLargeLevel(const Levels& levels) {
    if (subject_.indices.empty() || levels.triangleCount() > kLargestStart) return;
    // No proxy is finer, so one that is within this makes all before it needless.
    if (levels.largestError() <= proxy::kFinestProxy * glm::length(mesh_->bounds.size())) large_levels_.clear();
    large_levels_.push_back({levels.patch(), drawnBy(levels), levels.largestError()});
  }

  /// The first of those that are too large for one group which would be drawn where it costs far too much.
  std::optional<Start> findCostlyLevel(const Levels& levels, const proxy::Budget& budget) {
    std::vector<Start> large = std::exchange(large_levels_, {});
    for (std::size_t i = 0; i < large.size(); ++i) {
      const float next_error = i + 1 < large.size() ? large[i + 1].error : levels.largestError();
      if (next_error > budget.urgentErrorFor(large[i].drawn)) return std::move(large[i]);
    }
    return std::nullopt;
  }

  bool useProxies(Levels& levels, const GroupSimplifier& simplifier) {
    return budget_ && useProxies(levels, simplifier, {levels.patch(), drawnBy(levels), levels.largestError()});
  }

  /// Returns false if none are found, and then they are not tried again.
  bool useProxies(Levels& levels, const GroupSimplifier& simplifier, const Start& start) {
    if (!budget_) return false;
    const proxy::Budget budget = *budget_;
    budget_.reset();
    std::vector<Attempt> proxies =
        proxy::makeProxies({.source = &subject_,
                            .start = &start.patch,
                            .drawn = start.drawn,
                            .least_error = std::max(start.error, budget.errorFor(start.drawn)),
                            .budget = &budget,
                            .mesh = &traits_,
                            .gauge = &simplifier.gauge()});
    if (proxies.empty() || levels.level() + proxies.size() >= layout::kMaxLevels) return false;
    for (Attempt& proxy : proxies) levels.replaceLevel(std::move(proxy));
    return true;
  }

  /// As Levels::buildLevel.
  bool buildLevel(Levels& levels, const GroupSimplifier& simplifier, Pace pace) {
    const auto halve = [&](const GroupInput& group) {
      if (keep_borders_) return simplify(group, simplifier);
      GroupInput loose = group;
      loose.border = {};
      return simplify(loose, simplifier);
    };
    const bool some_waited = levels.buildLevel(halve, keep_borders_ ? pace : Pace::kFull);
    if (foliage_) levels.raiseErrors(foliage_->finishLevel(levels.patch()));
    if (whole_pieces_) deferWastedPieces(levels, *whole_pieces_);
    return some_waited;
  }

  /// Pieces never merge, so each shrinks by itself, and a wall of bricks becomes a lattice that is well within its
  /// error but shows what is behind it. This keeps such levels for when a piece is much smaller than a pixel.
  void deferWastedPieces(Levels& levels, Patch::Bulk whole) {
    const Patch::Bulk left = levels.patch().bulk();
    if (left.area > kWasted.area * whole.area || std::abs(left.volume) > kWasted.volume * std::abs(whole.volume))
      return;
    const float diagonal = glm::distance(glm::vec3(mesh_->bounds.min), glm::vec3(mesh_->bounds.max));
    levels.raiseErrors(std::min(kWastedError * levels.largestError(), kMostWastedError * diagonal));
    whole_pieces_.reset();
  }

  /// Empty if too little would be left of `whole`, the bulk of the last cluster.
  [[nodiscard]] std::optional<Attempt> shrink(const GroupInput& group, const GroupSimplifier& simplifier,
                                              Patch::Bulk whole) const {
    const bool is_solid = !foliage_ && std::abs(whole.volume) > kSolid * std::pow(whole.area, 1.5);
    std::optional<Attempt> attempt = simplify(group, simplifier);
    if (!attempt || attempt->clusters.size() > 1 || attempt->gives_up_thin_parts) return std::nullopt;
    Patch patch;
    patch.append(attempt->clusters.front());
    if (group.patch.triangleCount() <= kBlockTriangles && !keepsAbutments(group.patch, patch, mesh_->abutments))
      return std::nullopt;
    const Patch::Bulk left = patch.bulk();
    if (left.area <= kLeastBulk * whole.area || (is_solid && left.volume / whole.volume < kLeastBulk))
      return std::nullopt;
    if (group.patch.triangleCount() <= kRootTriangles && left.area < kAreaKeptForSkirts * group.patch.bulk().area)
      return std::nullopt;
    return attempt;
  }

  /// Halves the one cluster that is left, or else takes a smaller step, so that an instance of a few pixels costs a few
  /// triangles. It stops before the shape wastes away, which would thin out a distant crowd even though each is within
  /// its error. Returns whether proxies took over.
  bool shrinkLastCluster(Levels& levels, const GroupSimplifier& simplifier) {
    const Patch::Bulk whole = levels.patch().bulk();
    const auto shrinkEitherWay = [&](GroupInput group) {
      if (std::optional<Attempt> halved = shrink(group, simplifier, whole)) return halved;
      group.takes_small_step = true;
      return foliage_ || group.patch.triangleCount() <= 2 * kRootTriangles ? std::nullopt
                                                                           : shrink(group, simplifier, whole);
    };
    while (levels.triangleCount() > kLeastRootTriangles && drawnBy(levels) > kRootTriangles &&
           levels.level() + 1 < layout::kMaxLevels) {
      const std::uint32_t before = levels.level();
      if (buildOrUseProxies(levels, simplifier, [&] { levels.buildLevel(shrinkEitherWay, Pace::kFull); })) return true;
      if (levels.level() == before) break;
      if (foliage_) levels.raiseErrors(foliage_->finishLevel(levels.patch()));
    }
    return false;
  }

  const MeshJob* job_;
  const QuantizedMesh* mesh_;
  Texturing texturing_;
  DriftGauge drift_;
  CoverageGauge coverage_;
  MapColors colors_;
  MeshTraits traits_;
  std::optional<FoliageSimplifier> foliage_;
  std::optional<Patch::Bulk> whole_pieces_;  ///< Until they have wasted away.
  Patch subject_;                            ///< What proxies are to look like.
  std::vector<Start> large_levels_;          ///< That they may start from.
  std::optional<proxy::Budget> budget_;      ///< While the mesh may get proxies.
  bool keep_borders_ = true;
};

}  // namespace

format::BuiltMesh buildMesh(const MeshJob& job, QuantizedMesh mesh, const std::optional<format::Plant>& plant) {
  MeshBuilder builder(job, mesh, plant);
  Levels levels = builder.start(std::exchange(mesh.patch, {}));
  format::BuiltMesh built = builder.buildToRoot(std::move(levels));
  built.hierarchy.plant = plant;
  return built;
}

std::optional<format::BuiltMesh> buildMeshInBlocks(const MeshJob& job, const Quantizer& quantizer,
                                                   std::size_t block_triangles) {
  QuantizedMesh mesh = quantizer.part({});
  MeshBuilder builder(job, mesh, std::nullopt);
  std::vector<Block> blocks = splitIntoBlocks(*quantizer.mesh, *quantizer.grid, block_triangles, [&] { job.done(0); });
  std::vector<Levels> parts(blocks.size(), builder.start({}));
  std::vector<float> snap_errors(blocks.size());
  tbb::parallel_for(std::size_t{0}, blocks.size(), [&](std::size_t i) {
    // A thread that waits within one block must not start on another, or there is no limit to the memory in use.
    tbb::this_task_arena::isolate([&] {
      QuantizedMesh part = quantizer.part(std::exchange(blocks[i].triangles, {}));
      parts[i] = builder.start(std::exchange(part.patch, {}));
      builder.buildBlock(parts[i], blocks[i].border, part.snap_error);
      snap_errors[i] = part.snap_error;
    });
  });

  Levels levels = builder.start({});
  for (std::size_t i = 0; i < parts.size(); ++i) {
    levels.absorb(std::move(parts[i]));
    mesh.snap_error = std::max(mesh.snap_error, snap_errors[i]);
  }
  if (levels.clusterCount() == 0) return std::nullopt;
  return builder.buildToRoot(std::move(levels));
}

}  // namespace myr::builder
