#include "builder/proxy/budget.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <limits>
#include <numeric>

#include "builder/box_tree.h"
#include "builder/proxy/subject.h"
#include "core/transformed_box.h"

namespace myr::builder::proxy {
namespace {

/// For each pixel that a model covers, where a pixel is as wide as the error.
constexpr float kTrianglesAPixel = 1.75F;
constexpr float kUrgentTrianglesAPixel = 4.0F;
/// Of a proxy where it is first drawn. That rises by over a half before the next takes over.
constexpr float kProxyTrianglesAPixel = 2.4F;
/// A proxy of no more is never squeezed.
constexpr float kSmallProxy = 8.0F;
/// Pixels across. Any mesh costs much for its pixels once it is smaller, so that tells nothing.
constexpr float kPlainAcross = 20.0F;
/// A root of this many, with its skirts, is left alone in a model of one mesh.
constexpr float kPlainRoot = 32.0F;
/// A mesh that is this many times smaller than its model may be seen by itself too.
constexpr float kSmallPart = 3.0F;

constexpr float kMostCrowding = 8.0F;
/// The most boxes that are tried for whether they hold the middle of a mesh.
constexpr std::size_t kMostNeighbours = 256;
/// A box that is more times as large as a mesh's is its town or its landscape, which does not hide it.
constexpr float kLargestNeighbour = 32.0F;
/// A mesh that is this crowded is a part of an assembly, and its flat sides are no joints.
constexpr float kAssembly = 2.5F;

/// A mesh is intricate if it has this many pieces, weighed by their areas, or if this many faces lie on the mean ray
/// through it.
constexpr double kLeastPieces = 3.5;
constexpr double kLeastLayers = 5.0;
/// A sheet or a lump has no more on that ray, counting backs.
constexpr double kPlainLayers = 2.75;
/// A tile's open border runs along this share of each of two opposite sides of its box.
constexpr float kBorderAlongSide = 0.5F;
/// No more of a mesh's area may be cut out, since the few rays that meet a proxy cannot judge a mask.
constexpr double kMostCutOut = 0.25;
/// A heap with more faces than this on the mean ray takes time with their square.
constexpr double kMostLayers = 64.0;

double areaOfBox(const BasicBox<double>& box) {
  const glm::dvec3 size = box.empty() ? glm::dvec3(0.0) : box.size();
  return 2.0 * glm::dot(size, glm::dvec3(size.y, size.z, size.x));
}

/// As many as would be of one size: crumbs beside a large piece count for little.
double countPieces(const Patch& patch) {
  const std::vector<std::uint32_t> pieces = findPieces(findPoints(patch.positions()), patch.indices);
  std::vector<double> areas(patch.vertices.size());
  for (std::size_t i = 0; i < patch.triangleCount(); ++i)
    areas[pieces[patch.indices[3 * i]]] += areaOf(patch.triangle(i));
  const double sum = std::accumulate(areas.begin(), areas.end(), 0.0);
  return sum * sum / std::inner_product(areas.begin(), areas.end(), areas.begin(), 0.0);
}

/// The axes along which it could be laid end to end: two for a tile, and one for a length of road.
int countTilingAxes(const Patch& patch) {
  const Box box = patch.bounds();
  int count = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const auto borderAt = [&](float place) {
      const auto isThere = [&](const Vertex& vertex) {
        return (vertex.flags & format::kBorderVertex) != 0 && vertex.position[axis] == place;
      };
      float length = 0.0F;
      for (std::size_t i = 0; i < patch.indices.size(); ++i) {
        const Vertex& from = patch.vertices[patch.indices[i]];
        const Vertex& to = patch.vertices[patch.indices[nextCorner(i)]];
        if (isThere(from) && isThere(to)) length += glm::distance(from.position, to.position);
      }
      return length;
    };
    const float width = std::max(box.size()[(axis + 1) % 3], box.size()[(axis + 2) % 3]);
    if (std::min(borderAt(box.min[axis]), borderAt(box.max[axis])) > kBorderAlongSide * width) ++count;
  }
  return count;
}

/// Bars in one plane have no room to grow but along that, and would cover too much from the front.
bool isFlatOpenwork(const Box& box, float coverage) {
  constexpr float kFlat = 1.0F / 16.0F;
  constexpr float kOpen = 0.8F;
  const glm::vec3 size = box.size();
  const float of_box = glm::dot(size, glm::vec3(size.y, size.z, size.x)) / 2.0F;
  return std::min({size.x, size.y, size.z}) < kFlat * glm::length(size) && coverage < kOpen * of_box;
}

/// The most that its open borders enclose, seen from any one side.
double spannedArea(const Patch& patch) {
  glm::dvec3 sum(0.0);
  for (std::size_t i = 0; i < patch.triangleCount(); ++i) sum += glm::dvec3(normalOf(patch.triangle(i)));
  return glm::length(sum) / 2.0;
}

double cutOutArea(const Patch& patch, const MeshTraits& mesh) {
  const std::vector<bool> is_solid = findSolidMaterials(patch, mesh);
  double area = 0.0;
  for (std::size_t i = 0; i < patch.triangleCount(); ++i) {
    const std::uint32_t material = patch.vertices[patch.indices[3 * i]].material;
    if (!is_solid[material] && mesh.materials[material].builtAlphaMode() == AlphaMode::kMask)
      area += areaOf(patch.triangle(i));
  }
  return area;
}

}  // namespace

