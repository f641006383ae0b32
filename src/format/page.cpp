#include "format/page.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <ranges>
#include <utility>

#include "core/error.h"
#include "core/scene_description.h"
#include "format/deformation_codec.h"

namespace myr::format {
namespace {

glm::uvec3 positionBits(const layout::Cluster& record) {
  if (layout::hasFloatPositions(record)) return glm::uvec3(32);
  const glm::uvec3 whole(std::bit_width(record.size.x), std::bit_width(record.size.y), std::bit_width(record.size.z));
  const std::uint32_t fraction = layout::fractionBits(record);
  checkData(fraction <= layout::kMostFractionBits && std::max({whole.x, whole.y, whole.z}) + fraction < 32,
            "its positions have too many bits");
  return whole + fraction;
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
    const std::uint32_t count = layout::vertexCount(record);
    StreamTaker rest(words, streams_.attributes);
    if ((mask & layout::kAttributeDeformation) != 0) deformation_.emplace(rest, count);
    const std::size_t extras_end = rest.offset();
    normals_ = rest.takeAttribute(2, count);  // which checks that all before them is in the page
    extras_ = words.first(extras_end).subspan(streams_.ranges);
    if ((mask & layout::kAttributeColor) != 0) colors_ = rest.takeAttribute(4, count);
    if ((mask & layout::kAttributeUv) != 0) uvs_ = rest.takeAttribute(2, count, uvShift());
    if ((mask & layout::kAttributeSecondUv) != 0) second_uvs_ = rest.takeAttribute(2, count, uvShift());
    if ((mask & layout::kAttributeTangent) != 0) tangents_ = rest.takeAttribute(2, count);
    if ((mask & layout::kAttributeMoreUvs) != 0) {
      const std::size_t start = rest.offset();
      const std::uint32_t sets = rest.take(1).front();
      checkData(sets >= 1 && sets <= kMaxUvSets - 2, "its count of sets of UVs is out of range");
      for (std::uint32_t set = 0; set < sets; ++set) rest.takeAttribute(2, count, uvShift());
      more_uvs_ = words.first(rest.offset()).subspan(start);
    }
  }

  [[nodiscard]] const std::optional<DeformationReader>& deformation() const { return deformation_; }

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
    return words_.subspan(streams_.ranges, streams_.depth_bias - streams_.ranges);
  }

  [[nodiscard]] std::optional<layout::DepthBias> depthBias() const {
    if (!layout::hasDepthBias(record_)) return std::nullopt;
    return std::bit_cast<layout::DepthBias>(words_[streams_.depth_bias]);
  }

  /// So that shaders and tools meet no number that is not finite.
  void validateFloats() const {
    const std::optional<layout::DepthBias> bias = depthBias();
    checkData(!bias || std::isfinite(bias->excess), "a depth bias is not finite");
    if (!layout::hasFloatPositions(record_)) return;
    for (const std::uint32_t word : words_.subspan(streams_.positions, streams_.ranges - streams_.positions)) {
      checkData(std::abs(std::bit_cast<float>(word)) <= static_cast<float>(kMaxCoordinate), "it lies outside the grid");
    }
  }

  /// Those that are no skirts.
  [[nodiscard]] std::uint32_t surfaceTriangles() const {
    std::uint32_t count = layout::triangleCount(record_);
    std::uint32_t end = count;
    for (const std::uint32_t range : ranges() | std::views::reverse) {
      const std::uint32_t first = layout::rangeFirstTriangle(range);
      checkData(first < end, "its ranges are out of order");
      if (layout::rangeIsSkirt(range)) count -= end - first;
      end = first;
    }
    return count;
  }

  [[nodiscard]] WordSpan extras() const { return extras_; }
  [[nodiscard]] WordSpan moreUvs() const { return more_uvs_; }

