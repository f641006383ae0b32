// A patch of a plant, taken apart. A leaf here is any triangles that join by their edges: also a twig, or a trunk.
#pragma once

#include <span>
#include <vector>

#include "builder/coverage.h"

namespace myr::builder {

class Leaves {
 public:
  /// `border` has the positions that must not move. `coverage` must outlive this.
  Leaves(const Patch& patch, std::span<const glm::vec3> border, const CoverageGauge& coverage);

  /// No two leaves share a vertex of this.
  [[nodiscard]] const Patch& patch() const { return patch_; }
  /// Of those vertices, nudged so that no two leaves share a point either.
  [[nodiscard]] std::span<const glm::vec3> positions() const { return positions_; }
  [[nodiscard]] std::span<const std::uint32_t> points() const { return points_; }
  /// True on the border, and at three points of each loose leaf, so that no collapse makes it vanish.
  [[nodiscard]] bool isPinned(std::size_t vertex) const { return roles_[points_[vertex]] != Role::kFree; }
  /// The square root of the mean area of its leaf's triangles.
  [[nodiscard]] float edgeAt(std::size_t vertex) const { return leaves_[leaf_of_[vertex]].edge; }

  [[nodiscard]] glm::vec3 middleAt(std::size_t vertex) const { return leaves_[leaf_of_[vertex]].middle; }
  /// True if its leaf is loose and about flat.
  [[nodiscard]] bool isOnSheet(std::size_t vertex) const {
    const Leaf& leaf = leaves_[leaf_of_[vertex]];
    return leaf.loose && glm::length(leaf.normal) > 0.5F;
  }

  /// The least error at which leaves with this share of the triangles are narrow enough to drop; infinite if none is.
  [[nodiscard]] float errorToThin(float share) const;
  /// Drops leaves that are narrow at `error`, the narrowest first, until only `target` of `indices` are left. Each
  /// hands its area to a neighbour.
  void thin(std::span<const std::uint32_t> indices, std::size_t target, float error);
  /// Those of `indices` whose leaves were not dropped.
  [[nodiscard]] std::vector<std::uint32_t> kept(std::span<const std::uint32_t> indices) const;
  /// For each vertex, a move of at most `reach`, such that each leaf in `indices` has the area that it is owed.
  [[nodiscard]] std::vector<glm::vec3> growth(std::span<const std::uint32_t> indices, float reach) const;

 private:
  enum class Role : std::uint8_t { kFree, kPin, kBorder };

  struct Leaf {
    glm::vec3 middle{0.0F};
    glm::vec3 half_axis{0.0F};  ///< From there to one of its ends.
    glm::vec3 normal{0.0F};     ///< The mean; short unless it is flat.
    float owed = 0.0F;          ///< Its own area, less what alpha cuts away, and what others have handed it.
    float edge = 0.0F;
    std::uint32_t triangles = 0;
    std::uint32_t material = 0;
    bool loose = true;  ///< It does not touch the border.
    bool dropped = false;

    [[nodiscard]] float errorToDrop() const;
    [[nodiscard]] float distanceTo(const Leaf& other) const;
  };

  /// The nearest within `reach`, or null. `row` is sorted along `axis`, and `leaf` has been taken from `place` in it.
  static Leaf** findHeir(const Leaf& leaf, std::span<Leaf*> row, std::size_t place, int axis, float reach);

  void separate(const Patch& patch);
  void measureAreas();
  void pinExtremes();
  [[nodiscard]] Corners cornersAt(std::span<const std::uint32_t> indices, std::size_t first) const;

  const CoverageGauge* coverage_;
  Patch patch_;
  std::vector<glm::vec3> positions_;
  std::vector<std::uint32_t> points_;
  std::vector<std::uint32_t> leaf_of_;  ///< For each vertex.
  std::vector<Role> roles_;             ///< For each point.
  std::vector<Leaf> leaves_;
};

}  // namespace myr::builder
