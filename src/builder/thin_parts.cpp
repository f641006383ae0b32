// A surface's area over the rate at which that grows as it is pushed outward is a length: the radius of a tube, and
// half the width of a ribbon. It is taken at each point to find what may be thin, and then over each whole part, where
// the bumps and hollows of a surface that is merely rough cancel out.
#include "builder/thin_parts.h"

#include <algorithm>

#include "builder/adjacency.h"
#include "builder/area.h"
#include "builder/box_tree.h"
#include "builder/ranks.h"
#include "builder/triangle_tree.h"

namespace myr::builder {
namespace {

/// In errors: that length, in a thin part.
constexpr float kThin = 1.0F;
/// The same at a point, where it depends on how the faces were split, and in a bar of few faces, which one collapse
/// ruins.
constexpr float kNearlyThin = 1.5F;
/// Of that: the way round a needle, at most.
constexpr float kNeedle = 3.0F;
/// How often thinness spreads along short edges, to the flat middle of a ribbon or of a bar's side.
constexpr int kSpreads = 3;
/// In errors: a part that sticks out less from a broad surface is a ridge of that.
constexpr float kLeastProtrusion = 4.0F;
/// Thin parts are missed from this many square errors, which is about four pixels, or this share of their group.
constexpr float kMissedArea = 16.0F;
constexpr float kMissedShare = 0.1F;
/// A part is stubby if the square of its length is less than this times its area.
constexpr float kStubby = 4.0F;
/// A dense lattice has as much area, but is at least this many times as long as its bars are thick.
constexpr float kLattice = 32.0F;
constexpr std::size_t kMostInWedge = 12;

struct Part {
  float area = 0.0F;
  float bulge = 0.0F;     ///< How fast its area grows as it is pushed along its normals.
  float swell = 0.0F;     ///< The same, whichever way makes it grow fastest.
  float border = 0.0F;    ///< The length of its edges that are the mesh's border,
  float attached = 0.0F;  ///< and of those that a broad triangle shares.
  bool is_closed = true;
  Box box;
  std::vector<std::uint32_t> triangles;
};

class ThinFinder {
 public:
  ThinFinder(const Patch& patch, float error, const DeformationTable& deformations)
      : patch_(&patch),
        error_(error),
        deforms_(!deformations.empty()),
        positions_(patch.positions()),
        points_(findPoints(deformations.partedPositions(patch.vertices))),
        slopes_(findAreaSlopes(positions_, points_, patch.indices)),
        normals_(points_.size(), glm::vec3(0.0F)),
        areas_(points_.size()) {
    for (std::size_t i = 0; i < patch.triangleCount(); ++i) {
      const glm::vec3 normal = normalOf(patch.triangle(i));
      const float area = glm::length(normal) / 2.0F;
      whole_ += area;
      for (std::size_t corner = 3 * i; corner < (3 * i) + 3; ++corner) {
        normals_[pointAt(corner)] += normal;
        areas_[pointAt(corner)] += area / 3.0F;
      }
    }
  }

  std::vector<bool> find() && {
    if (!findSuspects()) return {};
    std::vector<Part> parts = gatherParts();
    std::erase_if(parts, [&](const Part& part) { return !isThin(part); });
    if (!markIfMissed(parts)) return {};
    dropBacked(parts);
    return markIfMissed(parts) ? std::move(thin_) : std::vector<bool>{};
  }

 private:
  [[nodiscard]] std::uint32_t pointAt(std::size_t corner) const { return points_[patch_->indices[corner]]; }
  [[nodiscard]] float edgeLength(std::size_t corner) const {
    return glm::distance(positions_[pointAt(corner)], positions_[pointAt(nextCorner(corner))]);
  }

  /// Other open edges are where the patch meets another group.
  [[nodiscard]] bool mayEndAt(std::size_t corner) const {
    return (patch_->vertices[patch_->indices[corner]].flags & (format::kBorderVertex | format::kThinVertex)) != 0;
  }

  bool findSuspects() {
    const float reach = kNearlyThin * error_;
    std::vector<float> away(points_.size(), reach);  // from a thin point
    for (std::size_t i = 0; i < away.size(); ++i) {
      const float slope = glm::length(slopes_[i].gradient);
      // The tip of a needle has any area around it, and would pass for a broad surface that backs the bars nearby.
      const bool is_tip = 2.0F * slope > slopes_[i].ring && slopes_[i].ring < kNeedle * reach;
      if (is_tip || 2.0F * areas_[i] < reach * slope) away[i] = 0.0F;
    }
    const auto isFar = [&](std::size_t first) {
      return std::min({away[pointAt(first)], away[pointAt(first + 1)], away[pointAt(first + 2)]}) == reach;
    };
    if (std::ranges::min(away) == reach) return false;
    for (int spread = 0; spread < kSpreads; ++spread) {
      for (std::size_t first = 0; first < patch_->indices.size(); first += 3) {
        if (isFar(first)) continue;
        for (std::size_t i = first; i < first + 3; ++i) {
          float& from = away[pointAt(i)];
          float& to = away[pointAt(nextCorner(i))];
          const float limit = std::min(from, to) + edgeLength(i);
          from = std::min(from, limit);
          to = std::min(to, limit);
        }
      }
    }
    thin_.resize(patch_->triangleCount());
    float area = 0.0F;
    for (std::size_t i = 0; i < thin_.size(); ++i) {
      thin_[i] = std::max({away[pointAt(3 * i)], away[pointAt((3 * i) + 1)], away[pointAt((3 * i) + 2)]}) < reach;
      if (thin_[i]) area += areaOf(patch_->triangle(i));
    }
    return wouldBeMissed(area, whole_, error_);
  }

