#include "builder/patch.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <utility>

#include "core/disjoint_sets.h"
#include "core/lanes.h"
#include "core/sweeps.h"
#include "format/records.h"

namespace myr::builder {
namespace {

/// More positions than this are shared out among threads, in runs of as many.
constexpr std::size_t kPointsATask = 16384;

using VertexWords = std::array<std::uint64_t, sizeof(Vertex) / sizeof(std::uint64_t)>;

std::uint64_t hashOf(const VertexWords& words) {
  std::uint64_t hash = 0;
  for (const std::uint64_t word : words) hash = (std::rotl(hash, 29) ^ word ^ (word >> 32U)) * 0x9E3779B97F4A7C15U;
  return hash >> 32U;
}

/// Inline, which comparing the arrays is not.
bool differ(const VertexWords& a, const VertexWords& b) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < a.size(); ++i) bits |= a[i] ^ b[i];
  return bits != 0;
}

/// A hash table of the first of each position in a list. Threads may fill it at once.
class PointTable {
 public:
  static constexpr std::uint32_t kAbsent = 0xFFFFFFFF;

  /// `positions` must outlive this.
  explicit PointTable(std::span<const glm::vec3> positions)
      : positions_(positions),
        slots_(std::bit_ceil((positions.size() * (positions.size() > kPointsATask ? 2 : 4)) + 1)) {}

  /// For one thread, in order. Returns the first at its position.
  std::uint32_t addNext(std::uint32_t index) {
    std::atomic<std::uint32_t>& slot = slots_[slotOf(positions_[index], startOf(positions_[index]))];
    const std::uint32_t first = std::min(slot.load(std::memory_order_relaxed) - 1, index);
    slot.store(first + 1, std::memory_order_relaxed);
    return first;
  }

  /// For any thread, in any order. Returns its slot.
  std::size_t add(std::uint32_t index) {
    const glm::vec3& position = positions_[index];
    for (std::size_t at = startOf(position);;) {
      at = slotOf(position, at);
      std::uint32_t held = slots_[at].load(std::memory_order_relaxed);
      if (held != 0 && positions_[held - 1] != position) continue;
      if (held - 1 < index || slots_[at].compare_exchange_weak(held, index + 1, std::memory_order_relaxed)) return at;
    }
  }

  void expect(std::size_t index) const { prefetch(&slots_[startOf(positions_[index])]); }
  [[nodiscard]] std::uint32_t firstIn(std::size_t slot) const {
    return slots_[slot].load(std::memory_order_relaxed) - 1;
  }
  [[nodiscard]] bool has(const glm::vec3& position) const {
    return firstIn(slotOf(position, startOf(position))) != kAbsent;
  }

 private:
  [[nodiscard]] std::size_t startOf(const glm::vec3& position) const {
    const auto bits = [](float value) { return std::uint64_t{std::bit_cast<std::uint32_t>(value + 0.0F)}; };
    std::uint64_t hash = (bits(position.x) * 0x9E3779B97F4A7C15U) + (bits(position.y) * 0xC2B2AE3D27D4EB4FU) +
                         (bits(position.z) * 0x165667B19E3779F9U);
    hash = (hash ^ (hash >> 32U)) * 0x9E3779B97F4A7C15U;
    return (hash >> 32U) & (slots_.size() - 1);
  }

  /// The first from `at` on that is empty or has it.
  [[nodiscard]] std::size_t slotOf(const glm::vec3& position, std::size_t at) const {
    for (std::uint32_t first = firstIn(at); first != kAbsent && positions_[first] != position; first = firstIn(at))
      at = (at + 1) & (slots_.size() - 1);
    return at;
  }

  std::span<const glm::vec3> positions_;
  std::vector<std::atomic<std::uint32_t>> slots_;  ///< An index, plus one.
};

}  // namespace

