// A glTF file's variants and lights, from its text to the picture.
#include "support/gallery.h"

namespace test::this_file {
namespace {

// Two triangles share a material, and vary apart. In "ghost", the left one is cut away.
constexpr std::string_view kVariedGltf = R"({"asset": {"version": "2.0"},
  "extensions": {"KHR_materials_variants": {"variants": [{"name": "green"}, {"name": "ghost"}]},
    "KHR_lights_punctual": {"lights": [{"type": "spot", "intensity": 7, "spot": {"innerConeAngle": 0.5, "outerConeAngle": 0.5}},
                                       {"type": "point", "intensity": -1}]}},
  "materials": [{"emissiveFactor": [1, 0, 0]}, {"emissiveFactor": [0, 1, 0]},
                {"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0]}}],
  "nodes": [{"mesh": 0}, {"extensions": {"KHR_lights_punctual": {"light": 0}}},
            {"extensions": {"KHR_lights_punctual": {"light": 1}}}],
  "meshes": [{"primitives": [
    {"attributes": {"POSITION": 0}, "material": 0, "extensions": {"KHR_materials_variants": {"mappings": [
      {"material": 1, "variants": [0]}, {"material": 2, "variants": [1]}]}}},
    {"attributes": {"POSITION": 1}, "material": 0, "extensions": {"KHR_materials_variants": {"mappings": [
      {"material": 1, "variants": [1]}]}}}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
                {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "type": "VEC3", "count": 3}],
  "bufferViews": [{"buffer": 0, "byteLength": 72}], "buffers": [{"uri": "points.bin", "byteLength": 72}]})";

using Variants = GpuTest;

TEST_F(Variants, SwapTheMaterialsOfOneInstance) {
  const Folder folder;
  constexpr std::array<float, 18> kPoints{0, -4, 0, 0, 4, 0, -4, 0, 0, 0, 4, 0, 0, -4, 0, 4, 0, 0};
  folder.write("points.bin", std::string(reinterpret_cast<const char*>(kPoints.data()), sizeof kPoints));
  folder.write("varied.gltf", std::string(kVariedGltf));
  const std::string path = folder / "varied.gltf";
  const MyrImportDesc import{.struct_size = sizeof import, .path = path.c_str()};
  const Built built(myriad::Source(app::get<MyrSource*>(myrImportSource, &import)));
  const MyrContents* contents = myrGetAssetContents(built.asset.get());
  EXPECT_STREQ(app::get<MyrVariant>(myrGetVariant, contents, 1U).name, "ghost");
  EXPECT_EQ(app::get<MyrContentsInfo>(myrGetContentsInfo, contents).light_count, 1U);
  EXPECT_EQ(app::get<MyrLight>(myrGetLight, contents, 0U).intensity, 7.0F);
  EXPECT_EQ(app::get<MyrLight>(myrGetLight, contents, 0U).node, 1U);

  const Gallery gallery(device.vulkan(), built);
  const MyrCamera camera = frontCamera();
  const MyrLighting night{.struct_size = sizeof night, .sun_direction = {0.0F, 0.0F, 1.0F}};
  const Wall wall(device, gallery.renderer.get(), {.width = 2, .height = 1});
  constexpr glm::vec4 kRed{1, 0, 0, 1};
  constexpr glm::vec4 kGreen{0, 1, 0, 1};
  const std::array<std::vector<glm::vec4>, 3> wanted{{{kRed, kRed}, {kGreen, kRed}, {{0, 0, 0, 1}, kGreen}}};
  const MyrInstanceId instance = gallery.add(0, glm::dmat4(1.0));
  MyrInstanceOptions options{.struct_size = sizeof options};
  for (; options.variant < wanted.size(); ++options.variant) {
    app::call(myrSetInstanceOptions, gallery.renderer.get(), instance, &options);
    wall.settle({&camera, 1}, {.lighting = &night});
    EXPECT_EQ(wall.read().front().light, wanted.at(options.variant)) << "variant " << options.variant;
  }
  EXPECT_EQ(myrSetInstanceOptions(gallery.renderer.get(), instance, &options, nullptr), MYR_ERROR_INVALID_ARGUMENT);
}

}  // namespace
}  // namespace test::this_file
