#include "support/gpu.h"

#include <algorithm>
#include <cstdlib>

#include "reference/reference_renderer.h"

namespace test {
namespace {

// Some drivers cannot be loaded again after a few dozen times in one process, and the sanitizers cannot name code that
// has been unloaded.
const int keep_drivers =
    ::setenv("VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING", "1", 0);  // NOLINT(concurrency-mt-unsafe)

bool isChosen(std::string_view tier) {
  const char* name = std::getenv("MYRIAD_TIER");  // NOLINT(concurrency-mt-unsafe)
  return name != nullptr && name == tier;
}

MyrRendererDesc withSmallBudget(MyrRendererDesc desc) {
  if (desc.budget_bytes == 0) desc.budget_bytes = std::uint64_t{32} << 20U;
  return desc;
}

/// An empty pixel is infinitely far away.
struct Depths {
  float nearest = std::numeric_limits<float>::infinity();
  float furthest = 0.0F;
};

Depths depthsAround(const app::Picture& picture, std::size_t pixel, int margin) {
  const glm::ivec2 center(pixel % picture.size.x, pixel / picture.size.x);
  const glm::uvec2 first = glm::max(center - margin, 0);
  const glm::uvec2 last = glm::min(center + margin, glm::ivec2(picture.size) - 1);
  Depths depths;
  for (std::size_t y = first.y; y <= last.y; ++y) {
    for (std::size_t x = first.x; x <= last.x; ++x) {
      const float drawn = picture.depth[(y * picture.size.x) + x];
      const float depth = drawn > 0.0F ? drawn : std::numeric_limits<float>::infinity();
      depths = {std::min(depths.nearest, depth), std::max(depths.furthest, depth)};
    }
  }
  return depths;
}

}  // namespace

MyrTier chosenTier() { return isChosen("mobile") ? MYR_TIER_MOBILE : MYR_TIER_AUTO; }

MyrMeshShaders chosenMeshShaders() { return isChosen("meshes") ? MYR_MESH_SHADERS_ON : MYR_MESH_SHADERS_AUTO; }

Studio::Studio(const app::Device& device, glm::uvec2 size, MyrRendererDesc desc)
    : target(device, size), renderer(target, withSmallBudget(desc)) {}

Studio::Studio(const app::Device& device, glm::uvec2 size, const Built& built, MyrRendererDesc desc)
    : Studio(device, size, desc) {
  asset = renderer.addScene(built.asset.get());
}

app::Picture Studio::frame(const MyrCamera& camera) {
  stats = renderer.draw(camera, app::Outputs::kColorAndDepth);
  return target.read();
}

app::Picture Studio::settled(const MyrCamera& camera) {
  renderer.settle(camera);
  app::Picture picture = frame(camera);
  EXPECT_TRUE(stats.scene.settled);
  return picture;
}

app::Picture drawReference(const app::Device& device, glm::uvec2 size, const MyrSource* source, const MyrCamera& camera,
                           const app::Look& look) {
  const app::Target target(device, size);
  app::ReferenceRenderer renderer(target, source, look.mode);
  renderer.setLook(look);
  renderer.draw(camera, app::Outputs::kColorAndDepth);
  return target.read();
}

MyrCamera frontCamera() {
  MyrCamera camera = cameraAt({0.0, 0.0, 5.0});
  camera.orthographic_height = 2.0;
  camera.far_plane = 10.0;
  return camera;
}

Mesh makePanel(std::uint32_t cells, std::uint32_t material) {
  Mesh mesh;
  mesh.addGrid(glm::uvec2(cells), material, [&](std::uint32_t column, std::uint32_t row) {
    const glm::vec2 share = glm::vec2(column, row) / static_cast<float>(cells);
    mesh.uvs.emplace_back(share.x, 1.0F - share.y);
    return app::demos::Point{{(2.0F * share) - 1.0F, 0.0F}};
  });
  return mesh;
}

glm::ivec3 colorAt(const app::Picture& picture, const glm::vec2& point) {
  const glm::vec2 size = picture.size;
  const glm::uvec2 pixel = (size + (glm::vec2(point.x, -point.y) * size.y)) / 2.0F;
  return picture.color.at((std::size_t{pixel.y} * picture.size.x) + pixel.x);
}

testing::AssertionResult isAbout(const glm::ivec3& color, const glm::ivec3& wanted, int tolerance) {
  if (glm::all(glm::lessThanEqual(glm::abs(color - wanted), glm::ivec3(tolerance)))) return testing::AssertionSuccess();
  return testing::AssertionFailure() << app::formatted("{},{},{} is not {},{},{}", color.r, color.g, color.b, wanted.r,
                                                       wanted.g, wanted.b);
}

MyrCamera cameraAt(const glm::dvec3& eye, const glm::dvec3& target) { return app::lookAt(eye, target, 1.0, 0.01); }

std::size_t countDrawn(const app::Picture& picture) {
  return static_cast<std::size_t>(std::ranges::count_if(picture.depth, [](float depth) { return depth > 0.0F; }));
}

std::size_t countDifferent(const app::Picture& a, const app::Picture& b, float tolerance) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < a.depth.size(); ++i) {
    if (!(std::abs(a.depth[i] - b.depth[i]) <= tolerance * std::min(a.depth[i], b.depth[i]))) ++count;
  }
  return count;
}

std::size_t countHoles(const app::Picture& truth, const app::Picture& picture, int margin, float slack) {
  std::size_t holes = 0;
  for (std::size_t i = 0; i < truth.depth.size(); ++i) {
    if (depthsAround(picture, i, 0).nearest > depthsAround(truth, i, margin).furthest + slack) ++holes;
  }
  return holes;
}

std::size_t countStrays(const app::Picture& truth, const app::Picture& picture, int margin, float slack) {
  std::size_t strays = 0;
  for (std::size_t i = 0; i < truth.depth.size(); ++i) {
    if (depthsAround(picture, i, 0).nearest < depthsAround(truth, i, margin).nearest - slack) ++strays;
  }
  return strays;
}

double meanColorDifference(const app::Picture& a, const app::Picture& b) {
  double sum = 0.0;
  double count = 0.0;
  for (std::size_t i = 0; i < a.color.size(); ++i) {
    if (a.depth[i] == 0.0F && b.depth[i] == 0.0F) continue;
    sum += glm::dot(glm::abs(glm::dvec3(a.color[i]) - glm::dvec3(b.color[i])), glm::dvec3(1.0));
    count += 3.0;
  }
  return sum / count;
}

}  // namespace test