glm::vec3 roundWithin(const glm::vec3& position, float step) {
  constexpr float kLeastStep = 0x1p-60F;
  constexpr auto kFurthest = static_cast<float>(format::kMaxCoordinate);
  step = step >= 1.0F ? 1.0F : std::ldexp(1.0F, std::ilogb(std::max(step, kLeastStep)));
  return (glm::round(glm::clamp(position, -kFurthest, kFurthest) / step) * step) + 0.0F;
}

float stepOf(const glm::vec3& from, const glm::vec3& to) {
  const double least = glm::distance(from, to) / 4.0F;
  double step = 1.0;
  while (step > least && glm::dvec3(from) / step != glm::trunc(glm::dvec3(from) / step)) step /= 2.0;
  return static_cast<float>(step);
}

void reshade(Vertex& vertex, const glm::vec3& normal, const glm::vec4& color, std::uint32_t attributes) {
  if (const float length = glm::length(normal); length > 0.5F && length < 2.0F) {
    const glm::i8vec2 before = std::exchange(vertex.normal, format::quantizeNormal(normal));
    if ((attributes & layout::kAttributeTangent) != 0)
      vertex.tangent = format::quantizeTangent(format::dequantizeTangent(vertex.tangent, before), vertex.normal);
  }
  if (isFinite(color)) vertex.color = glm::round(glm::clamp(color, 0.0F, 1.0F) * 255.0F);
}

std::vector<glm::vec3> Patch::positions() const {
  std::vector<glm::vec3> result(vertices.size());
  std::ranges::transform(vertices, result.begin(), &Vertex::position);
  return result;
}

std::vector<bool> Patch::findAmong(std::span<const glm::vec3> others) const {
  std::vector<bool> found(vertices.size());
  if (others.empty()) return found;
  PointTable table(others);
  for (std::uint32_t i = 0; i < others.size(); ++i) table.addNext(i);
  for (std::size_t i = 0; i < found.size(); ++i) found[i] = table.has(vertices[i].position);
  return found;
}

Patch Patch::select(const std::vector<bool>& marks, bool wanted) const {
  Patch part{.vertices = vertices};
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (marks[i / 3] == wanted) part.indices.push_back(indices[i]);
  }
  if (part.indices.empty()) return {};
  part.weld();
  return part;
}

Box Patch::bounds() const {
  Box box;
  for (const Vertex& vertex : vertices) box.add(vertex.position);
  return box;
}

Patch::Bulk Patch::bulk() const {
  const glm::dvec3 middle = bounds().center();
  Bulk sum;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const auto at = [&](std::size_t corner) { return glm::dvec3(vertices[indices[i + corner]].position); };
    const glm::dvec3 normal = glm::cross(at(1) - at(0), at(2) - at(0));
    sum.area += glm::length(normal) / 2.0;
    sum.volume += glm::dot(normal, at(0) - middle) / 6.0;
  }
  return sum;
}

float Patch::meanEdge() const {
  double doubled_area = 0.0;
  for (std::size_t i = 0; i < triangleCount(); ++i) {
    const auto [a, b, c] = triangle(i);
    doubled_area += glm::length(glm::cross(glm::dvec3(b - a), glm::dvec3(c - a)));
  }
  return static_cast<float>(std::sqrt(doubled_area / 2.0 / static_cast<double>(triangleCount())));
}

void Patch::append(const Cluster& cluster) {
  const auto base = static_cast<std::uint32_t>(vertices.size());
  vertices.insert(vertices.end(), cluster.vertices.begin(), cluster.vertices.end());
  std::size_t next = indices.size();
  indices.resize(next + (3 * cluster.triangles.size()));
  for (const glm::u8vec3 triangle : cluster.triangles) {
    indices[next++] = base + triangle.x;
    indices[next++] = base + triangle.y;
    indices[next++] = base + triangle.z;
  }
}

void Patch::append(const Patch& other) {
  const auto base = static_cast<std::uint32_t>(vertices.size());
  vertices.insert(vertices.end(), other.vertices.begin(), other.vertices.end());
  for (const std::uint32_t index : other.indices) indices.push_back(base + index);
}

