#include "render/views/history.h"

#include <algorithm>

namespace myr::render {
namespace {

/// Pixels from the centre, as the points of a rank-1 lattice. They come in an order in which any few in a row are far
/// apart, and all of them together have one in each row and each column of a grid.
glm::vec2 jitterOf(std::uint32_t draw) {
  static_assert(layout::kStillDraws == 16);
  const std::uint32_t column = ((draw & 1U) << 3U) | ((draw & 2U) << 1U) | ((draw & 4U) >> 1U) | ((draw & 8U) >> 3U);
  return ((glm::vec2(column, ((7 * column) + 4) % 16) + 0.5F) / 16.0F) - 0.5F;
}

}  // namespace

HistoryStep History::plan(const Versions& versions, bool has_same_aim, bool is_restless) const {
  HistoryStep step{.plane = plane_, .motion_plane = draws_ % 2, .jitter = jitterOf(draws_), .is_converging = true};
  if (!shown_) return step;
  const bool is_same = has_same_aim && *shown_ == versions;
  step.kind = is_same && !is_restless ? layout::kStillHistory : layout::kMovedHistory;
  step.is_restless = is_restless;
  step.still_draws = is_same ? still_draws_ : 0;
  step.is_converging = step.still_draws < layout::kStillDraws;
  // Once it has converged, depth and the other outputs are those of each pixel's centre.
  if (step.kind == layout::kStillHistory) step.jitter = step.is_converging ? jitterOf(still_draws_) : glm::vec2(0.0F);
  return step;
}

void History::advance(const HistoryStep& step, const Versions& versions) {
  const bool is_still = step.kind == layout::kStillHistory;
  if (!is_still || step.still_draws + 1 == layout::kFadingDraws) plane_ ^= 1U;
  still_draws_ = is_still || step.is_restless ? std::min(step.still_draws + 1, layout::kStillDraws) : 0;
  shown_ = versions;
  ++draws_;
}

}  // namespace myr::render
