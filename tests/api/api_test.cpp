#include <myriad/asset.h>

#include "common/build_cache.h"
#include "common/contents.h"
#include "common/failure.h"
#include "support/shapes.h"

extern "C" MyrResult buildTriangleFromC(const char* path, MyrError* error);

namespace test::this_file {
namespace {

TEST(Api, WorksFromC) {
  const Folder folder;
  ASSERT_EQ(buildTriangleFromC((folder / "a.myr").c_str(), nullptr), MYR_SUCCESS);
  const myriad::Asset asset = app::openAssetFile(folder / "a.myr");
  EXPECT_EQ(app::get<MyrMeshInfo>(myrGetMeshInfo, asset.get(), 0U).source_triangles, 1U);
  EXPECT_EQ(app::Contents(myrGetAssetContents(asset.get())).instances.size(), 1U);

  MyrError error{};
  EXPECT_EQ(buildTriangleFromC((folder / "no/a.myr").c_str(), &error), MYR_ERROR_IO);
  EXPECT_EQ(error.code, MYR_ERROR_IO);
  EXPECT_TRUE(mentions(error.message, {"no/a.myr", "No such file"}));
}

TEST(Api, CarriesTheSceneThroughAFile) {
  Model model = modelOf(makeCube(1));
  model.place(0, {10.0F, 0.0F, 0.0F}, 0.0F, {1.0F, 2.0F, 3.0F});
  model.addCamera("wide", {0.0, 0.0, 9.0}, {}, 90.0);
  const Built built(model);
  for (const MyrContents* from : {myrGetSourceContents(built.source.get()), myrGetAssetContents(built.asset.get())}) {
    const app::Contents contents(from);
    ASSERT_EQ(contents.instances.size(), 2U);
    EXPECT_EQ(contents.instances[1].world_from_node.linear[2][2], 3.0F);
    EXPECT_EQ(contents.bounds_max, glm::dvec3(11.0, 2.0, 3.0));
    EXPECT_STREQ(contents.cameras.at(0).name, "wide");
    EXPECT_FLOAT_EQ(contents.lenses.at(0).vertical_fov, glm::radians(90.0F));
    EXPECT_EQ(contents.materials.at(2).metallic, 1.0F);
    EXPECT_TRUE(contents.materials.at(2).double_sided);
  }
}

TEST(Api, TakesStructsFromOlderAndNewerReleases) {
  const Built built(modelOf(makeBall(8)));
  const MyrCutDesc older{.struct_size = offsetof(MyrCutDesc, max_error), .max_error = 9.0};
  MyrCutInfo info{.struct_size = offsetof(MyrCutInfo, error), .error = -1.0};
  ASSERT_EQ(myrMeasureCut(built.asset.get(), &older, &info, nullptr), MYR_SUCCESS);
  EXPECT_EQ(info.triangles, 12U * 8 * 8) << "a field beyond the size takes its default";
  EXPECT_EQ(info.error, -1.0) << "nothing is written beyond the size";

  struct Newer {
    MyrCutDesc known{.struct_size = sizeof(Newer)};
    std::uint64_t unknown = 0;
  } newer;
  EXPECT_EQ(myrMeasureCut(built.asset.get(), &newer.known, &info, nullptr), MYR_SUCCESS);
  newer.unknown = 1;
  EXPECT_EQ(myrMeasureCut(built.asset.get(), &newer.known, &info, nullptr), MYR_ERROR_UNSUPPORTED);
}

TEST(Api, KeepsReservedBytesForLaterReleases) {
  const Folder folder;
  const std::string path = folder / "a.myr";
  ASSERT_EQ(buildTriangleFromC(path.c_str(), nullptr), MYR_SUCCESS);
  const MyrAssetDesc desc{.struct_size = sizeof desc, .reserved = 1, .path = path.c_str()};
  MyrAsset* refused = nullptr;
  EXPECT_EQ(myrOpenAsset(&desc, &refused, nullptr), MYR_ERROR_UNSUPPORTED);

  struct Newer {
    MyrAssetInfo known{.struct_size = sizeof(Newer)};
    std::uint64_t unknown = 1;
  } newer;
  ASSERT_EQ(myrGetAssetInfo(app::openAssetFile(path).get(), &newer.known, nullptr), MYR_SUCCESS);
  EXPECT_EQ(newer.unknown, 0U);
}

TEST(Api, HasTheVersionOfItsHeaders) {
  EXPECT_EQ(myrGetVersion(), app::formatted("{}.{}.{}", MYR_VERSION_MAJOR, MYR_VERSION_MINOR, MYR_VERSION_PATCH));
}

TEST(Api, RefusesBadArguments) {
  const Built built(modelOf(makeCube(1)));
  MyrMeshInfo info{};
  EXPECT_TRUE(mentions(errorOf([&] { app::call(myrGetMeshInfo, built.asset.get(), 0U, &info); }), {"struct_size"}));
  EXPECT_TRUE(mentions(errorOf([&] { app::get<MyrMeshInfo>(myrGetMeshInfo, built.asset.get(), 1U); }), {"mesh 1"}));
  EXPECT_TRUE(mentions(errorOf([&] { app::get<MyrMeshInfo>(myrGetMeshInfo, nullptr, 0U); }), {"asset is NULL"}));

  Mesh mesh = makeCube(1);
  mesh.triangles[5].y = 1000;
  EXPECT_TRUE(mentions(errorOf([&] { return modelOf(mesh).toSource(); }), {"mesh 0", "triangle 5"}));
}

TEST(Api, KeepsTheCauseOfAMessageThatIsTooLong) {
  EXPECT_TRUE(mentions(errorOf([] { app::openAssetFile(std::string(3000, 'x')); }), {"xxx...xxx", "name too long"}));
}

}  // namespace
}  // namespace test::this_file
