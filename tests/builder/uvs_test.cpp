// However UVs are stored, a cut puts each vertex on the texel where the source has it.
#include "export/mesh_files.h"
#include "format/cut.h"
#include "format/verify.h"
#include "import/import.h"
#include "support/textures.h"

namespace test::this_file {
namespace {

using namespace myr;

/// A set of UVs, with a map that undoes its scale.
struct Storage {
  glm::vec2 scale{1.0F};
  glm::vec2 offset{0.0F};
  float repeats = 1.0F;  ///< Of the map, across the square.

  /// Not a round number of any step.
  [[nodiscard]] glm::vec2 uvAt(const glm::vec2& point) const {
    return offset + (scale * (point + (0.01F * glm::sin(37.0F * point))));
  }
  [[nodiscard]] MyrMap map(std::uint32_t set) const {
    return {.present = true, .uv_set = set, .transform = {{repeats / scale.x, 0}, {0, repeats / scale.y}}};
  }
};

constexpr std::array kStorages{Storage{},
                               Storage{.scale = glm::vec2(1.0F / 16.0F)},
                               Storage{.scale = {1.0F / 3000.0F, 65535.0F}},
                               Storage{.scale = glm::vec2(4096.0F)},
                               Storage{.offset = {-5000.0F, 1.0e5F}},
                               Storage{.scale = {30000.0F, 1.0F}, .repeats = 1.0F},
                               Storage{.scale = glm::vec2(9000.0F), .repeats = 9000.0F},
                               Storage{.repeats = 300.0F}};

/// The squares lie two apart, each with its own material.
myriad::Source makeSquares(std::uint32_t cells, std::uint32_t set, std::uint32_t side) {
  TriangleMesh mesh;
  std::vector<MyrMaterial> materials;
  for (const Storage& storage : kStorages) {
    TriangleMesh square = makeMappedSquare(cells, [&](glm::vec2 point, glm::vec2) { return storage.uvAt(point); });
    if (set > 0) {
      (set == 1 ? square.second_uvs : square.more_uvs.at(set - 2)) = square.uvs;
      std::ranges::fill(square.uvs, glm::vec2(0.25F));
    }
    appendBeside(mesh, square, 2.0F * static_cast<float>(materials.size()),
                 static_cast<std::uint32_t>(materials.size()));
    materials.push_back({.base_color_map = storage.map(set)});
  }
  return sourceWith(mesh, materials, std::vector{makeNoise({side, 1})});
}

/// In repeats of the map, the furthest that any corner is from where the source had it.
float furthestOff(const TriangleMesh& mesh, std::span<const Material> materials, const glm::dvec3& origin) {
  float furthest = 0.0F;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const Map& map = materials[mesh.materials[i]].maps[kBaseColorMap];
    for (int corner = 0; corner < 3; ++corner) {
      const std::uint32_t vertex = mesh.triangles[i][corner];
      const glm::vec2 point = origin + glm::dvec3(mesh.positions[vertex]);
      const float square = std::floor((point.x + 0.5F) / 2.0F);
      const glm::vec2 wanted =
          kStorages.at(static_cast<std::size_t>(square)).uvAt(point - glm::vec2(2.0F * square, 0.0F));
      const glm::vec2 off = glm::abs(glm::mat2(map.transform) * (mesh.uvSet(map.uv_set)[vertex] - wanted));
      furthest = std::max({furthest, off.x, off.y});
    }
  }
  return furthest;
}

// With one cell each, all the materials share a cluster.
TEST(Uvs, KeepTheirTexelsHoweverTheyAreStoredAndOnAnySet) {
  for (const auto& [cells, set, side] :
       {std::array{1U, 0U, 512U}, {16U, 0U, 8192U}, {16U, 1U, 512U}, {16U, 4U, 8192U}}) {
    SCOPED_TRACE(testing::Message() << cells << " cells, set " << set << ", " << side << " texels");
    const Built built(makeSquares(cells, set, side));
    const format::Asset asset = built.inside();
    format::verifyAsset(asset);
    const float tolerance = 0.1F / static_cast<float>(std::max(side, 2048U));
    const TriangleMesh cut = format::extractCut(asset, 0, 0.0);
    ASSERT_EQ(cut.triangles.size(), kStorages.size() * 2 * cells * cells);
    EXPECT_LT(furthestOff(cut, asset.scene().materials, cut.origin), tolerance);

    const std::string glb = app::encodeGlb(app::SceneCuts(built.asset.get()).extract(0.0), built.asset.get());
    const Source exported = import::importModel(built.folder.write("cut.glb", glb), {});
    EXPECT_LT(furthestOff(exported.meshes.at(0), exported.scene.materials, glm::dvec3(0.0)), tolerance);
  }
}

TEST(Uvs, CostTheSameBytesHoweverTheyAreScaled) {
  const auto bytesFor = [](const Storage& storage) {
    const TriangleMesh square = makeMappedSquare(48, [&](glm::vec2 point, glm::vec2) { return storage.uvAt(point); });
    const Built built(sourceOf(square, {.base_color_map = storage.map(0)}, std::vector{makeNoise({4, 4})}));
    return static_cast<double>(built.inside().fileSize());
  };
  const double plain = bytesFor({});
  for (const float scale : {1.0F / 256.0F, 4096.0F})
    EXPECT_NEAR(bytesFor({.scale = glm::vec2(scale)}), plain, 0.1 * plain);
}

TEST(Uvs, LoseNothingToOneThatIsWild) {
  TriangleMesh square = makeMappedSquare(4, [](glm::vec2 point, glm::vec2) { return point / 3.0F; });
  square.uvs.front() = {1.0e30F, -1.0e30F};
  const Built built(sourceOf(square, {.base_color_map = {.present = true}}, std::vector{makeNoise({4, 4})}));
  const TriangleMesh cut = format::extractCut(built.inside(), 0, 0.0);
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < cut.uvs.size(); ++i) {
    wrong += glm::distance(3.0F * cut.uvs[i], glm::vec2(cut.origin + glm::dvec3(cut.positions[i]))) > 2.0e-4F ? 1U : 0U;
  }
  EXPECT_EQ(wrong, 1U);
}

}  // namespace
}  // namespace test::this_file
