#include "format/page.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "core/error.h"

namespace myr::format {
namespace {

using WordSpan = std::span<const std::uint32_t>;

constexpr std::uint32_t kMaxChannelBits = 27;

/// Reads fields, lowest bit first, from a run of words that is known to hold them.
class BitReader {
 public:
  explicit BitReader(WordSpan words) : words_(words) {}

  std::uint32_t read(std::uint32_t bits) {
    if (held_ < bits) {
      window_ |= std::uint64_t{words_[next_++]} << held_;
      held_ += 32;
    }
    const std::uint32_t value = layout::bitField(static_cast<std::uint32_t>(window_), 0, bits);
    window_ >>= bits;
    held_ -= bits;
    return value;
  }

 private:
  WordSpan words_;
  std::size_t next_ = 0;
  std::uint64_t window_ = 0;
  std::uint32_t held_ = 0;
};

glm::uvec3 positionBits(const layout::Cluster& record) {
  return {std::bit_width(record.size.x), std::bit_width(record.size.y), std::bit_width(record.size.z)};
}

/// One cluster of a page, with every stream checked to lie inside the page.
class ClusterReader {
 public:
  ClusterReader(const layout::Cluster& record, WordSpan words)
      : record_(record), words_(words), position_bits_(positionBits(record)) {
    const glm::dvec3 greatest = glm::dvec3(record.origin) + glm::dvec3(record.size);
    checkData(glm::all(glm::greaterThanEqual(record.origin, glm::ivec3(-kMaxCoordinate))) &&
                  glm::all(glm::lessThanEqual(greatest, glm::dvec3(kMaxCoordinate))),
              "it lies outside the grid");
    streams_ = layout::locateStreams(record, position_bits_.x + position_bits_.y + position_bits_.z);

    const std::uint32_t mask = layout::attributeMask(record);
    std::uint32_t next = streams_.attributes;
    normals_ = takeAttribute(next, 2);
    if ((mask & layout::kAttributeColor) != 0) colors_ = takeAttribute(next, 4);
    if ((mask & layout::kAttributeUv) != 0) uvs_ = takeAttribute(next, 2);
    if ((mask & layout::kAttributeSecondUv) != 0) second_uvs_ = takeAttribute(next, 2);
    if ((mask & layout::kAttributeTangent) != 0) tangents_ = takeAttribute(next, 2);
  }

  template <typename Visit>
  void forEachTriangle(const Visit& visit) const {
    BitReader steps(words_.subspan(streams_.steps));
    BitReader deltas(words_.subspan(streams_.deltas));
    std::uint32_t highest = 0;
    for (std::uint32_t i = 0; i < layout::triangleCount(record_); ++i) {
      checkData(i % 16 != 0 || layout::bitField(record_.bases[static_cast<int>(i / 64)], i % 64 / 2, 8) == highest,
                "its triangle bases are wrong");
      highest += steps.read(2);
      const std::uint32_t second = deltas.read(layout::deltaBits(record_));
      const std::uint32_t third = deltas.read(layout::deltaBits(record_));
      checkData(highest < layout::vertexCount(record_) && std::max(second, third) < highest,
                "a corner is out of range");
      visit(glm::u8vec3(highest, highest - 1 - second, highest - 1 - third));
    }
  }

  [[nodiscard]] WordSpan ranges() const {
    return words_.subspan(streams_.ranges, streams_.attributes - streams_.ranges);
  }

  [[nodiscard]] std::vector<Vertex> vertices() const {
    std::vector<Vertex> vertices(layout::vertexCount(record_));
    BitReader positions(words_.subspan(streams_.positions));
    for (Vertex& vertex : vertices) {
      for (int axis = 0; axis < 3; ++axis) {
        vertex.position[axis] = record_.origin[axis] + static_cast<int>(positions.read(position_bits_[axis]));
      }
    }
    readAttribute(normals_, &Vertex::normal, vertices);
    readAttribute(colors_, &Vertex::color, vertices);
    readAttribute(uvs_, &Vertex::uv, vertices);
    readAttribute(second_uvs_, &Vertex::second_uv, vertices);
    readAttribute(tangents_, &Vertex::tangent, vertices);
    return vertices;
  }

 private:
  [[nodiscard]] WordSpan take(std::uint32_t first, std::uint32_t count) const {
    checkData(std::size_t{first} + count <= words_.size(), "its streams run past the end of the page");
    return words_.subspan(first, count);
  }

