#include <myriad/asset.h>

#include "common/failure.h"
#include "export/mesh_files.h"
#include "import/import.h"
#include "support/textures.h"

namespace test::this_file {
namespace {

using namespace myr;

class TexturedAsset : public testing::Test {
 protected:
  static TriangleMesh makeSquare() {
    TriangleMesh mesh = makeMappedSquare(2, [](glm::vec2 p, glm::vec2) { return glm::vec2(p.x, 1.0F - p.y); });
    for (const glm::vec3& position : mesh.positions) mesh.second_uvs.emplace_back(position.y, position.x);
    return mesh;
  }

  static constexpr MyrMaterial kMaterial{.base_color = {1, 1, 1, 1},
                                         .emissive = {4, 2, 0},
                                         .unlit = true,
                                         .base_color_map = {.present = true,
                                                            .nearest = true,
                                                            .wrap = {MYR_WRAP_MIRROR, MYR_WRAP_CLAMP},
                                                            .transform = {{0, 2}, {3, 0}, {4, 5}}},
                                         .normal_map = {.present = true, .image = 1, .uv_set = 1, .strength = 0.5F}};

  std::vector<Image> images{makeNoise({1024, 512}), makeNoise({2, 4}, ImageKind::kData)};
  Built built{sourceOf(makeSquare(), kMaterial, images)};
};

TEST_F(TexturedAsset, HasTheMapsOfItsSource) {
  for (const MyrContents* from : {myrGetSourceContents(built.source.get()), myrGetAssetContents(built.asset.get())}) {
    EXPECT_EQ(app::get<MyrContentsInfo>(myrGetContentsInfo, from).image_count, 2U);
    const auto image = app::get<MyrImage>(myrGetImage, from, 1U);
    EXPECT_EQ(glm::uvec2(image.width, image.height), images[1].size);
    EXPECT_EQ(image.kind, MYR_IMAGE_DATA);
    EXPECT_STREQ(image.name, "picture");

    const auto material = app::get<MyrMaterial>(myrGetMaterial, from, 0U);
    EXPECT_TRUE(material.unlit && material.base_color_map.nearest && !material.occlusion_map.present);
    EXPECT_EQ(material.base_color_map.wrap[1], MYR_WRAP_CLAMP);
    EXPECT_EQ(material.base_color_map.transform[1][0], 3.0F);
    EXPECT_EQ(material.base_color_map.strength, 1.0F);
    EXPECT_EQ(material.normal_map.transform[1][1], 1.0F);
    EXPECT_EQ(material.normal_map.uv_set, 1U);
  }
}

TEST_F(TexturedAsset, GivesItsImagesBackAndCountsThemApart) {
  for (std::uint32_t i = 0; i < images.size(); ++i) {
    std::vector<glm::u8vec4> texels(images[i].texels.size());
    app::call(myrReadAssetImage, built.asset.get(), i, &texels.front().r);
    EXPECT_TRUE(texels == images[i].texels);
  }
  EXPECT_EQ(myrReadAssetImage(built.asset.get(), 0, nullptr, nullptr), MYR_ERROR_INVALID_ARGUMENT);
  const auto info = app::get<MyrAssetInfo>(myrGetAssetInfo, built.asset.get());
  EXPECT_LT(info.geometry_bytes, 2000U);
  EXPECT_EQ(info.geometry_bytes + info.image_bytes, readBytes(built.path).size());
}

TEST_F(TexturedAsset, SurvivesExportToGlb) {
  const std::string glb = app::encodeGlb(app::SceneCuts(built.asset.get()).extract(0.0), built.asset.get());
  const Source back = import::importModel(built.folder.write("a.glb", glb), {});
  const Material& material = back.scene.materials.at(0);
  const Map& base = material.maps[kBaseColorMap];
  EXPECT_TRUE(back.images.at(base.image).image.texels == images[0].texels);
  EXPECT_TRUE(back.images.at(material.maps[kNormalMap].image).image.texels == images[1].texels);
  EXPECT_LT(glm::distance(base.transform * glm::vec3(1, 10, 1), {34, 7}), 1.0e-4F);
  EXPECT_TRUE(material.unlit && base.nearest && base.wrap[0] == Wrap::kMirror);
  EXPECT_EQ(material.emissive, glm::vec3(4, 2, 0));
  EXPECT_EQ(material.maps[kNormalMap].strength, 0.5F);

  const TriangleMesh& mesh = back.meshes.at(0);
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    EXPECT_EQ(mesh.second_uvs.at(i), glm::vec2(mesh.positions[i].y, mesh.positions[i].x));
    EXPECT_LT(glm::distance(mesh.tangents.at(i), {0, 1, 0, 1}), 1.0e-4F);
  }
}

TEST_F(TexturedAsset, IsRefusedIfAMapDoesNotFit) {
  const auto errorFor = [&](const MyrMaterial& material) {
    return errorOf([&] { sourceOf(makeSquare(), material, images); });
  };
  EXPECT_TRUE(mentions(errorFor({.normal_map = {.present = true}}), {"normal map of material 0", "image of data"}));
  EXPECT_TRUE(mentions(errorFor({.emissive_map = {.present = true, .image = 2}}), {"does not exist"}));
  EXPECT_TRUE(mentions(errorFor({.emissive_map = {.present = true, .uv_set = 256}}), {"UVs"}));
  images[1].size.x = 0;
  EXPECT_TRUE(mentions(errorFor({}), {"image 1", "0 by 4"}));
}

TEST(Api, ImportsAnImage) {
  const Folder folder;
  auto image = app::get<MyrImage>(myrImportImage, folder.write("a.png", makePng({{1, 2, 3, 4}, {5, 6, 7, 8}})).c_str());
  ASSERT_EQ(glm::uvec2(image.width, image.height), glm::uvec2(2, 1));
  EXPECT_EQ(image.texels[6], 7);
  myrFreeImage(&image);
  myrFreeImage(&image);
  MyrError error{};
  EXPECT_EQ(myrImportImage(folder.write("b.png", "GIF89a").c_str(), &image, &error), MYR_ERROR_UNSUPPORTED);
  EXPECT_TRUE(mentions(error.message, {"b.png", "not a PNG"}));
}

}  // namespace
}  // namespace test::this_file
