// Loops over a large mesh on the threads of the caller's arena, whose results do not depend on how many there are. They
// need oneTBB, so they are for the importers and the builder alone.
#pragma once

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/math.h"

namespace myr {

/// Calls `work` with the first of each run of `length` numbers below `count`, and the one after its last.
template <typename Work>
void forRuns(std::size_t count, std::size_t length, const Work& work) {
  if (count <= length) {
    work(std::size_t{0}, count);
    return;
  }
  tbb::parallel_for(std::size_t{0}, count, length,
                    [&](std::size_t first) { work(first, std::min(first + length, count)); });
}

/// Which points of a triangle one visit of a sweep may change.
struct SweepTurn {
  std::uint32_t first = 0;
  bool is_late = false;

  [[nodiscard]] bool has(std::uint32_t point) const { return (point < first) == is_late; }
};

/// Calls `visit` with each triangle's number, its three points as `points_of` gives them, and a turn; some triangles
/// twice. Each point is in one turn for each of its triangles, in their order, and on one thread at a time.
///
/// A run of triangles has the points that are higher than any of the runs before, and leaves the rest for one thread at
/// the end. Few are left if points are numbered as the triangles come to them.
template <typename PointsOf, typename Visit>
void sweepTriangles(std::size_t count, const PointsOf& points_of, const Visit& visit,
                    std::size_t length = std::size_t{1} << 18U) {
  if (count <= length || tbb::this_task_arena::max_concurrency() == 1) {
    for (std::size_t i = 0; i < count; ++i) visit(i, points_of(i), SweepTurn{});
    return;
  }
  std::vector<std::uint32_t> firsts(divideRoundingUp(count, length) + 1);
  forRuns(count, length, [&](std::size_t first, std::size_t end) {
    glm::uvec3 highest(0);
    for (std::size_t i = first; i < end; ++i) highest = glm::max(highest, points_of(i));
    firsts[(first / length) + 1] = std::max({highest.x, highest.y, highest.z}) + 1;
  });
  for (std::size_t run = 1; run < firsts.size(); ++run) firsts[run] = std::max(firsts[run], firsts[run - 1]);

  std::vector<std::vector<std::uint32_t>> late(firsts.size() - 1);
  forRuns(count, length, [&](std::size_t first, std::size_t end) {
    const SweepTurn turn{.first = firsts[first / length]};
    for (std::size_t i = first; i < end; ++i) {
      const glm::uvec3 points = points_of(i);
      visit(i, points, turn);
      if (!turn.has(std::min({points.x, points.y, points.z})))
        late[first / length].push_back(static_cast<std::uint32_t>(i));
    }
  });
  for (std::size_t run = 0; run < late.size(); ++run) {
    for (const std::size_t i : late[run]) visit(i, points_of(i), SweepTurn{.first = firsts[run], .is_late = true});
  }
}

}  // namespace myr