  [[nodiscard]] std::vector<Vertex> vertices() const {
    std::vector<Vertex> vertices(layout::vertexCount(record_));
    BitReader positions(words_.subspan(streams_.positions));
    std::size_t word = streams_.positions;
    const double step = std::ldexp(1.0, -static_cast<int>(layout::fractionBits(record_)));
    for (Vertex& vertex : vertices) {
      for (int axis = 0; axis < 3; ++axis) {
        vertex.position[axis] =
            layout::hasFloatPositions(record_)
                ? std::bit_cast<float>(words_[word++])
                : static_cast<float>(record_.origin[axis] + (step * positions.read(position_bits_[axis])));
      }
    }
    if (layout::hasDepthBias(record_)) {
      BitReader ranks(words_.subspan(streams_.depth_bias + 1));
      for (Vertex& vertex : vertices) {
        for (int side = 0; side < 2; ++side) vertex.ranks[side] = static_cast<std::int8_t>((ranks.read(4) ^ 8U) - 8U);
      }
    }
    readAttribute(normals_, &Vertex::normal, vertices);
    readAttribute(colors_, &Vertex::color, vertices);
    readAttribute(uvs_, &Vertex::uv, vertices, uvShift());
    readAttribute(second_uvs_, &Vertex::second_uv, vertices, uvShift());
    readAttribute(tangents_, &Vertex::tangent, vertices);
    return vertices;
  }

  [[nodiscard]] std::vector<std::vector<glm::ivec2>> decodeMoreUvs() const {
    std::vector<std::vector<glm::ivec2>> sets(more_uvs_.empty() ? 0 : more_uvs_.front());
    StreamTaker streams(more_uvs_, 1);
    for (std::vector<glm::ivec2>& set : sets) {
      std::vector<Vertex> vertices(layout::vertexCount(record_));
      readAttribute(streams.takeAttribute(2, layout::vertexCount(record_), uvShift()), &Vertex::uv, vertices,
                    uvShift());
      std::ranges::transform(vertices, std::back_inserter(set), &Vertex::uv);
    }
    return sets;
  }

 private:
  [[nodiscard]] std::uint32_t uvShift() const { return layout::uvBaseShift(layout::attributeMask(record_)); }

  layout::Cluster record_;
  WordSpan words_;  ///< From the record to the end of the page.
  glm::uvec3 position_bits_;
  layout::Streams streams_{};
  std::optional<DeformationReader> deformation_;
  WordSpan extras_;
  WordSpan normals_;
  WordSpan colors_;
  WordSpan uvs_;
  WordSpan second_uvs_;
  WordSpan tangents_;
  WordSpan more_uvs_;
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
    reader.forEachTriangle([](glm::u8vec3) {});
    reader.validateFloats();
    triangles += reader.surfaceTriangles();
    if (const auto& block = reader.deformation()) block->validate(mesh.bones.size(), mesh.morph_reaches.size());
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

WordSpan Page::extras(std::uint32_t cluster) const {
  return ClusterReader(record(cluster), fromRecord(words_, cluster)).extras();
}

WordSpan Page::moreUvs(std::uint32_t cluster) const {
  return ClusterReader(record(cluster), fromRecord(words_, cluster)).moreUvs();
}

Cluster Page::decode(std::uint32_t cluster) const {
  const layout::Cluster packed = record(cluster);
  const ClusterReader reader(packed, fromRecord(words_, cluster));
  Cluster result{.vertices = reader.vertices(),
                 .refined = packed.refined,
                 .level = layout::clusterLevel(packed),
                 .more_uvs = reader.decodeMoreUvs(),
                 .depth_bias = reader.depthBias(),
                 .lost_normals = layout::lostNormalsStep(packed)};
  if (const auto& block = reader.deformation()) result.deformations = block->decode();

  WordSpan ranges = reader.ranges();
  std::uint32_t range = layout::firstMaterial(packed);
  reader.forEachTriangle([&](glm::u8vec3 triangle) {
    if (!ranges.empty() && layout::rangeFirstTriangle(ranges.front()) == result.triangles.size()) {
      range = ranges.front();
      ranges = ranges.subspan(1);
    }
    for (int corner = 0; corner < 3; ++corner) {
      result.vertices[triangle[corner]].material = layout::rangeMaterial(range);
      result.vertices[triangle[corner]].flags = layout::rangeIsSkirt(range) ? kSkirtFace : 0;
    }
    result.triangles.push_back(triangle);
  });
  return result;
}

}  // namespace myr::format
