// The planes between blocks come from a sample of the triangles, so that all can then be sorted in one parallel pass.
#include "builder/blocks.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <array>
#include <bit>
#include <compare>
#include <utility>

#include "builder/raster.h"
#include "core/median_split.h"
#include "core/sweeps.h"

namespace myr::builder {
namespace {

constexpr std::size_t kSamplesABlock = 256;
constexpr std::size_t kTrianglesATask = 1U << 16U;

/// A k-d tree as a heap: node n has children 2n and 2n + 1, and the blocks are its leaves.
class Planes {
 public:
  Planes(const TriangleMesh& mesh, std::size_t block_count) : mesh_(&mesh), planes_(block_count) {
    const std::size_t stride = std::max<std::size_t>(mesh.triangles.size() / (block_count * kSamplesABlock), 1);
    std::vector<glm::vec3> samples;
    for (std::size_t i = 0; i + stride <= mesh.triangles.size(); i += stride) {
      samples.push_back(centerOf(i + static_cast<std::size_t>(chanceOf(i) * static_cast<float>(stride - 1))));
    }
    split(1, samples);
  }

  [[nodiscard]] std::uint32_t blockOf(std::size_t triangle) const {
    const glm::vec3 center = centerOf(triangle);
    std::size_t node = 1;
    while (node < planes_.size())
      node = (2 * node) + (glm::value_ptr(center)[planes_[node].axis] < planes_[node].at ? 0 : 1);
    return static_cast<std::uint32_t>(node - planes_.size());
  }

 private:
  struct Plane {
    int axis = 0;
    float at = 0.0F;
  };

  [[nodiscard]] glm::vec3 centerOf(std::size_t triangle) const {
    const glm::uvec3 corners = mesh_->triangles[triangle];
    return (mesh_->positions[corners.x] / 3.0F) + (mesh_->positions[corners.y] / 3.0F) +
           (mesh_->positions[corners.z] / 3.0F);
  }

  // NOLINTNEXTLINE(misc-no-recursion): each call halves its input
  void split(std::size_t node, std::span<glm::vec3> samples) {
    if (node >= planes_.size() || samples.empty()) return;
    const std::size_t half = samples.size() / 2;
    const int axis = splitInSpace(samples, half, std::identity{});
    planes_[node] = {
        axis, std::ranges::min(samples.subspan(half), {}, [&](const glm::vec3& each) { return each[axis]; })[axis]};
    split(2 * node, samples.first(half));
    split((2 * node) + 1, samples.subspan(half));
  }

  const TriangleMesh* mesh_;
  std::vector<Plane> planes_;
};

/// A point of the grid, and a block that has it.
struct Use {
  std::array<int, 3> point;  ///< The bits of its floats.
  std::uint32_t block;

  auto operator<=>(const Use&) const = default;
};

bool meet(const Box& a, const Box& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.z <= b.max.z &&
         b.min.z <= a.max.z;
}

/// Only a point in the boxes of two blocks can be in both, and there are few of those.
void findBorders(const TriangleMesh& mesh, const Grid& grid, std::span<Block> blocks,
                 const std::function<void()>& tick) {
  const auto forEachVertex = [&](const Block& block, const auto& visit) {
    tick();
    for (const std::uint32_t triangle : block.triangles) {
      const glm::uvec3 corners = mesh.triangles[triangle];
      for (const std::uint32_t vertex : {corners.x, corners.y, corners.z}) visit(vertex);
    }
  };
  // Two positions that round to one point are within a step of each other.
  const auto slack = static_cast<float>(2.0 * grid.step());
  std::vector<Box> boxes(blocks.size());
  tbb::parallel_for(std::size_t{0}, blocks.size(), [&](std::size_t i) {
    Box box;
    forEachVertex(blocks[i], [&](std::uint32_t vertex) { box.add(mesh.positions[vertex]); });
    boxes[i] = {box.min - slack, box.max + slack};
  });

  std::vector<std::vector<Use>> found(blocks.size());
  tbb::parallel_for(0U, static_cast<std::uint32_t>(blocks.size()), [&](std::uint32_t i) {
    std::vector<Box> beside;
    std::ranges::copy_if(boxes, std::back_inserter(beside),
                         [&](const Box& box) { return &box != &boxes[i] && meet(box, boxes[i]); });
    std::vector<Use> uses;
    forEachVertex(blocks[i], [&](std::uint32_t vertex) {
      const glm::vec3& position = mesh.positions[vertex];
      if (std::ranges::none_of(beside, [&](const Box& box) { return meet(box, {position, position}); })) return;
      uses.push_back({std::bit_cast<std::array<int, 3>>(grid.snap(vertex)), i});
    });
    std::ranges::sort(uses);
    std::ranges::unique_copy(uses, std::back_inserter(found[i]));
  });

  std::vector<Use> uses;
  for (const std::vector<Use>& each : found) uses.insert(uses.end(), each.begin(), each.end());
  tbb::parallel_sort(uses.begin(), uses.end());
  for (std::size_t i = 0; i < uses.size(); ++i) {
    const auto& [point, block] = uses[i];
    if ((i > 0 && uses[i - 1].point == point) || (i + 1 < uses.size() && uses[i + 1].point == point)) {
      blocks[block].border.push_back(std::bit_cast<glm::vec3>(point));
    }
  }
}

}  // namespace

std::vector<Block> splitIntoBlocks(const TriangleMesh& mesh, const Grid& grid, std::size_t block_triangles,
                                   const std::function<void()>& tick) {
  const std::size_t count = mesh.triangles.size();
  std::vector<Block> blocks(std::bit_ceil(divideRoundingUp(count, block_triangles)));
  const Planes planes(mesh, blocks.size());
  std::vector<std::uint32_t> block_of(count);
  // For each run, how many triangles it has in each block; and then, how many the runs before it have.
  std::vector<std::vector<std::uint32_t>> counts(divideRoundingUp(count, kTrianglesATask));
  forRuns(count, kTrianglesATask, [&](std::size_t first, std::size_t end) {
    tick();
    std::vector<std::uint32_t>& own = counts[first / kTrianglesATask];
    own.resize(blocks.size());
    for (std::size_t i = first; i < end; ++i) ++own[block_of[i] = planes.blockOf(i)];
  });
  tbb::parallel_for(std::size_t{0}, blocks.size(), [&](std::size_t block) {
    std::uint32_t size = 0;
    for (std::vector<std::uint32_t>& own : counts) size += std::exchange(own[block], size);
    blocks[block].triangles.resize(size);
  });
  forRuns(count, kTrianglesATask, [&](std::size_t first, std::size_t end) {
    std::vector<std::uint32_t>& next = counts[first / kTrianglesATask];
    for (std::size_t i = first; i < end; ++i)
      blocks[block_of[i]].triangles[next[block_of[i]]++] = static_cast<std::uint32_t>(i);
  });
  findBorders(mesh, grid, blocks, tick);
  return blocks;
}

}  // namespace myr::builder
