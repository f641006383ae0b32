#include "render/views/splitting.h"

#include <algorithm>
#include <bit>

namespace myr::render {
namespace {

/// A traversal aims to fill this share of its lists, so that its work may double before the CPU hears of it.
constexpr double kWantedLoad = 0.5;

/// Before any draw has said better: a triangle for each pixel, and eight times that for what is hidden or cut finer.
double guessViewsThatFit(glm::uvec2 size, const layout::CutOptions& cut, const MemoryPlan& plan) {
  constexpr double kClustersPerPixel = 8.0 / layout::kMaxClusterTriangles;
  constexpr double kLeastError = 0.25;  // most meshes run out of detail before that
  const double error = std::max(double{cut.pixel_error}, kLeastError);
  const double room = std::min(plan.detail_capacity, cut.max_triangles / layout::kMaxClusterTriangles);
  return kWantedLoad * room * error * error / (kClustersPerPixel * size.x * size.y);
}

}  // namespace

std::uint32_t viewsAtOnce(const View& view, const ViewKind& kind, const DrawSettings& settings, const MemoryPlan& plan,
                          std::uint32_t instance_count, std::uint32_t instances_per_view) {
  std::uint32_t by_layers = view.most_at_once;
  if (kind.hasAttachments()) by_layers = kind.drawsToLayers() ? view.attachmentsFor(kind)->color.shape().layers : 1;
  const std::uint32_t each = kind.has(layout::kViewShadows) ? layout::kCascadeCount : 1;
  const std::uint32_t by_refs = ((1U << layout::kRefBits) >> std::bit_width(instance_count)) / each;
  const std::uint32_t by_roots =
      (plan.max_instances + (plan.detail_capacity / 2)) / (each * std::max(instances_per_view, 1U));
  const double by_load = view.views_that_fit.value_or(guessViewsThatFit(settings.grid.size, settings.cut, plan));
  const std::uint32_t most = std::min({view.most_at_once, by_layers, by_refs, by_roots,
                                       static_cast<std::uint32_t>(std::min<double>(by_load, kMaxViews))});

  // Traversals of like size share the work best.
  const auto count = static_cast<std::uint32_t>(settings.shots.size());
  return divideRoundingUp(count, divideRoundingUp(count, std::max(most, 1U)));
}

double viewsThatFit(std::uint32_t views, float load) {
  return std::min<double>(kWantedLoad * views / std::max(double{load}, 1.0e-9), kMaxViews);
}

}  // namespace myr::render