  /// As a corner of a triangle of that area.
  void addPoint(std::uint32_t point, float area, Part& part) const {
    part.box.add(positions_[point]);
    if (const float length = glm::length(normals_[point]); length > 0.0F)
      part.bulge += glm::dot(slopes_[point].gradient / 2.0F, normals_[point] / length) * (area / 3.0F / areas_[point]);
    if (area > 0.0F) part.swell += glm::length(slopes_[point].gradient) / 2.0F * (area / 3.0F / areas_[point]);
  }

  std::vector<Part> gatherParts() {
    enum class Edge : std::uint8_t { kOpen, kInner, kAttached };
    std::vector<Edge> edges(patch_->indices.size());
    const std::vector<std::uint32_t> part_of = joinByEdges(patch_->indices, points_, [&](std::size_t a, std::size_t b) {
      edges[a] = edges[b] = thin_[a / 3] == thin_[b / 3] ? Edge::kInner : Edge::kAttached;
      return thin_[a / 3] && thin_[b / 3];
    });

    std::vector<Part> parts;
    std::vector<std::uint32_t> numbers(part_of.size(), kNone);
    for (std::uint32_t i = 0; i < part_of.size(); ++i) {
      if (!thin_[i]) continue;
      std::uint32_t& number = numbers[part_of[i]];
      if (number == kNone) number = static_cast<std::uint32_t>(parts.size());
      Part& part = number == parts.size() ? parts.emplace_back() : parts[number];
      const float area = areaOf(patch_->triangle(i));
      part.triangles.push_back(i);
      part.area += area;
      for (std::size_t corner = std::size_t{3} * i; corner < (std::size_t{3} * i) + 3; ++corner) {
        addPoint(pointAt(corner), area, part);
        part.is_closed = part.is_closed && edges[corner] == Edge::kInner;
        if (edges[corner] == Edge::kAttached) part.attached += edgeLength(corner);
        if (edges[corner] == Edge::kOpen && mayEndAt(corner) && mayEndAt(nextCorner(corner)))
          part.border += edgeLength(corner);
      }
    }
    return parts;
  }

  /// A lump that is the whole patch is a mesh's last levels, and lumps that move apart cannot stand in for each other.
  [[nodiscard]] bool isThin(const Part& part) const {
    // What made up a rib's coverage would stick out of its skin.
    if (patch_->vertices[patch_->indices[std::size_t{3} * part.triangles.front()]].ranks.x == kRibRank) return false;
    const float length = glm::length(part.box.size());
    const bool is_stubby =
        length * length < kStubby * part.area && kLattice * part.area > length * std::abs(part.bulge);
    if (is_stubby && (deforms_ || part.triangles.size() == thin_.size())) return false;
    // A bar that is worn down to a wedge has normals that say nothing, and too few faces to be rough.
    const bool is_wedge = part.is_closed && part.triangles.size() <= kMostInWedge;
    return part.area < error_ * (is_wedge ? kNearlyThin * part.swell : kThin * (std::abs(part.bulge) + part.border)) &&
           part.area > kLeastProtrusion * error_ * part.attached;
  }

  bool markIfMissed(std::span<const Part> parts) {
    thin_.assign(thin_.size(), false);
    float area = 0.0F;
    for (const Part& part : parts) {
      area += part.area;
      for (const std::uint32_t triangle : part.triangles) thin_[triangle] = true;
    }
    return wouldBeMissed(area, whole_, error_);
  }

  /// A rivet or a pipe that lies on a broad surface of its own material adds nothing to the picture.
  void dropBacked(std::vector<Part>& parts) const {
    constexpr std::size_t kSamples = 4;
    std::vector<std::uint32_t> broad;
    for (std::uint32_t i = 0; i < thin_.size(); ++i) {
      if (!thin_[i]) broad.push_back(i);
    }
    const BoxTree tree(broad.size(), [&](std::uint32_t i) { return boxOf(patch_->triangle(broad[i])); });
    const auto isBacked = [&](std::size_t triangle) {
      const Vertex& vertex = patch_->vertices[patch_->indices[3 * triangle]];
      // The corners of a bar are all at its ends, on the rails.
      const glm::vec3 middle = centroid(patch_->triangle(triangle));
      float reach = error_;
      tree.searchAround(middle, reach, [&](std::uint32_t i) {
        const Vertex& other = patch_->vertices[patch_->indices[std::size_t{3} * broad[i]]];
        if (other.material == vertex.material && (vertex.gap == 0 || other.gap == 0) &&
            distanceTo(middle, patch_->triangle(broad[i])) <= reach)
          reach = -1.0F;
      });
      return reach < 0.0F;
    };
    std::erase_if(parts, [&](const Part& part) {
      for (std::size_t i = 0; i < kSamples; ++i) {
        if (!isBacked(part.triangles[i * (part.triangles.size() - 1) / (kSamples - 1)])) return false;
      }
      return true;
    });
  }

  const Patch* patch_;
  float error_;
  bool deforms_;
  std::vector<glm::vec3> positions_;
  std::vector<std::uint32_t> points_;
  std::vector<AreaSlope> slopes_;   ///< For each point, like the normals and the areas.
  std::vector<glm::vec3> normals_;  ///< Not of unit length.
  std::vector<float> areas_;
  float whole_ = 0.0F;
  std::vector<bool> thin_;
};

}  // namespace

std::vector<bool> findThinParts(const Patch& patch, float error, const DeformationTable& deformations) {
  return ThinFinder(patch, error, deformations).find();
}

bool wouldBeMissed(float area, float whole, float error) {
  return area > std::min(kMissedArea * error * error, kMissedShare * whole);
}

float errorToLose(float area) { return std::sqrt(area / kMissedArea); }

}  // namespace myr::builder