  WordSpan takeAttribute(std::uint32_t& next, std::uint32_t channel_count) const {
    std::uint32_t bits = 0;
    for (const std::uint32_t channel : take(next, channel_count)) {
      checkData(layout::channelBits(channel) <= kMaxChannelBits, "an attribute is too wide");
      bits += layout::channelBits(channel);
    }
    const std::uint32_t size = channel_count + layout::wordsForBits(bits * layout::vertexCount(record_));
    return take(std::exchange(next, next + size), size);
  }

  template <glm::length_t N, typename T>
  static void readAttribute(WordSpan stream, glm::vec<N, T> Vertex::* member, std::span<Vertex> vertices) {
    if (stream.empty()) return;
    BitReader reader(stream.subspan(N));
    for (Vertex& vertex : vertices) {
      for (glm::length_t i = 0; i < N; ++i) {
        const std::uint32_t channel = stream[static_cast<std::size_t>(i)];
        const auto offset = static_cast<int>(reader.read(layout::channelBits(channel)));
        (vertex.*member)[i] = static_cast<T>(layout::channelBase(channel) + offset);
      }
    }
  }

  layout::Cluster record_;
  WordSpan words_;  ///< From the record to the end of the page.
  glm::uvec3 position_bits_;
  layout::Streams streams_{};
  WordSpan normals_;
  WordSpan colors_;
  WordSpan uvs_;
  WordSpan second_uvs_;
  WordSpan tangents_;
};

WordSpan fromRecord(WordSpan page, std::uint32_t cluster) {
  return page.subspan(std::size_t{cluster} * layout::kSlotWords);
}

}  // namespace

Page::Page(std::vector<std::uint32_t> words, const Hierarchy& mesh, std::uint32_t group, std::size_t material_count)
    : words_(std::move(words)), cluster_count_(mesh.groups[group].record.cluster_count) {
  checkData(words_.size() >= std::size_t{cluster_count_} * layout::kSlotWords, "it is too short for its clusters");
  std::uint32_t triangles = 0;
  for (std::uint32_t i = 0; i < cluster_count_; ++i) {
    const layout::Cluster cluster = record(i);
    checkData(layout::frameOffset(cluster) == 0, "a cluster sets bits that must be zero");
    checkData(layout::attributeMask(cluster) == mesh.attributes, "a cluster's attributes are not its mesh's");
    checkData(cluster.refined == layout::kNoGroup ||
                  (cluster.refined < mesh.groupCount() &&
                   std::ranges::binary_search(mesh.groups[cluster.refined].parents, group)),
              "a cluster refines to a group that is not a child of its own");

    const ClusterReader reader(cluster, fromRecord(words_, i));
    reader.forEachTriangle([&](glm::u8vec3) { ++triangles; });
    std::uint32_t highest_material = layout::firstMaterial(cluster);
    for (const std::uint32_t range : reader.ranges()) {
      highest_material = std::max(highest_material, layout::rangeMaterial(range));
    }
    checkData(highest_material < material_count, "a cluster names a material that does not exist");
  }
  checkData(triangles == mesh.groups[group].record.triangles, "it has the wrong number of triangles");
}

layout::Cluster Page::record(std::uint32_t cluster) const {
  std::array<std::uint32_t, layout::kSlotWords> slot{};
  std::ranges::copy(fromRecord(words_, cluster).first(slot.size()), slot.begin());
  return std::bit_cast<layout::Cluster>(slot);
}

Cluster Page::decode(std::uint32_t cluster) const {
  const layout::Cluster packed = record(cluster);
  const ClusterReader reader(packed, fromRecord(words_, cluster));
  Cluster result{.vertices = reader.vertices(), .refined = packed.refined, .level = layout::clusterLevel(packed)};

  WordSpan ranges = reader.ranges();
  std::uint32_t material = layout::firstMaterial(packed);
  reader.forEachTriangle([&](glm::u8vec3 triangle) {
    if (!ranges.empty() && layout::rangeFirstTriangle(ranges.front()) == result.triangles.size()) {
      material = layout::rangeMaterial(ranges.front());
      ranges = ranges.subspan(1);
    }
    for (int corner = 0; corner < 3; ++corner) result.vertices[triangle[corner]].material = material;
    result.triangles.push_back(triangle);
  });
  return result;
}

}  // namespace myr::format
