// Reads back the clusters that the GPU chose to draw.
#include <glm/gtc/matrix_transform.hpp>

#include <cstring>
#include <set>

#include "api/renderer_object.h"
#include "support/cuts.h"
#include "support/gpu.h"

namespace test::this_file {
namespace {

using namespace myr;

constexpr glm::uvec2 kSize{640, 480};
/// A cluster is known by its record.
using ClusterKey = std::array<std::uint32_t, layout::kSlotWords>;

bool fallsBetweenPixels(const DecodedMesh::Cluster& cluster, const glm::dmat4& clip_from_grid) {
  BasicBox<double> pixels;
  for (const GridTriangle& triangle : cluster.triangles) {
    for (const GridPoint& point : triangle) {
      const glm::dvec4 clip = clip_from_grid * glm::dvec4(point[0], point[1], point[2], 1.0);
      pixels.add({(((glm::dvec2(clip) / clip.w) + 1.0) * glm::dvec2(kSize) / 2.0) - 0.5, 0.0});
    }
  }
  return glm::any(glm::greaterThan(glm::ceil(pixels.min), pixels.max));
}

class Selection : public GpuTest {
 protected:
  template <typename T>
  [[nodiscard]] std::vector<T> read(const gpu::Buffer& buffer) const {
    const app::Buffer copy = device.makeMappedBuffer(buffer.size(), VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    const VkBufferCopy region{.size = buffer.size()};
    device.run(
        [&](VkCommandBuffer commands) { vkCmdCopyBuffer(commands, buffer.handle(), copy.handle.get(), 1, &region); });
    std::vector<T> values(buffer.size() / sizeof(T));
    std::memcpy(values.data(), copy.mapped.data(), std::span(values).size_bytes());
    return values;
  }

  /// For each instance, the clusters in the visible lists.
  [[nodiscard]] std::vector<DecodedMesh::Cut> drawn(const Studio& studio) const {
    const render::Renderer& renderer = *studio.renderer.handle();
    const auto pool = read<ClusterKey>(renderer.gpuScene().pool());
    const auto work = read<glm::uvec2>(renderer.workLists().lists);
    const layout::Counters counters = read<layout::Counters>(renderer.workLists().of_views.counters).at(0);
    std::map<ClusterKey, const DecodedMesh::Cluster*> clusters;
    for (const DecodedMesh::Cluster& cluster : mesh.clusters) {
      clusters[std::bit_cast<ClusterKey>(cluster.record)] = &cluster;
    }

    std::vector<DecodedMesh::Cut> cuts(transforms.size());
    const std::uint32_t capacity = renderer.gpuScene().plan.capacity();
    for (std::uint32_t bin = 0; bin < layout::kBinCount; ++bin) {
      const std::uint32_t count = counters.queues[layout::binQueue(layout::kEarly, bin)].count;
      for (std::uint32_t i = 0; i < count; ++i) {
        const glm::uvec2 item = work.at((layout::kVisibleList * capacity) + layout::placeInBin(bin, i, capacity));
        cuts.at(item.x).push_back(clusters.at(pool.at(item.y)));
      }
    }
    for (DecodedMesh::Cut& cut : cuts) std::ranges::sort(cut);
    return cuts;
  }

  [[nodiscard]] Model makeScene() const {
    Model model = emptyModel();
    model.addMesh(withMaterials(makeBall(56)));
    for (const glm::dmat4& transform : transforms) model.place(0, transform);
    return model;
  }

  const std::vector<glm::dmat4> transforms{
      glm::dmat4(1.0), glm::scale(glm::translate(glm::dmat4(1.0), {1.0, 0.5, 0.0}), {-0.5, 1.0, 0.25}),
      glm::scale(glm::rotate(glm::dmat4(1.0), 1.0, {1.0, 2.0, 3.0}), {1.25, 0.5, 0.75})};
  Built built{makeScene()};
  DecodedMesh mesh{built.inside(), 0};
};

// The whole scene is in view and nothing is occluded, so the GPU may leave out only what can cover no pixel.
TEST_F(Selection, IsThatOfTheCpuTwin) {
  Studio studio(device, kSize, built, {.budget_bytes = 8U << 20U});
  studio.renderer.settings().no_occlusion = true;
  Random random(1);
  std::set<std::size_t> sizes;
  for (int trial = 0; trial < 24; ++trial) {
    SCOPED_TRACE(trial);
    const glm::dvec3 eye = glm::normalize(randomPoint(random)) * double{random.between(4.5F, 8.0F)};
    const float pixel_error = std::exp2(random.between(-2.5F, 5.0F));
    studio.renderer.settings().pixel_error = pixel_error;
    studio.settled(cameraAt(eye));

    const render::Camera camera{.position = eye,
                                .world_from_camera = glm::inverse(glm::lookAt(eye, glm::dvec3(0.0), {0.0, 1.0, 0.0})),
                                .vertical_fov = 1.0,
                                .near_plane = 0.01};
    const std::vector<DecodedMesh::Cut> cuts = drawn(studio);
    std::uint64_t triangles = 0;
    for (std::size_t i = 0; i < cuts.size(); ++i) {
      const DecodedMesh::Cut twin = mesh.cutFor(mesh.instanceAt(transforms[i]), camera.eye(kSize), pixel_error);
      ASSERT_TRUE(std::ranges::includes(twin, cuts[i]));
      const glm::dmat4 clip_from_grid =
          glm::dmat4(camera.clipFrom(glm::dvec3(0.0), kSize)) * transforms[i] * mesh.hierarchy.meshFromGrid();
      for (const DecodedMesh::Cluster* cluster : twin) {
        ASSERT_TRUE(std::ranges::binary_search(cuts[i], cluster) || fallsBetweenPixels(*cluster, clip_from_grid));
      }
      for (const DecodedMesh::Cluster* cluster : cuts[i]) triangles += cluster->triangles.size();
      sizes.insert(cuts[i].size());
    }
    EXPECT_EQ(studio.stats.view.drawn_triangles, triangles);
  }
  EXPECT_GT(sizes.size(), 15U) << "the cuts should vary";
}

TEST_F(Selection, IsClosedAndSaysSoWhenTheBudgetIsTooSmall) {
  for (const std::uint64_t budget : {100'000U, 160'000U, 300'000U}) {
    SCOPED_TRACE(budget);
    Studio studio(device, kSize, built, {.budget_bytes = budget, .max_meshes = 1, .max_instances = 3});
    studio.renderer.settings().no_occlusion = true;
    studio.renderer.settings().pixel_error = 0.01F;
    studio.settled(cameraAt({0.0, 1.0, 5.0}));
    for (const DecodedMesh::Cut& cut : drawn(studio)) EXPECT_TRUE(isClosedAround(mesh, cut, {}));
    EXPECT_GT(studio.stats.view.achieved_pixel_error, 0.1F);
    EXPECT_LE(studio.stats.scene.geometry_bytes, budget);
  }
}

}  // namespace
}  // namespace test::this_file
