#include "format/page_source.h"

#include <bit>

#include "core/error.h"
#include "format/page_encoder.h"

namespace myr::format {
namespace {

/// Steps from a group's centre to its reach. The grid serves only bounds and shading.
constexpr double kReachSteps = 1 << 17;
/// Upper limits: exact and rounded position, normal and colour; and frame, record, triangles, channels and padding.
constexpr std::size_t kVertexBytes = 24 + 8 + 2 + 4;
constexpr std::size_t kClusterBytes = (2 * layout::kSlotBytes) + 32 + 256 + 24 + 12;

template <typename T>
void appendWords(std::vector<std::uint32_t>& words, const T& value) {
  const auto added = std::bit_cast<std::array<std::uint32_t, sizeof(T) / 4>>(value);
  words.insert(words.end(), added.begin(), added.end());
}

}  // namespace

void GroupOutline::validate() const {
  const auto isLength = [](double length) { return length >= 1.0e-15 && length <= 1.0e15; };
  checkData(glm::length(center) <= 1.0e15 && isLength(reach) && isLength(radius) && error >= 0.0,
            "its bounds or its error are out of range");
  checkData(max_clusters >= 1 && max_clusters <= layout::kMaxChildren && max_vertices >= 3 &&
                max_vertices <= max_clusters * layout::kMaxClusterVertices,
            "its limits on clusters or vertices are out of range");
}

std::size_t GroupOutline::pageBytes() const { return (max_clusters * kClusterBytes) + (max_vertices * kVertexBytes); }

layout::Frame makeFrame(const glm::dvec3& origin, double step) {
  const glm::vec3 nearest = origin;
  return {.origin = nearest, .step = static_cast<float>(step), .origin_rest = origin - glm::dvec3(nearest)};
}

std::vector<std::uint32_t> encodeExactPage(std::span<const ExactCluster> clusters, const GroupOutline& outline,
                                           std::span<const Material> materials) {
  checkData(!clusters.empty() && clusters.size() <= outline.max_clusters, "it has {} clusters, not 1 to {}",
            clusters.size(), outline.max_clusters);
  layout::Frame frame = makeFrame(outline.center, outline.reach / kReachSteps);
  std::vector<Cluster> rounded;
  std::size_t vertex_count = 0;
  for (const ExactCluster& exact : clusters) {
    Cluster& cluster = rounded.emplace_back(exact.cluster);
    cluster.level = std::min(outline.level, layout::kMaxLevels - 1);
    vertex_count += cluster.vertices.size();
    for (std::size_t i = 0; i < cluster.vertices.size(); ++i) {
      const glm::dvec3 steps = (exact.positions[i] - outline.center) / double{frame.step};
      checkData(glm::all(glm::lessThanEqual(glm::abs(steps), glm::dvec3(kReachSteps + 1.0))),
                "a vertex lies beyond its reach");
      cluster.vertices[i].position = glm::round(steps) + 0.0;
    }
  }
  checkData(vertex_count <= outline.max_vertices, "it has {} vertices, not at most {}", vertex_count,
            outline.max_vertices);

  std::vector<std::vector<std::uint8_t>> orders;
  std::vector<std::uint32_t> page =
      encodePage(rounded, layout::kAttributeNormal | layout::kAttributeColor, materials, &orders);
  std::vector<std::uint32_t> words;
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    page[(i * layout::kSlotWords) + (offsetof(layout::Cluster, placement) / 4)] |=
        static_cast<std::uint32_t>(clusters.size()) << 26U;
    frame.exact_positions = static_cast<std::uint32_t>(((clusters.size() - i) * layout::kSlotWords) + page.size());
    appendWords(words, frame);
    for (const std::uint8_t vertex : orders[i]) {
      const layout::Frame split = makeFrame(clusters[i].positions[vertex], 0.0);
      appendWords(page, split.origin);
      appendWords(page, split.origin_rest);
    }
  }
  words.insert(words.end(), page.begin(), page.end());
  if (words.size() * 4 > outline.pageBytes()) fail(ErrorCode::kInternal, "its page outgrew its outline");
  return words;
}

}  // namespace myr::format
