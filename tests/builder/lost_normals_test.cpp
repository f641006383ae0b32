// What coarse levels record of the normals that they have lost.
#include <gtest/gtest.h>

#include "common/contents.h"
#include "common/failure.h"
#include "common/random.h"
#include "support/shapes.h"

namespace test::this_file {
namespace {

/// For a sheet with random bumps of this height, in cells: what its root says it has lost, and how far its normals are
/// from upright.
std::pair<float, float> measureSheet(float height) {
  constexpr std::uint32_t kCells = 96;
  Mesh sheet;
  app::Random random(1);
  sheet.addGrid({kCells, kCells}, 0, [&](std::uint32_t column, std::uint32_t row) {
    return app::demos::Point{.position = glm::vec3(column, row, random.between(0.0F, height))};
  });
  Model model;
  model.addMaterial({1.0F, 1.0F, 1.0F}, 0.1F, 1.0F);
  model.place(model.addMesh(std::move(sheet)), glm::dmat4(1.0));
  const Built built(model);
  const myr::format::Asset asset = built.inside();
  const auto lostIn = [&](std::uint32_t group) {
    return myr::layout::lostNormalsOf(asset.readPage(0, group).decode(0).lost_normals);
  };
  for (std::uint32_t group = 0; group < asset.meshes().front().groupCount(); ++group) {
    if (asset.meshes().front().groups[group].record.level == 0) {
      EXPECT_EQ(lostIn(group), 0.0F);
    }
  }
  const app::MeshView source(app::get<MyrTriangleMesh>(myrGetSourceMesh, built.source.get(), 0U));
  float sum = 0.0F;
  // As they are drawn, between the vertices.
  for (const glm::uvec3& corners : source.triangles) {
    const glm::vec3 middle = source.normals[corners.x] + source.normals[corners.y] + source.normals[corners.z];
    sum += 2.0F - (2.0F * glm::normalize(middle).z);
  }
  return {lostIn(0), std::sqrt(sum / static_cast<float>(source.triangles.size()))};
}

TEST(LostNormals, AreTheSourcesBumps) {
  for (const float height : {0.0F, 0.4F, 1.0F}) {
    const auto [lost, stray] = measureSheet(height);
    EXPECT_NEAR(lost, stray, 0.5F * stray) << "height " << height;
  }
}

}  // namespace
}  // namespace test::this_file
