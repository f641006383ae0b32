// Triangles are coded as a staircase, which a GPU thread can decode without reading its neighbours' corners.
//
// Vertices are numbered breadth first (Cuthill and McKee, "Reducing the Bandwidth of Sparse Symmetric Matrices",
// 1969), which keeps the corners of a triangle close in number. Sorted by their highest corner, triangles then climb
// by at most three vertices each: two bits. The other two corners are short distances below the highest.
#include "format/page_encoder.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <utility>

#include "format/deformation_codec.h"

namespace myr::format {
namespace {

/// For each vertex, the triangles around it.
class Fans {
 public:
  explicit Fans(const Cluster& cluster) {
    for (const glm::u8vec3 triangle : cluster.triangles) {
      for (int corner = 0; corner < 3; ++corner) ++first_[triangle[corner] + 2U];
    }
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    for (std::size_t i = 0; i < cluster.triangles.size(); ++i) {
      for (int corner = 0; corner < 3; ++corner) {
        triangles_[first_[cluster.triangles[i][corner] + 1U]++] = static_cast<std::uint8_t>(i);
      }
    }
  }

  [[nodiscard]] std::span<const std::uint8_t> around(std::size_t vertex) const {
    return std::span(triangles_).subspan(first_[vertex], first_[vertex + 1] - first_[vertex]);
  }

 private:
  std::array<std::uint32_t, layout::kMaxClusterVertices + 2> first_{};
  std::array<std::uint8_t, std::size_t{3} * layout::kMaxClusterTriangles> triangles_{};
};

/// Lists vertices breadth first.
class Walk {
 public:
  [[nodiscard]] bool hasVisited(std::uint8_t vertex) const { return visited_[vertex]; }
  [[nodiscard]] std::span<const std::uint8_t> order() const { return std::span(order_).first(count_); }

  /// Appends those that are connected to `start`.
  void spreadFrom(const Cluster& cluster, const Fans& fans, std::uint8_t start) {
    std::size_t count = count_;
    const auto visit = [&](std::uint8_t vertex) {
      order_[count] = vertex;
      count += std::exchange(visited_[vertex], true) ? 0U : 1U;
    };
    visit(start);
    for (std::size_t next = count_; next < count; ++next) {
      for (const std::uint8_t triangle : fans.around(order_[next])) {
        const glm::u8vec3 corners = cluster.triangles[triangle];
        visit(corners.x);
        visit(corners.y);
        visit(corners.z);
      }
    }
    count_ = count;
  }