// Boxes overlap by chance where tiles are turned, and all through a town. So a mesh is only as crowded as both the
// boxes around its middle and the areas of all boxes say.
std::vector<Setting> findSettings(const Source& source) {
  std::vector<Box> own_boxes(source.meshes.size());
  for (std::size_t i = 0; i < own_boxes.size(); ++i) {
    for (const glm::vec3& position : source.meshes[i].positions) own_boxes[i].add(position);
  }
  struct Placed {
    std::uint32_t mesh;
    BasicBox<double> box;
    double scale;
  };
  std::vector<Placed> all;
  BasicBox<double> whole;
  double areas = 0.0;
  const std::vector<glm::dmat4> world = source.scene.worldTransforms();
  for (std::size_t i = 0; i < world.size(); ++i) {
    const std::uint32_t mesh = source.scene.nodes[i].mesh;
    if (mesh == kNone || own_boxes[mesh].empty()) continue;
    const glm::dmat4 transform = glm::translate(source.scene.placements(i, world).front(), source.meshes[mesh].origin);
    all.push_back({mesh, transformed(own_boxes[mesh], transform, 0.0), maxScale(transform)});
    areas += areaOfBox(all.back().box);
    whole.add(all.back().box);
  }
  std::vector<Setting> settings(source.meshes.size());
  if (!std::isnormal(areaOfBox(whole))) return settings;

  const double diagonal = glm::length(whole.size());
  const auto boxOf = [&](std::uint32_t i) {
    return Box{(all[i].box.min - whole.min) / diagonal, (all[i].box.max - whole.min) / diagonal};
  };
  const BoxTree tree(all.size(), boxOf);
  const float most = std::min(static_cast<float>(areas / areaOfBox(whole)), kMostCrowding);
  for (std::uint32_t i = 0; i < all.size(); ++i) {
    Setting& setting = settings[all[i].mesh];
    setting.is_repeated = setting.model_diagonal > 0.0;
    if (setting.is_repeated || all[i].scale == 0.0) continue;
    const glm::vec3 middle = boxOf(i).center();
    const float largest = kLargestNeighbour * glm::length(boxOf(i).size());
    float around = 0.0F;
    tree.searchAround(middle, 0.0F, kMostNeighbours, [&](std::uint32_t other) {
      const Box box = boxOf(other);
      if (glm::clamp(middle, box.min, box.max) == middle && glm::length(box.size()) <= largest) ++around;
    });
    setting = {.crowding = std::max(std::min(around, most), 1.0F), .model_diagonal = diagonal / all[i].scale};
  }
  return settings;
}

// A proxy has no skirts and holds no abutments, so what is made to be laid edge to edge gets none.
std::optional<Budget> Budget::of(const Patch& fine, const CoverageGauge::Areas& outlines, const MeshTraits& mesh,
                                 const Setting& setting, double step) {
  const float coverage = std::accumulate(outlines.begin(), outlines.end(), 0.0F) / CoverageGauge::kViews;
  const double area = fine.bulk().area;
  // The outlines are of fronts alone, and none is from below, so they can miss most of an open sheet.
  const double layers = area / std::max(2.0 * coverage, spannedArea(fine));
  if (!(layers < kMostLayers)) return std::nullopt;
  // A scan, a chunk of one, or a skin over a body gains little, and would lose its skirts and its order of layers.
  const double with_others = (layers > kPlainLayers ? layers : 1.0) * setting.crowding;
  const bool seems_plain = with_others < kLeastLayers && countPieces(fine) < kLeastPieces;
  if (seems_plain && layers <= kPlainLayers) return std::nullopt;
  const float own = glm::length(fine.bounds().size());
  const bool may_be_module = setting.is_repeated || setting.crowding < kAssembly;
  const int tiling_axes = countTilingAxes(fine);
  if (tiling_axes > 1 || (may_be_module && (tiling_axes > 0 || !mesh.abutments.empty()))) return std::nullopt;
  if (setting.crowding < kAssembly && !mesh.has_pieces && isFlatOpenwork(fine.bounds(), coverage)) return std::nullopt;
  if (cutOutArea(fine, mesh) > kMostCutOut * area) return std::nullopt;
  const float seen = std::clamp(static_cast<float>(setting.model_diagonal / step), own, kSmallPart * own);
  Budget budget;
  budget.coverage_ = coverage;
  budget.least_error_ = kFinestProxy * seen;
  budget.crowding_ = setting.crowding;
  if (seems_plain) budget.last_chance_ = own / kPlainAcross;
  return budget;
}

// A welded frame is one piece with few layers, like an intricate scan. It shows only by what its levels cost.
float Budget::urgentErrorFor(std::size_t triangles) const {
  const float error =
      std::max(std::sqrt(kUrgentTrianglesAPixel * coverage_ / static_cast<float>(triangles)), least_error_);
  return error <= last_chance_.value_or(error) ? error : std::numeric_limits<float>::infinity();
}

std::size_t Budget::mostInProxy(float error) const {
  return static_cast<std::size_t>(std::max(kProxyTrianglesAPixel * coverage_ / (error * error), kSmallProxy));
}

float Budget::errorFor(std::size_t triangles) const {
  if (last_chance_) return urgentErrorFor(triangles);
  return std::max(std::sqrt(kTrianglesAPixel * coverage_ / (crowding_ * static_cast<float>(triangles))), least_error_);
}

bool Budget::isTooLargeARoot(std::size_t triangles) const {
  return !last_chance_ && crowding_ * static_cast<float>(triangles) > kPlainRoot;
}

}  // namespace myr::builder::proxy
