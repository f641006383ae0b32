#include "builder/proxy/outside.h"

#include <tbb/parallel_for.h>

#include <bit>
#include <limits>
#include <numeric>
#include <unordered_map>

#include "builder/triangle_tree.h"

namespace myr::builder::proxy {
namespace {

constexpr float kNothing = std::numeric_limits<float>::infinity();

/// Along a pixel. A small or a thin subject gets more, until this many hit it from a side, or this many span it.
constexpr float kRaysAPixel = 1.4F;
constexpr float kLeastHits = 48.0F;
constexpr float kMostRaysAcross = 128.0F;

/// The rest are in pixels. A proxy may reach this far beyond its subject.
constexpr float kMargin = 2.0F;
/// A surface is seen through a hole if it is this far behind all hits that are within the second.
constexpr float kWellBehind = 3.0F;
constexpr float kHoleReach = 1.0F;
constexpr float kLandmarkSpacing = 0.5F;

float spacingFor(const Subject& subject, float pixel) {
  const float fine = std::max(std::sqrt(subject.coverage() / kLeastHits), subject.diagonal() / kMostRaysAcross);
  return std::min(pixel / kRaysAPixel, fine);
}

}  // namespace

Outside::Outside(const Subject& subject, float pixel)
    : subject_(&subject),
      pixel_(pixel),
      rays_(subject.positions(), spacingFor(subject, pixel), std::min(kMargin * pixel, subject.diagonal() / 4.0F),
            static_cast<std::uint32_t>(std::ilogb(pixel)) % 64),
      first_hits_(rays_.rayCount() + std::size_t{1}) {
  std::vector<glm::vec3> normals(subject.patch().triangleCount());
  for (std::size_t i = 0; i < normals.size(); ++i) normals[i] = normalOf(subject.patch().triangle(i));
  std::vector<Picture> pictures(kSides);
  tbb::parallel_for(0U, kSides, [&](std::uint32_t side) { pictures[side] = draw(side, normals); });
  for (const Picture& picture : pictures) hits_.insert(hits_.end(), picture.hits.begin(), picture.hits.end());
  for (const Hit& hit : hits_) ++first_hits_[hit.spot.ray + 1];
  std::partial_sum(first_hits_.begin(), first_hits_.end(), first_hits_.begin());
  findLandmarks(pictures);
}

Outside::Picture Outside::draw(std::uint32_t side, std::span<const glm::vec3> normals) const {
  const Patch& patch = subject_->patch();
  std::vector<glm::vec3> places(patch.vertices.size());
  std::ranges::transform(subject_->positions(), places.begin(),
                         [&](const glm::vec3& position) { return rays_.project(side, position); });
  const glm::ivec2 size = rays_.size(side);
  const std::uint32_t first_ray = rays_.spotAt(side, 0, 0).ray;
  std::vector<float> depths(static_cast<std::size_t>(size.x * size.y), kNothing);
  const auto depthAt = [&](const glm::ivec2& place) {
    const glm::ivec2 within = glm::clamp(place, glm::ivec2(0), size - 1);
    return depths[rays_.spotAt(side, within.x, within.y).ray - first_ray];
  };

  struct Fragment {
    Spot spot;
    float depth;
    std::uint32_t triangle;
  };
  std::vector<Fragment> fragments;
  for (std::uint32_t i = 0; i < normals.size(); ++i) {
    const auto index = std::span(patch.indices).subspan(std::size_t{3} * i, 3);
    if (glm::dot(normals[i], rays_.forward(side)) >= 0.0F && !subject_->isTwoSided(patch.vertices[index[0]])) continue;
    rays_.scan(side, places[index[0]], places[index[1]], places[index[2]], [&](Spot spot, float depth) {
      if (depth >= depths[spot.ray - first_ray]) return;
      if (subject_->isSolid()) depths[spot.ray - first_ray] = depth;
      fragments.push_back({spot, depth, i});
    });
  }
  std::erase_if(fragments, [&](const Fragment& each) { return each.depth > depths[each.spot.ray - first_ray]; });
  std::ranges::stable_sort(fragments, {}, [](const Fragment& each) { return each.spot.ray; });

  Picture picture;
  picture.hits.reserve(fragments.size());
  const auto reach = static_cast<int>(std::min(kHoleReach * pixel_ / rays_.spacing(), kMostRaysAcross));
  for (const auto& [spot, depth, triangle] : fragments) {
    Hit& hit = picture.hits.emplace_back(Hit{.spot = spot, .depth = depth, .deepest = depth, .triangle = triangle});
    const glm::ivec2 place(std::uint32_t{spot.column}, std::uint32_t{spot.row});
    for (int i = 0; i < 9; ++i)
      hit.deepest = std::max(hit.deepest, depthAt(place + (reach * glm::ivec2((i % 3) - 1, (i / 3) - 1))));
    hit.deepest += kWellBehind * pixel_;
    shade(hit, normals[triangle]);
  }
  for (std::uint32_t i = 0; i < places.size(); ++i) {
    if (places[i].z + pixel_ < depthAt(glm::vec2(places[i]) + 0.5F)) picture.vertices.push_back(i);
  }
  return picture;
}

void Outside::shade(Hit& hit, const glm::vec3& normal) const {
  const Patch& patch = subject_->patch();
  const Corners corners = cornersOf(patch, hit.triangle);
  const float length = glm::length(normal);
  hit.slant = length > 0.0F ? glm::dot(normal, rays_.forward(hit.spot.side)) / length : 0.0F;
  hit.chart = subject_->chartOf(hit.triangle);
  hit.shares = nearestShares(rays_.pointAt(hit.spot, hit.depth), patch.triangle(hit.triangle));
  hit.look = subject_->lookAt(corners, subject_->mesh().colors->on(corners, blur()), hit.shares);
  if (hit.slant > 0.0F) hit.look = hit.look.turned();
}

// One for each cell of a grid. It is the furthest from the middle, so that tips count.
void Outside::findLandmarks(std::span<const Picture> pictures) {
  struct Cell {
    glm::vec3 point;
    std::uint32_t sides;
  };
  static_assert(kSides <= 32);
  const Box box = subject_->patch().bounds();
  std::vector<Cell> cells;
  std::unordered_map<std::uint32_t, std::size_t> numbers;
  const auto add = [&](const glm::vec3& point, std::uint32_t sides) {
    const glm::uvec3 place = glm::clamp((point - box.min) / (kLandmarkSpacing * pixel_), 0.0F, 1023.0F);
    const auto [entry, is_new] = numbers.try_emplace(place.x | place.y << 10U | place.z << 20U, cells.size());
    Cell& cell = is_new ? cells.emplace_back(point, 0) : cells[entry->second];
    cell.sides |= sides;
    if (squaredDistance(point, box.center()) > squaredDistance(cell.point, box.center())) cell.point = point;
  };
  std::vector<std::uint32_t> of_vertices(subject_->positions().size());
  for (std::uint32_t side = 0; side < kSides; ++side) {
    for (const Hit& hit : pictures[side].hits) add(rays_.pointAt(hit.spot, hit.depth), 1U << side);
    for (const std::uint32_t vertex : pictures[side].vertices) of_vertices[vertex] |= 1U << side;
  }
  for (std::size_t i = 0; i < of_vertices.size(); ++i) {
    if (of_vertices[i] != 0) add(subject_->positions()[i], of_vertices[i]);
  }
  for (const Cell& cell : cells) {
    if (std::popcount(cell.sides) > 1) landmarks_.push_back(cell.point);
  }
}

}  // namespace myr::builder::proxy
