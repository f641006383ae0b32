// A hierarchy in the making: its finished groups, and the clusters that the next level will be made of.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "builder/group_simplifier.h"
#include "builder/group_tree.h"
#include "builder/partition.h"
#include "format/asset_writer.h"

namespace myr::builder {

/// Told, from any thread, of each batch of triangles that is finished. A mesh finishes about twice its own count.
using TrianglesDone = std::function<void(std::size_t)>;

/// A group has the largest error of its clusters, so one that is far ahead keeps all the others at their level until a
/// view can bear its own.
enum class Pace : std::uint8_t {
  kFull,
  kEven,  ///< Such clusters wait for the rest to catch up.
};

class Levels {
  struct Pending {
    Cluster cluster;
    layout::Node bounds{};  ///< Its own box, with the sphere and the error of the group that it was made from.
    Witnesses witnesses;
    Hem hem;
  };

 public:
  /// A state to go back to.
  struct Mark {
    std::vector<Pending> pending;
    std::size_t groups = 0;
    std::uint32_t level = 0;
  };

  /// Called from many threads.
  using Simplify = std::function<std::optional<Attempt>(const GroupInput&)>;

  /// `clusters` are at full detail. The rest must outlive this; the patch of `mesh` is not read.
  Levels(std::vector<Cluster> clusters, const QuantizedMesh& mesh, std::span<const Material> materials,
         const TrianglesDone& done);

  [[nodiscard]] std::uint32_t level() const { return level_; }
  /// These five are of the pending clusters, without their skirts.
  [[nodiscard]] std::size_t clusterCount() const { return pending_.size(); }
  [[nodiscard]] std::size_t triangleCount() const;
  [[nodiscard]] float largestError() const;
  [[nodiscard]] std::vector<Cluster> clusters() const;
  /// Not welded.
  [[nodiscard]] Patch patch() const;
  [[nodiscard]] std::size_t skirtTriangleCount() const;

  /// Groups the pending clusters, and replaces each group by what `simplify` makes of it. A group's border includes any
  /// of `locked` that it touches. Returns whether any cluster waited.
  bool buildLevel(const Simplify& simplify, Pace pace, std::span<const glm::vec3> locked = {});
  /// Makes one group of all pending clusters, which must fit one, and replaces it by a proxy. Levels that have a larger
  /// error than that take its error and its sphere, so no cut holds them but while finer pages load.
  void replaceLevel(Attempt attempt);
  [[nodiscard]] Mark mark() const { return {pending_, groups_.size(), level_}; }
  /// Forgets the levels that were built since.
  void rewind(Mark mark);
  /// Later groups that are the whole mesh are told these, as GroupInput::outlines.
  void setOutlines(const CoverageGauge::Areas& outlines) { outlines_ = outlines; }
  [[nodiscard]] const std::optional<CoverageGauge::Areas>& outlines() const { return outlines_; }
  /// Of the groups that made the pending clusters.
  void raiseErrors(float least);
  /// Takes over another part of the same mesh.
  void absorb(Levels&& other);
  /// One cluster must be pending. It becomes the root.
  [[nodiscard]] format::BuiltMesh finish() &&;

 private:
  struct Group {
    GroupLeaf leaf;
    format::GroupRecord record{};
    std::vector<std::uint32_t> page;
    std::vector<Pending> simplified;
    bool has_depth_bias = false;
    bool lifts = false;
  };

  std::vector<Pending> takeThoseAhead();
  [[nodiscard]] std::size_t clustersThatFitAPage() const;
  std::optional<Group> simplifyGroup(const Partition& partition, std::size_t level_clusters, const Simplify& simplify);
  /// Its clusters go to `next`.
  void keepGroup(Group group, std::vector<Pending>& next);
  /// Makes a page of `members` of the pending clusters.
  Group finishGroup(std::span<const std::uint32_t> members);

  const QuantizedMesh* mesh_;
  std::span<const Material> materials_;
  const TrianglesDone* done_;
  std::vector<format::Bone> bones_;  ///< With boxes around every level so far.
  std::vector<Pending> pending_;
  std::vector<Group> groups_;
  std::optional<CoverageGauge::Areas> outlines_;
  std::uint32_t level_ = 0;
  bool has_proxies_ = false;
};

}  // namespace myr::builder