 private:
  std::array<bool, layout::kMaxClusterVertices> visited_{};
  std::array<std::uint8_t, layout::kMaxClusterVertices + 1> order_{};  ///< The last takes writes that do not count.
  std::size_t count_ = 0;
};

/// The vertices in their new order: material by material, each connected part from its far end.
std::vector<std::uint8_t> orderVertices(const Cluster& cluster) {
  std::vector<std::uint8_t> starts(cluster.triangles.size());
  std::ranges::transform(cluster.triangles, starts.begin(), [](glm::u8vec3 triangle) { return triangle.x; });
  const auto faceAt = [&](std::uint8_t vertex) { return cluster.vertices[vertex].face(); };
  if (!std::ranges::is_sorted(starts, {}, faceAt)) std::ranges::stable_sort(starts, {}, faceAt);

  const Fans fans(cluster);
  Walk probe;
  Walk walk;
  for (const std::uint8_t start : starts) {
    if (probe.hasVisited(start)) continue;
    probe.spreadFrom(cluster, fans, start);
    walk.spreadFrom(cluster, fans, probe.order().back());
  }
  return {walk.order().begin(), walk.order().end()};
}

Cluster arrangeAsStaircase(const Cluster& cluster, std::span<const std::uint8_t> order) {
  Cluster result{.refined = cluster.refined, .level = cluster.level};
  result.vertices.reserve(order.size());
  std::array<std::uint8_t, layout::kMaxClusterVertices> number{};
  for (const std::uint8_t vertex : order) {
    number[vertex] = static_cast<std::uint8_t>(result.vertices.size());
    result.vertices.push_back(cluster.vertices[vertex]);
    if (!cluster.deformations.empty()) result.deformations.push_back(cluster.deformations[vertex]);
  }
  std::array<std::uint8_t, layout::kMaxClusterVertices + 1> places{};  // of the next triangle with each highest corner
  for (const glm::u8vec3 old : cluster.triangles)
    ++places[std::max({number[old.x], number[old.y], number[old.z]}) + 1U];
  std::partial_sum(places.begin(), places.begin() + std::ssize(order), places.begin());
  result.triangles.resize(cluster.triangles.size());
  for (const glm::u8vec3 old : cluster.triangles) {
    const std::array twice{number[old.x], number[old.y], number[old.z], number[old.x], number[old.y]};
    const auto higher = static_cast<std::size_t>(twice[1] > twice[0]);
    const std::size_t first = twice[2] > twice[higher] ? 2 : higher;
    result.triangles[places[twice[first]]++] = {twice[first], twice[first + 1], twice[first + 2]};
  }
  return result;
}

void writeTriangles(const Cluster& cluster, layout::Cluster& record, Words& words) {
  BitWriter steps(words);
  std::uint32_t highest = 0;
  std::uint32_t delta_bits = 0;
  for (std::uint32_t i = 0; i < cluster.triangles.size(); ++i) {
    const glm::uvec3 triangle = cluster.triangles[i];
    if (i % 16 == 0) record.bases[static_cast<int>(i / 64)] |= highest << (i % 64 / 2);
    steps.write(triangle.x - highest, 2);
    highest = triangle.x;
    delta_bits = std::max(delta_bits, widthOf(highest - 1 - std::min(triangle.y, triangle.z)));
  }
  BitWriter deltas(words);
  for (const glm::uvec3 triangle : cluster.triangles) {
    deltas.write(triangle.x - 1 - triangle.y, delta_bits);
    deltas.write(triangle.x - 1 - triangle.z, delta_bits);
  }
  record.counts |= static_cast<std::uint32_t>(cluster.triangles.size() - 1) << 8U | delta_bits << 15U;
}

void writeRanges(ArrangedCluster& arranged, std::span<const Material> materials) {
  const Cluster& cluster = arranged.plain;
  Words ranges;
  for (std::uint32_t i = 0; i < cluster.triangles.size(); ++i) {
    const Vertex& corner = cluster.vertices[cluster.triangles[i].x];
    const std::uint32_t material = corner.material;
    const std::uint32_t two_sided =
        materials[material].isBuiltTwoSided() && (corner.flags & kOneSidedFace) == 0 ? 1 : 0;
    const std::uint32_t range = material | two_sided << 23U | ((corner.flags & kSkirtFace) != 0 ? 1U << 24U : 0U);
    if (!ranges.empty() && ranges.back() == (range | layout::rangeFirstTriangle(ranges.back()) << 16U)) continue;
    ranges.push_back(range | i << 16U);
    arranged.surface |= 1U << (24U + two_sided);
    if (materials[material].builtAlphaMode() != AlphaMode::kOpaque) arranged.surface |= 1U << 26U;
  }
  arranged.surface |= layout::rangeMaterial(ranges.front());
  arranged.range_count = static_cast<std::uint32_t>(ranges.size());
  if (ranges.size() > 1) arranged.extras = std::move(ranges);
}

void writeDepthBias(const layout::DepthBias& bias, ArrangedCluster& arranged) {
  arranged.surface |= 1U << 28U;
  arranged.extras.push_back(std::bit_cast<std::uint32_t>(bias));
  BitWriter ranks(arranged.extras);
  for (const Vertex& vertex : arranged.plain.vertices) {
    for (int side = 0; side < 2; ++side) ranks.write(static_cast<std::uint8_t>(vertex.ranks[side]) & 0xFU, 4);
  }
}

/// The fewest that lose nothing, or layout::kFloatPositions.
std::uint32_t chooseFractionBits(std::span<const Vertex> vertices, const glm::uvec3& size) {
  const std::uint32_t most = std::min(layout::kMostFractionBits, 31 - widthOf(size.x | size.y | size.z));
  std::uint32_t bits = 0;
  double parts = 1.0;
  for (const Vertex& vertex : vertices) {
    const glm::dvec3 position = vertex.position;
    while (position * parts != glm::trunc(position * parts)) {
      if (++bits > most) return layout::kFloatPositions;
      parts *= 2.0;
    }
  }
  return bits;
}

/// Also fills in the record's box and its fraction bits.
void writePositions(std::span<const Vertex> vertices, layout::Cluster& record, Words& words) {
  Box box;
  for (const Vertex& vertex : vertices) box.add(vertex.position);
  record.origin = glm::floor(box.min);
  record.size = glm::ivec3(glm::ceil(box.max)) - record.origin;
  const std::uint32_t fraction = layout::hasFractions(record) ? chooseFractionBits(vertices, record.size) : 0;
  record.counts |= fraction << 26U;
  const double parts = std::ldexp(1.0, static_cast<int>(fraction));
  BitWriter writer(words);
  for (const Vertex& vertex : vertices) {
    for (int axis = 0; axis < 3; ++axis) {
      if (layout::hasFloatPositions(record)) {
        words.push_back(std::bit_cast<std::uint32_t>(vertex.position[axis]));
      } else {
        const double offset = (double{vertex.position[axis]} - record.origin[axis]) * parts;
        writer.write(static_cast<std::uint32_t>(offset), widthOf(record.size[axis]) + fraction);
      }
    }
  }
}

Words packMoreUvs(const Cluster& cluster, std::span<const std::uint8_t> order, std::uint32_t attributes) {
  Words words{static_cast<std::uint32_t>(cluster.more_uvs.size())};
  std::vector<Vertex> vertices(order.size());
  for (const std::vector<glm::ivec2>& set : cluster.more_uvs) {
    for (std::size_t i = 0; i < order.size(); ++i) vertices[i].uv = set[order[i]];
    Channels(vertices, &Vertex::uv, layout::uvBaseShift(attributes)).writeAttribute(words);
  }
  return words;
}

}  // namespace

void packCluster(const ArrangedCluster& arranged, std::size_t index, Words& page) {
  const Cluster& cluster = arranged.plain;
  const std::size_t record_word = index * layout::kSlotWords;
  layout::Cluster record{
      .refined = cluster.refined,
      .counts = static_cast<std::uint32_t>(cluster.vertices.size() - 1) | (arranged.range_count - 1) << 19U,
      .placement = static_cast<std::uint32_t>(page.size() - record_word) | cluster.level << 20U,
      .surface = arranged.surface,
      .bases = {0, 0},
  };
  writeTriangles(cluster, record, page);
  writePositions(cluster.vertices, record, page);
  page.insert(page.end(), arranged.extras.begin(), arranged.extras.end());
  const auto write = [&](std::uint32_t attribute, auto member, std::uint32_t base_shift = 0) {
    if ((layout::attributeMask(record) & attribute) != 0)
      Channels(cluster.vertices, member, base_shift).writeAttribute(page);
  };
  const std::uint32_t uv_shift = layout::uvBaseShift(layout::attributeMask(record));
  write(layout::kAttributeNormal, &Vertex::normal);
  write(layout::kAttributeColor, &Vertex::color);
  write(layout::kAttributeUv, &Vertex::uv, uv_shift);
  write(layout::kAttributeSecondUv, &Vertex::second_uv, uv_shift);
  write(layout::kAttributeTangent, &Vertex::tangent);
  page.insert(page.end(), arranged.more_uvs.begin(), arranged.more_uvs.end());
  std::memcpy(&page[record_word], &record, sizeof record);
}

Words encodePage(std::span<const Cluster> clusters, std::uint32_t attributes, std::span<const Material> materials,
                 std::vector<std::vector<std::uint8_t>>* orders) {
  Words page(clusters.size() * layout::kSlotWords);
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    const std::vector<std::uint8_t> order = orderVertices(clusters[i]);
    if (orders != nullptr) orders->push_back(order);
    ArrangedCluster arranged{.plain = arrangeAsStaircase(clusters[i], order), .surface = attributes << 16U};
    const auto isOffGrid = [](const Vertex& vertex) { return vertex.position != glm::trunc(vertex.position); };
    if (std::ranges::any_of(arranged.plain.vertices, isOffGrid)) arranged.surface |= 1U << 27U;
    arranged.surface |= clusters[i].lost_normals << 29U;
    writeRanges(arranged, materials);
    if (const std::optional<layout::DepthBias>& bias = clusters[i].depth_bias) writeDepthBias(*bias, arranged);
    if ((attributes & layout::kAttributeDeformation) != 0)
      writeDeformations(arranged.plain.deformations, arranged.extras);
    if ((attributes & layout::kAttributeMoreUvs) != 0) arranged.more_uvs = packMoreUvs(clusters[i], order, attributes);
    packCluster(arranged, i, page);
  }
  return page;
}

}  // namespace myr::format
