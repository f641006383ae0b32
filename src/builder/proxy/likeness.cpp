// Each ray keeps a sorted list of the faces that it meets, so an edit costs only the rays that it touches.
//
// Looks are added up in pixels before they are compared, so a wire may move within its pixel but not fade. Squares
// alone would let anything faint go, and a crowd would thin out. So blocks of pixels and whole sides are compared too,
// each against what the subject covers of it.
#include "builder/proxy/likeness.h"

#include <algorithm>
#include <utility>

namespace myr::builder::proxy {
namespace {

/// Pixels along a block. Its difference is weighed by the second, over what the subject covers of it plus the third.
constexpr std::uint32_t kBlockPixels = 4;
constexpr float kBlockWeight = 0.5F;
constexpr float kFaintCoverage = 0.25F;

/// For a pixel: of a surface that is a pixel or more off the subject's, and of a hole.
constexpr float kDepthWeight = 0.1F;
constexpr float kHoleWeight = 8.0F;

/// In pixels: a face stands for no hit that is further off.
constexpr float kMatchReach = 2.0F;
constexpr std::size_t kLeastHiddenRays = 8;
/// A loss is not told from fewer.
constexpr std::uint32_t kLeastSides = 8;

}  // namespace

Likeness::Likeness(const Outside& outside, std::span<const Finish> finishes)
    : outside_(&outside),
      finishes_(finishes),
      rays_(outside.rays().rayCount()),
      spots_(finishes.size()),
      is_edited_(finishes.size()) {}

template <typename Visit>
void Likeness::scan(const Edit::Shape& shape, std::uint32_t first_side, std::uint32_t sides, const Visit& visit) const {
  const RayGrid& grid = outside_->rays();
  const auto& [a, b, c] = shape.triangle;
  const glm::vec3 normal = normalOf(shape.triangle);
  for (std::uint32_t side = first_side; side < first_side + sides; ++side) {
    const bool is_back = glm::dot(normal, grid.forward(side)) >= 0.0F;
    if (is_back && !finishes_[shape.face].is_two_sided) continue;
    grid.scan(side, grid.project(side, a), grid.project(side, b), grid.project(side, c), [&](Spot spot, float depth) {
      visit(spot, Layer{.depth = depth, .face = shape.face, .is_back = is_back});
    });
  }
}

void Likeness::add(const Edit::Shape& shape) {
  scan(shape, 0, kSides, [&](Spot spot, Layer layer) {
    if (spare_layers_ == 0) {
      spare_layers_ = static_cast<std::uint32_t>(layers_.size());
      layers_.emplace_back();
    }
    const std::uint32_t own = std::exchange(spare_layers_, layers_[spare_layers_].next);
    std::uint32_t* link = &rays_[spot.ray].front;
    while (layers_[*link].depth <= layer.depth) link = &layers_[*link].next;
    layer.next = std::exchange(*link, own);
    layers_[own] = layer;
    spots_[shape.face].push_back(spot);
  });
}

// Those of one round.
inline std::span<const Spot> Likeness::spotsOf(std::uint32_t face, std::uint32_t first_side) const {
  const auto from = [&](std::uint32_t side) {
    return std::ranges::partition_point(spots_[face], [&](Spot spot) { return spot.side < side; });
  };
  return {from(first_side), from(first_side + kSidesARound)};
}

void Likeness::remove(std::uint32_t face) {
  for (const Spot spot : spots_[face]) {
    std::uint32_t* link = &rays_[spot.ray].front;
    while (layers_[*link].face != face) link = &layers_[*link].next;
    const std::uint32_t own = *link;
    *link = std::exchange(layers_[own].next, std::exchange(spare_layers_, own));
  }
  spots_[face].clear();
}

inline const Likeness::Layer& Likeness::layerOf(std::uint32_t face, Spot spot) const {
  const Layer* layer = &layers_[rays_[spot.ray].front];
  while (layer->face != face) layer = &layers_[layer->next];
  return *layer;
}

void Likeness::makeCells() {
  cells_.assign(kSides, {});
  for (std::uint32_t side = 0; side < kSides; ++side) {
    const glm::uvec2 pixels = glm::uvec2(glm::vec2(outside_->rays().size(side)) * pixels_a_ray_) + 1U;
    const glm::uvec2 blocks = (pixels + kBlockPixels - 1U) / kBlockPixels;
    const auto first_block = static_cast<std::uint32_t>(cells_.size());
    cells_.resize(first_block + (blocks.x * blocks.y), {.parent = side});
    first_cells_[side] = static_cast<std::uint32_t>(cells_.size());
    cell_columns_[side] = pixels.x;
    for (std::uint32_t row = 0; row < pixels.y; ++row) {
      for (std::uint32_t column = 0; column < pixels.x; ++column)
        cells_.push_back({.parent = first_block + (row / kBlockPixels * blocks.x) + (column / kBlockPixels)});
    }
  }
}

inline std::uint32_t Likeness::cellOf(Spot spot) const {
  const auto pixelOf = [&](std::uint32_t place) {
    return static_cast<std::uint32_t>(static_cast<float>(place) * pixels_a_ray_);
  };
  return first_cells_[spot.side] + (pixelOf(spot.row) * cell_columns_[spot.side]) + pixelOf(spot.column);
}

void Likeness::compare(float pixel, float coverage_weight) {
  pixel_ = pixel;
  pixels_a_ray_ = outside_->rays().spacing() / pixel;
  makeCells();
  const float ray_area = pixels_a_ray_ * pixels_a_ray_;
  std::vector<float> covered(cells_.size());
  covered_ = 0.0F;
  for (const Hit& hit : outside_->hits()) {
    const std::uint32_t cell = cellOf(hit.spot);
    cells_[cell].difference += hit.look * -ray_area;
    covered[cells_[cell].parent] += ray_area;
    covered[hit.spot.side] += ray_area;
    covered_ += hit.look.coverage() * ray_area;
  }
  for (std::uint32_t face = 0; face < spots_.size(); ++face) {
    for (const Spot spot : spots_[face]) {
      if (outside_->subject().isSolid() && layers_[rays_[spot.ray].front].face != face) continue;
      const Layer& layer = layerOf(face, spot);
      cells_[cellOf(spot)].difference += lookOf(layer, outside_->hitNear(spot, layer.depth)) * ray_area;
    }
  }
  for (std::size_t i = cells_.size() - 1; i >= kSides; --i) {
    cells_[cells_[i].parent].difference += cells_[i].difference;
    if (cells_[i].parent < kSides) cells_[i].weight = kBlockWeight / (covered[i] + kFaintCoverage);
  }
  const float mean = ray_area * static_cast<float>(outside_->hits().size() + 1) / kSides;
  for (std::uint32_t side = 0; side < kSides; ++side) {
    const float usual = (covered[side] + mean) / 2.0F;
    cells_[side].weight = (kBlockWeight / (usual + kFaintCoverage)) + (coverage_weight / (usual * usual));
  }
}

inline Look Likeness::lookOf(const Layer& layer, const Hit* hit) const {
  if (layer.face == kNone) return {};
  const Finish& finish = finishes_[layer.face];
  Look look = layer.is_back ? finish.look.turned() : finish.look;
  if (hit != nullptr && hit->chart == finish.chart) look.color = hit->look.color;
  return look;
}

inline float Likeness::misplacementOf(const Layer& layer, const Hit* hit) const {
  if (hit == nullptr) return 0.0F;
  if (layer.depth > hit->deepest) return kHoleWeight;
  if (layer.face == kNone) return 0.0F;
  const float off = (layer.depth - hit->depth) * hit->slant / pixel_;
  return kDepthWeight * std::min(off * off, 1.0F);
}

inline void Likeness::shift(std::uint32_t cell, const Look& look) {
  std::uint32_t& place = cells_[cell].shift;
  if (place < shifts_.size() && shifts_[place].cell == cell) {
    shifts_[place].look += look;
  } else {
    place = static_cast<std::uint32_t>(shifts_.size());
    shifts_.push_back({look, cell});
  }
}

void Likeness::findTouches(const Edit& edit, std::uint32_t first_side) {
  touches_.clear();
  const auto touch = [&](Spot spot, const Layer& layer) {
    rays_[spot.ray].touch = static_cast<std::uint32_t>(touches_.size());
    touches_.push_back({spot, layer});
  };
  for (const std::uint32_t face : edit.faces) is_edited_[face] = 1;
  for (const std::uint32_t face : edit.faces) {
    for (const Spot spot : spotsOf(face, first_side)) {
      const Layer* layer = &layers_[rays_[spot.ray].front];
      if (layer->face != face) continue;
      while (layer->face != kNone && is_edited_[layer->face] != 0) layer = &layers_[layer->next];
      touch(spot, *layer);
    }
  }
  for (const std::uint32_t face : edit.faces) is_edited_[face] = 0;
  for (const Edit::Shape& shape : edit.shapes) {
    scan(shape, first_side, kSidesARound, [&](Spot spot, const Layer& layer) {
      const Ray& ray = rays_[spot.ray];
      if (ray.touch < touches_.size() && touches_[ray.touch].spot.ray == spot.ray) {
        if (layer.depth < touches_[ray.touch].layer.depth) touches_[ray.touch].layer = layer;
      } else if (layer.depth < layers_[ray.front].depth) {
        touch(spot, layer);
      }
    });
  }
}

float Likeness::shiftFronts(const Edit& edit, std::uint32_t first_side) {
  findTouches(edit, first_side);
  float misplacement = 0.0F;
  const float ray_area = pixels_a_ray_ * pixels_a_ray_;
  for (const auto& [spot, after] : touches_) {
    const Layer& before = layers_[rays_[spot.ray].front];
    const Hit* hit = outside_->hitNear(spot, 0.0F);
    misplacement += misplacementOf(after, hit) - misplacementOf(before, hit);
    if (after.face != before.face || after.is_back != before.is_back)
      shift(cellOf(spot), (lookOf(after, hit) - lookOf(before, hit)) * ray_area);
  }
  return misplacement;
}

float Likeness::shiftLayers(const Edit& edit, std::uint32_t first_side) {
  float misplacement = 0.0F;
  const auto count = [&](Spot spot, const Layer& layer, float sign) {
    const Hit* hit = outside_->hitNear(spot, layer.depth);
    misplacement += sign * misplacementOf(layer, hit);
    shift(cellOf(spot), lookOf(layer, hit) * (sign * pixels_a_ray_ * pixels_a_ray_));
  };
  for (const std::uint32_t face : edit.faces) {
    for (const Spot spot : spotsOf(face, first_side)) count(spot, layerOf(face, spot), -1.0F);
  }
  for (const Edit::Shape& shape : edit.shapes)
    scan(shape, first_side, kSidesARound, [&](Spot spot, const Layer& layer) { count(spot, layer, 1.0F); });
  return misplacement;
}

float Likeness::weigh(const Edit& edit, float limit) {
  shifts_.clear();
  float sum = 0.0F;
  for (std::uint32_t side = 0; side < kSides; side += kSidesARound) {
    // The limit is doubled at first, for the chance that the sides so far are the worst.
    const auto seen = static_cast<float>(side);
    if (side >= kLeastSides && sum > std::max(limit, 0.0F) * seen * (2.0F - (seen / kSides))) return sum / seen;
    std::size_t next = shifts_.size();
    const float misplacement = outside_->subject().isSolid() ? shiftFronts(edit, side) : shiftLayers(edit, side);
    sum += misplacement * pixels_a_ray_ * pixels_a_ray_;
    // Blocks join the list after all pixels, and sides after all blocks, so each is whole when its turn comes.
    for (; next < shifts_.size(); ++next) {
      const auto [look, index] = shifts_[next];
      const Cell& cell = cells_[index];
      sum += cell.weight * (dot(look, look) + (2.0F * dot(look, cell.difference)));
      if (cell.parent != kNone) shift(cell.parent, look);
    }
  }
  return sum / kSides;
}

bool Likeness::keepsCoverage(float share) const {
  float before = 0.0F;
  for (std::uint32_t side = 0; side < kSides; ++side) before += cells_[side].difference.coverage();
  float after = before;
  for (const Shift& each : shifts_) after += each.cell < kSides ? each.look.coverage() : 0.0F;
  return std::abs(after) <= std::max(share * covered_, std::abs(before));
}

void Likeness::apply(const Edit& edit) {
  for (const Shift& each : shifts_) cells_[each.cell].difference += each.look;
  for (const std::uint32_t face : edit.faces) remove(face);
  for (const Edit::Shape& shape : edit.shapes) add(shape);
}

bool Likeness::isHidden(std::uint32_t face) const {
  return outside_->subject().isSolid() && spots_[face].size() >= kLeastHiddenRays &&
         std::ranges::none_of(spots_[face], [&](Spot spot) { return layers_[rays_[spot.ray].front].face == face; });
}

std::vector<Likeness::Match> Likeness::matchesOf(std::uint32_t face) const {
  std::vector<Match> matches;
  for (const Spot spot : spots_[face]) {
    if (outside_->subject().isSolid() && layers_[rays_[spot.ray].front].face != face) continue;
    const Layer& layer = layerOf(face, spot);
    const Hit* hit = outside_->hitNear(spot, layer.depth);
    if (hit != nullptr && std::abs(layer.depth - hit->depth) <= kMatchReach * outside_->blur())
      matches.push_back({hit, layer.is_back});
  }
  return matches;
}

float Likeness::coverage() const {
  std::size_t own = 0;
  if (outside_->subject().isSolid()) {
    own = static_cast<std::size_t>(std::ranges::count_if(rays_, [](const Ray& ray) { return ray.front != 0; }));
  } else {
    for (const std::vector<Spot>& spots : spots_) own += spots.size();
  }
  return static_cast<float>(own + 1) / static_cast<float>(outside_->hits().size() + 1);
}

}  // namespace myr::builder::proxy