void Patch::weld() {
  std::vector<std::uint32_t> numbers(vertices.size());  // at first, whether each is used
  std::vector<std::uint32_t> used(vertices.size() + 1);
  std::size_t count = 0;
  for (const std::uint32_t index : indices) {
    used[count] = index;
    count += 1 - std::exchange(numbers[index], 1);
  }
  std::vector<Vertex> welded;
  welded.reserve(count);
  std::vector<std::uint32_t> slots(std::bit_ceil((3 * count) + 1));  // a number, plus one
  for (const std::uint32_t index : std::span(used).first(count)) {
    const auto words = std::bit_cast<VertexWords>(vertices[index]);
    std::size_t at = hashOf(words) & (slots.size() - 1);
    while (slots[at] != 0 && differ(std::bit_cast<VertexWords>(welded[slots[at] - 1]), words))
      at = (at + 1) & (slots.size() - 1);
    if (slots[at] == 0) {
      welded.push_back(vertices[index]);
      slots[at] = static_cast<std::uint32_t>(welded.size());
    }
    numbers[index] = slots[at] - 1;
  }
  for (std::uint32_t& index : indices) index = numbers[index];
  vertices = std::move(welded);
}

void Patch::assignFaces(std::span<const std::uint32_t> faces) {
  std::vector<std::uint8_t> claimed(vertices.size());
  for (std::size_t corner = 0; corner < indices.size(); ++corner) {
    const std::uint32_t face = faces[corner / 3];
    std::uint32_t& index = indices[corner];
    const bool is_claimed = std::exchange(claimed[index], 1) != 0;
    if (vertices[index].face() == face) continue;
    if (is_claimed) {
      vertices.push_back(vertices[index]);
      index = static_cast<std::uint32_t>(vertices.size() - 1);
    }
    vertices[index].setFace(face);
  }
}

void Patch::tidy() {
  std::vector<std::uint32_t> faces;
  faces.reserve(triangleCount());
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const auto at = [&](std::size_t corner) -> const Vertex& { return vertices[indices[i + corner]]; };
    const auto meet = [&](std::size_t a, std::size_t b) {
      return at(a).position == at(b).position && at(a).deformation == at(b).deformation;
    };
    if (meet(0, 1) || meet(1, 2) || meet(2, 0)) continue;
    // A collapse across a material border leaves corners that disagree: two of them outvote the third.
    const std::uint32_t face = at(1).face() == at(2).face() ? at(1).face() : at(0).face();
    for (std::size_t corner = 0; corner < 3; ++corner) indices[(3 * faces.size()) + corner] = indices[i + corner];
    faces.push_back(face);
  }
  indices.resize(3 * faces.size());
  if (indices.empty()) {
    vertices.clear();
    return;
  }
  assignFaces(faces);
  weld();
}

std::vector<std::uint32_t> findPoints(std::span<const glm::vec3> positions) {
  std::vector<std::uint32_t> points(positions.size());
  PointTable table(positions);
  const std::size_t count = positions.size();
  if (count <= kPointsATask) {
    for (std::uint32_t i = 0; i < count; ++i) points[i] = table.addNext(i);
    return points;
  }
  constexpr std::size_t kAhead = 16;
  forRuns(count, kPointsATask, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      table.expect(std::min(i + kAhead, count - 1));
      points[i] = static_cast<std::uint32_t>(table.add(static_cast<std::uint32_t>(i)));
    }
  });
  forRuns(count, kPointsATask, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) points[i] = table.firstIn(points[i]);
  });
  return points;
}

std::vector<std::uint32_t> findPieces(std::span<const std::uint32_t> points, std::span<const std::uint32_t> indices) {
  DisjointSets sets(points.size());
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    for (const std::uint32_t other : indices.subspan(i + 1, 2)) sets.join(points[indices[i]], points[other]);
  }
  std::vector<std::uint32_t> pieces(points.size());
  std::uint32_t count = 0;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if (sets.find(points[i]) == i) pieces[i] = count++;
  }
  for (std::size_t i = 0; i < points.size(); ++i) pieces[i] = pieces[sets.find(points[i])];
  return pieces;
}

}  // namespace myr::builder
