#include "host/picture_measures.h"

#include <algorithm>
#include <array>

namespace app {
namespace {

bool isCovered(float depth) { return depth > 0.0F; }

/// True if one is the other made darker, but for rounding.
bool haveOneHue(const glm::ivec3& a, const glm::ivec3& b) {
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    if (2 * std::abs((a[i] * b[j]) - (a[j] * b[i])) > a[i] + a[j] + b[i] + b[j] + 2) return false;
  }
  return true;
}

/// Marks the pixels of its hue that `first` touches, at a side or a corner, and those that they touch.
void markPatch(const Picture& picture, std::size_t first, std::vector<bool>& marked) {
  const glm::ivec2 size(picture.size);
  std::vector<std::size_t> open{first};
  marked[first] = true;
  while (!open.empty()) {
    const glm::ivec2 place(open.back() % picture.size.x, open.back() / picture.size.x);
    open.pop_back();
    for (int i = 0; i < 9; ++i) {
      const glm::uvec2 next(glm::clamp(place + glm::ivec2(i % 3, i / 3) - 1, glm::ivec2(0), size - 1));
      const std::size_t index = (std::size_t{next.y} * picture.size.x) + next.x;
      if (marked[index] || !isCovered(picture.depth[index]) ||
          !haveOneHue(picture.color[first], picture.color[index])) {
        continue;
      }
      marked[index] = true;
      open.push_back(index);
    }
  }
}

}  // namespace

Difference differenceOf(const Picture& a, const Picture& b) {
  std::uint64_t sum = 0;
  std::array<std::size_t, 256> pixels_by_level{};
  for (std::size_t i = 0; i < a.color.size(); ++i) {
    const glm::uvec3 apart = glm::abs(glm::ivec3(a.color[i]) - glm::ivec3(b.color[i]));
    sum += apart.r + apart.g + apart.b;
    ++pixels_by_level[std::max({apart.r, apart.g, apart.b})];
  }
  Difference difference{.mean = static_cast<double>(sum) / (3.0 * static_cast<double>(a.color.size()))};
  for (std::size_t within = pixels_by_level[0]; 100 * within < 99 * a.color.size();) {
    within += pixels_by_level[++difference.p99];
  }
  return difference;
}

double medianDepth(const Picture& picture) {
  std::vector<float> depths;
  std::ranges::copy_if(picture.depth, std::back_inserter(depths), isCovered);
  if (depths.empty()) return 0.0;
  const auto middle = depths.begin() + (std::ssize(depths) / 2);
  std::ranges::nth_element(depths, middle);
  return *middle;
}

std::uint64_t countCoveredPixels(const Picture& picture) {
  return static_cast<std::uint64_t>(std::ranges::count_if(picture.depth, isCovered));
}

std::uint64_t countVisibleTriangles(const Picture& picture) {
  std::uint64_t patches = 0;
  std::vector<bool> marked(picture.color.size());
  for (std::size_t i = 0; i < marked.size(); ++i) {
    if (marked[i] || !isCovered(picture.depth[i])) continue;
    markPatch(picture, i, marked);
    ++patches;
  }
  return patches;
}

}  // namespace app
