#include "builder/samples.h"

#include <algorithm>
#include <utility>

#include "builder/adjacency.h"
#include "builder/raster.h"
#include "builder/triangle_tree.h"
#include "core/disjoint_sets.h"

namespace myr::builder {
namespace {

constexpr float kMostSamplesATriangle = 24.0F;
/// A change of colour weighs this many times one of the normal, and either is as bad as it gets at 1.
constexpr float kColorWeight = 2.0F;
/// Two triangles whose looks differ by less are of one region.
constexpr float kSameLook = 0.5F;
/// Two places on a map of one colour differ by this, in its grain and its dirt.
constexpr float kGrain = 0.1F;

glm::vec3 unitOrZero(const glm::vec3& vector) {
  const float length = glm::length(vector);
  return length > 0.0F ? vector / length : vector;
}

float changeOfLook(const SurfaceSample& sample, const glm::vec3& normal, const glm::vec4& color) {
  return std::max(glm::distance(sample.normal, normal), kColorWeight * glm::distance(sample.color, color));
}

/// What maps add to that, on another chart than the sample's.
float changeOfMaps(const SurfaceSample& sample, const glm::vec3& mapped) {
  return kColorWeight * std::max(glm::distance(sample.mapped, mapped) - kGrain, 0.0F);
}

SurfaceSample sampleAt(const Patch& patch, std::uint32_t triangle, const glm::vec3& shares) {
  SurfaceSample sample{.triangle = triangle, .facing = normalOf(patch.triangle(triangle))};
  for (std::uint32_t i = 0; i < 3; ++i) {
    const Vertex& corner = patch.vertices[patch.indices[(3 * triangle) + i]];
    const float share = shares[static_cast<int>(i)];
    sample.position += corner.position * share;
    sample.normal += format::dequantizeNormal(corner.normal) * share;
    sample.color += glm::vec4(corner.color) * (share / 255.0F);
    sample.face = corner.face();
    sample.deformation = corner.deformation;
  }
  sample.normal = unitOrZero(sample.normal);
  return sample;
}

/// A sample at the middle of each triangle, with its area and its sizes.
std::vector<SurfaceSample> sampleMiddles(const Patch& patch, std::span<const std::uint32_t> points, float spacing,
                                         const MapColors& colors) {
  const std::vector<std::uint32_t> charts = findCharts(patch);
  std::vector<SurfaceSample> middles;
  std::vector<float> edges;  // on the outline of a region
  for (std::uint32_t i = 0; i < patch.triangleCount(); ++i) {
    const Triangle corners = patch.triangle(i);
    middles.push_back(sampleAt(patch, i, glm::vec3(1.0F / 3.0F)));
    middles.back().area = areaOf(corners);
    middles.back().chart = charts[i];
    middles.back().mapped = colors.on(cornersOf(patch, i), spacing).at(glm::vec3(1.0F / 3.0F));
    for (std::size_t j = 0; j < 3; ++j) edges.push_back(glm::distance(corners[j], corners[(j + 1) % 3]));
  }
  const auto shareFace = [&](std::size_t a, std::size_t b) { return middles[a / 3].face == middles[b / 3].face; };
  const std::vector<std::uint32_t> parts = joinByEdges(patch.indices, points, shareFace);
  const std::vector<std::uint32_t> regions = joinByEdges(patch.indices, points, [&](std::size_t a, std::size_t b) {
    const SurfaceSample& own = middles[a / 3];
    const SurfaceSample& other = middles[b / 3];
    const bool joins = shareFace(a, b) && changeOfLook(own, other.normal, other.color) < kSameLook &&
                       (own.chart == other.chart || changeOfMaps(own, other.mapped) < kSameLook);
    if (joins) edges[a] = edges[b] = 0.0F;
    return joins;
  });

  std::vector<float> part_areas(middles.size());
  std::vector<float> areas(middles.size());
  std::vector<float> outlines(middles.size());
  for (std::size_t i = 0; i < middles.size(); ++i) {
    part_areas[parts[i]] += middles[i].area;
    areas[regions[i]] += middles[i].area;
    outlines[regions[i]] += edges[3 * i] + edges[(3 * i) + 1] + edges[(3 * i) + 2];
  }
  for (std::size_t i = 0; i < middles.size(); ++i) {
    // A closed surface covers a quarter of its area.
    const float area = areas[regions[i]];
    middles[i].width = area > 0.0F ? 2.0F * area / std::max(outlines[regions[i]], 4.0F * std::sqrt(area)) : 0.0F;
    middles[i].bulk = std::sqrt(part_areas[parts[i]] / 4.0F);
  }
  return middles;
}

}  // namespace

std::vector<std::uint32_t> findCharts(const Patch& patch) {
  DisjointSets sets(patch.vertices.size());
  for (std::size_t i = 0; i < patch.indices.size(); ++i) sets.join(patch.indices[i], patch.indices[nextCorner(i)]);
  std::vector<std::uint32_t> charts(patch.triangleCount());
  for (std::size_t i = 0; i < charts.size(); ++i) charts[i] = sets.find(patch.indices[3 * i]);
  return charts;
}

std::vector<SurfaceSample> sampleSurface(const Patch& patch, std::span<const std::uint32_t> points, float spacing,
                                         const MapColors& colors) {
  std::vector<SurfaceSample> samples;
  std::vector<std::uint32_t> faces(points.size(), kNone);  // that each point was last sampled with
  for (const SurfaceSample& middle : sampleMiddles(patch, points, spacing, colors)) {
    const Triangle corners = patch.triangle(middle.triangle);
    const float length = glm::length(boxOf(corners).size());
    const auto count = static_cast<std::size_t>(
        std::clamp(std::max(middle.area / spacing, length / 2.0F) / spacing, 1.0F, kMostSamplesATriangle));
    const MapColors::Face mapped = colors.on(cornersOf(patch, middle.triangle), spacing);
    const auto add = [&](const glm::vec3& shares, float area, float width) {
      SurfaceSample& sample = samples.emplace_back(sampleAt(patch, middle.triangle, shares));
      sample.chart = middle.chart;
      sample.mapped = mapped.at(shares);
      sample.area = area;
      sample.width = width;
      sample.bulk = middle.bulk;
    };
    for (std::size_t i = 0; i < count; ++i) {
      add(i == 0 ? glm::vec3(1.0F / 3.0F) : evenShares(i), middle.area / static_cast<float>(count), middle.width);
    }
    for (std::uint32_t i = 0; i < 3; ++i) {
      const std::uint32_t corner = patch.indices[(3 * middle.triangle) + i];
      if (std::exchange(faces[points[corner]], middle.face) == middle.face) continue;
      // A corner may lie between two looks, unless it is on a rim, as of a decal.
      const bool is_on_rim = (patch.vertices[corner].flags & format::kBorderVertex) != 0;
      add(glm::mat3(1.0F)[static_cast<int>(i)], 0.0F, is_on_rim ? middle.width : 0.0F);
    }
  }
  return samples;
}

StandIn::StandIn(const Corners& corners, std::uint32_t chart, const MapColors::Face& mapped)
    : edges_({corners[0]->position, corners[1]->position, corners[2]->position}),
      positions_{corners[0]->position, corners[1]->position, corners[2]->position},
      width_(widthOf(positions_)),
      face_(corners[0]->face()),
      chart_(chart),
      deformation_(corners[0]->deformation),
      mapped_(mapped) {
  for (int i = 0; i < 3; ++i) {
    normals_[static_cast<std::size_t>(i)] = format::dequantizeNormal(corners[static_cast<std::size_t>(i)]->normal);
    colors_[i] = glm::vec4(corners[static_cast<std::size_t>(i)]->color) / 255.0F;
  }
}

float StandIn::errorFor(const SurfaceSample& sample, float limit) const {
  if (sample.deformation != deformation_) return std::numeric_limits<float>::infinity();
  float error = sample.face == face_ ? 0.0F : sample.bulk;
  if (glm::dot(sample.facing, facing()) < 0.0F) error = std::max(error, sample.width);
  if (error >= limit) return error;
  error = std::max(error, std::sqrt(edges_.squaredDistanceTo(sample.position)));
  const float width = std::min(sample.width, width_);
  if (error >= std::min(limit, width)) return error;
  const glm::vec3 shares = edges_.nearestShares(sample.position);
  float change = changeOfLook(sample, unitOrZero(pointAt(normals_, shares)), colors_ * shares);
  if (sample.chart != chart_ && change < 1.0F) change = std::max(change, changeOfMaps(sample, mapped_.at(shares)));
  return std::max(error, width * std::min(change, 1.0F));
}

void fitShading(Patch& patch, std::span<const SurfaceSample> samples, const std::vector<bool>& fixed,
                std::uint32_t attributes) {
  struct Sum {
    float weight = 0.0F;
    glm::vec3 normal{0.0F};
    glm::vec4 color{0.0F};
  };
  // Of how the samples differ from what is drawn, so that a smooth change across a triangle is not flattened.
  std::vector<Sum> sums(patch.vertices.size());
  for (const SurfaceSample& sample : samples) {
    const glm::vec3 shares = nearestShares(sample.position, patch.triangle(sample.triangle));
    const SurfaceSample drawn = sampleAt(patch, sample.triangle, shares);
    // What is seen edge on from the triangle's front adds nothing to its look.
    const float weight = sample.area * glm::dot(unitOrZero(sample.facing), unitOrZero(drawn.facing));
    for (std::uint32_t i = 0; i < 3 && weight > 0.0F && sample.face == drawn.face; ++i) {
      Sum& sum = sums[patch.indices[(3 * sample.triangle) + i]];
      const float share = weight * shares[static_cast<int>(i)];
      sum.weight += share;
      sum.normal += (sample.normal - drawn.normal) * share;
      sum.color += (sample.color - drawn.color) * share;
    }
  }
  for (std::size_t i = 0; i < sums.size(); ++i) {
    if (fixed[i] || sums[i].weight == 0.0F) continue;
    Vertex& vertex = patch.vertices[i];
    reshade(vertex, format::dequantizeNormal(vertex.normal) + (sums[i].normal / sums[i].weight),
            (glm::vec4(vertex.color) / 255.0F) + (sums[i].color / sums[i].weight), attributes);
  }
}

}  // namespace myr::builder
