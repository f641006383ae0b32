#include <algorithm>

#include "core/formatted.h"
#include "import/imported.h"
#include "support/textures.h"

namespace test::this_file {
namespace {

using namespace myr;
using Texels = std::vector<glm::u8vec4>;

class ImportMaps : public Import {
 protected:
  ImportMaps() {
    folder.write("solid.png", makePng({{10, 20, 30, 255}, {40, 50, 60, 255}}));
    folder.write("holes.png", makePng({{255, 0, 0, 200}, {0, 0, 0, 100}}));
    folder.write("normals.png", makePng({{128, 128, 255, 255}}));
    folder.write("broken.png", makePng({{0, 0, 0, 0}}).substr(0, 40));
  }

  /// Textures 0 to 4 are solid, with holes, broken, missing and outside; 5 is solid through an extension and a sampler.
  const Material& loadGltf(std::string_view material) {
    source = load("a.gltf", formatted(R"({{"asset": {{"version": "2.0"}}, "materials": [{{{}}}],
        "buffers": [{{"uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA", "byteLength": 36}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 36, "byteStride": 12}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}},
                      {{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0, "TEXCOORD_1": 1, "TEXCOORD_3": 1, "TEXCOORD_300": 1}}, "material": 0}}]}}],
        "images": [{{"uri": "solid.png"}}, {{"uri": "holes.png"}}, {{"uri": "broken.png"}}, {{"uri": "gone.png"}},
                   {{"uri": "../far.png"}}],
        "samplers": [{{"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}}],
        "textures": [{{"source": 0}}, {{"source": 1}}, {{"source": 2}}, {{"source": 3}}, {{"source": 4}},
                     {{"source": 3, "sampler": 0, "extensions": {{"EXT_texture_webp": {{"source": 0}}}}}}]}})",
                                      material));
    return source.scene.materials.at(0);
  }

  const Material& loadObj(std::string_view statements) {
    folder.write("a.mtl", formatted("newmtl unused\nmap_Kd gone.png\nnewmtl m\n{}\n", statements));
    source =
        load("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3\n");
    return source.scene.materials.at(0);
  }

  [[nodiscard]] const Texels& texelsOf(MapRole role) const {
    return source.images.at(source.scene.materials.at(0).maps[role].image).image.texels;
  }

  Source source;
};

TEST_F(ImportMaps, ReadsLobesAndBringsThemIntoRange) {
  const Material& material = loadGltf(R"("extensions": {
      "KHR_materials_clearcoat": {"clearcoatFactor": 2, "clearcoatNormalTexture": {"index": 1, "scale": 3}},
      "KHR_materials_sheen": {"sheenColorFactor": [1, 0.5, 0], "sheenColorTexture": {"index": 0}},
      "KHR_materials_specular": {"specularColorFactor": [4, 1, 1]}, "KHR_materials_ior": {"ior": 1.25},
      "KHR_materials_anisotropy": {"anisotropyRotation": 1, "anisotropyTexture": {"index": 0}},
      "KHR_materials_iridescence": {"iridescenceFactor": 0.5, "iridescenceThicknessMaximum": 800}})");
  EXPECT_TRUE((material.lobes == Lobes{.clearcoat = 1.0F,
                                       .sheen_color = {1.0F, 0.5F, 0.0F},
                                       .specular_color = {4.0F, 1.0F, 1.0F},
                                       .ior = 1.25F,
                                       .iridescence = 0.5F,
                                       .film_thickness = {100.0F, 800.0F}}));
  EXPECT_EQ(material.maps[kClearcoatNormalMap].strength, 3.0F);
  EXPECT_EQ(source.images.at(material.maps[kSheenColorMap].image).image.kind, ImageKind::kColor);
  EXPECT_EQ(material.maps[kAnisotropyMap].image, kNone);
  EXPECT_FALSE(source.meshes.at(0).tangents.empty());
}

TEST_F(ImportMaps, ReadsAllFiveAndKeepsColourApartFromData) {
  const Material& material = loadGltf(R"(
      "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 0}},
      "normalTexture": {"index": 1, "scale": 2, "texCoord": 1}, "occlusionTexture": {"index": 0, "strength": 0.5},
      "emissiveTexture": {"index": 0}, "emissiveFactor": [1, 0.5, 0],
      "extensions": {"KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 4}})");
  EXPECT_EQ(warnings, "");
  EXPECT_EQ(source.imageKinds(), (std::vector{ImageKind::kColor, ImageKind::kData, ImageKind::kData}));
  EXPECT_EQ(texelsOf(kBaseColorMap), (Texels{{10, 20, 30, 255}, {40, 50, 60, 255}}));
  EXPECT_EQ(texelsOf(kOcclusionMap), texelsOf(kEmissiveMap));
  EXPECT_EQ(material.maps[kNormalMap].strength, 2.0F);
  EXPECT_EQ(material.maps[kOcclusionMap].strength, 0.5F);
  EXPECT_EQ(material.emissive, glm::vec3(4, 2, 0));
  EXPECT_EQ(material.metallic, 1.0F);
  EXPECT_TRUE(material.unlit);
  EXPECT_EQ(source.meshes[0].uvs.size(), 3U);
  EXPECT_EQ(source.meshes[0].tangents, std::vector(3, glm::vec4(1, 0, 0, -1))) << "from the second UVs";
}

TEST_F(ImportMaps, ReadsTheFurtherSetsOfUvsThatMapsLieOnWhateverTheirNumbers) {
  loadGltf(R"("normalTexture": {"index": 1})");
  EXPECT_EQ(source.meshes[0].uvSetCount(), 2U);

  const Material& material = loadGltf(R"("normalTexture": {"index": 1, "texCoord": 3},
      "occlusionTexture": {"index": 0, "texCoord": 300}, "emissiveTexture": {"index": 0, "texCoord": 300})");
  EXPECT_EQ(warnings, "");
  EXPECT_EQ(material.maps[kNormalMap].uv_set, 3);
  for (const MapRole role : {kNormalMap, kOcclusionMap, kEmissiveMap}) {
    EXPECT_EQ(source.meshes[0].uvSet(material.maps[role].uv_set), (std::vector<glm::vec2>{{0, 0}, {1, 0}, {0, 1}}));
  }
  EXPECT_EQ(source.meshes[0].tangents, std::vector(3, glm::vec4(1, 0, 0, -1)));
}

TEST_F(ImportMaps, ReadsSamplersAndTransforms) {
  const Map map = loadGltf(R"("emissiveTexture": {"index": 5, "extensions": {"KHR_texture_transform":
      {"offset": [0, 1], "rotation": 1.5707963, "scale": [0.5, 2], "texCoord": 1}}})")
                      .maps[kEmissiveMap];
  EXPECT_EQ(map.wrap, (std::array{Wrap::kClamp, Wrap::kMirror}));
  EXPECT_TRUE(map.nearest);
  EXPECT_EQ(map.uv_set, 1);
  EXPECT_LT(glm::distance(map.transform * glm::vec3(1, 0, 1), {0.0F, 0.5F}), 1.0e-6F);
  EXPECT_LT(glm::distance(map.transform * glm::vec3(0, 1, 1), {2.0F, 1.0F}), 1.0e-6F);
}

TEST_F(ImportMaps, WarnsOfABadImageAndGoesOnWithoutIt) {
  const Material& material = loadGltf(R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 2}},
      "normalTexture": {"index": 4}, "emissiveTexture": {"index": 3}, "emissiveFactor": [1, 1, 1])");
  EXPECT_TRUE(mentions(warnings, {R"(image 2 "broken.png": not a valid PNG)", "gone.png", "outside"}));
  EXPECT_TRUE(source.images.empty());
  EXPECT_EQ(material.emissive, glm::vec3(0.0F));
  EXPECT_EQ(std::ranges::count(source.files, folder / "gone.png"), 1) << "a cache must notice when it appears";
  EXPECT_TRUE(mentions(errorOf([&] { loadGltf(R"("normalTexture": {"index": 9})"); }), {"material 0", "index"}));
}

TEST_F(ImportMaps, MakesOpaqueWhatAlphaCannotHide) {
  const auto modeOf = [&](std::string_view mode, int texture, float factor, float cutoff = 0.5F) {
    return loadGltf(formatted(R"("alphaMode": "{}", "alphaCutoff": {}, "pbrMetallicRoughness":
                                 {{"baseColorFactor": [1, 1, 1, {}], "baseColorTexture": {{"index": {}}}}})",
                              mode, cutoff, factor, texture))
        .alpha_mode;
  };
  EXPECT_EQ(modeOf("BLEND", 0, 1.0F), AlphaMode::kOpaque);
  EXPECT_EQ(modeOf("BLEND", 0, 0.9F), AlphaMode::kBlend);
  EXPECT_EQ(modeOf("BLEND", 1, 1.0F), AlphaMode::kBlend);
  EXPECT_EQ(modeOf("MASK", 0, 0.9F), AlphaMode::kOpaque);
  EXPECT_EQ(modeOf("MASK", 1, 1.0F), AlphaMode::kMask);
  EXPECT_EQ(modeOf("MASK", 1, 1.0F, 0.3F), AlphaMode::kOpaque);
}

TEST_F(ImportMaps, ReadsGlass) {
  const Material material = loadGltf(R"("pbrMetallicRoughness": {"metallicFactor": 0}, "extensions": {
      "KHR_materials_transmission": {"transmissionFactor": 0.5, "transmissionTexture": {"index": 1}},
      "KHR_materials_volume": {"thicknessFactor": 3, "thicknessTexture": {"index": 0}, "attenuationDistance": 2,
                               "attenuationColor": [1, 0.5, 0.25]},
      "KHR_materials_dispersion": {"dispersion": 0.4}})");
  EXPECT_EQ(material.alpha_mode, AlphaMode::kOpaque);
  EXPECT_EQ(material.builtAlphaMode(), AlphaMode::kBlend);
  EXPECT_EQ(material.lobes, (Lobes{.transmission = 0.5F,
                                   .thickness = 3.0F,
                                   .attenuation_color{1.0F, 0.5F, 0.25F},
                                   .attenuation_distance = 2.0F,
                                   .dispersion = 0.4F}));
  EXPECT_EQ(texelsOf(kTransmissionMap).front().r, 255);
  EXPECT_EQ(texelsOf(kThicknessMap).front().g, 20);
}

TEST_F(ImportMaps, ApproximatesOtherKindsOfMaterial) {
  const Material material = loadGltf(R"("extensions": {"KHR_materials_pbrSpecularGlossiness":
      {"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.5, 0.25], "glossinessFactor": 0.75}})");
  EXPECT_EQ(material.base_color, glm::vec4(1, 0.5, 0.25, 1));
  EXPECT_EQ(glm::vec2(material.metallic, material.roughness), glm::vec2(1.0, 0.25));
  loadGltf(R"("extensions": {"KHR_materials_pbrSpecularGlossiness": {"specularGlossinessTexture": {"index": 1}}})");
  EXPECT_EQ(texelsOf(kMetallicRoughnessMap).front().g, 55);
}

TEST_F(ImportMaps, ReadsTheMapsOfAnMtl) {
  folder.write("my maps/1 a.png", makePng({{1, 2, 3, 255}}));
  const Material& material = loadObj(
      "map_Kd -blendu off -s 2 4 -o 0.5 0.25 0 -clamp on my maps\\1 a.png\nmap_d -s 2 4 -o 0.5 0.25 0 -clamp on "
      "solid.png\n"
      "map_Ke C:\\art\\holes.png\nmap_Bump -bm 0.5 \"normals.png\"\nmap_Pr solid.png");
  EXPECT_EQ(warnings, "");
  EXPECT_EQ(material.base_color, glm::vec4(1.0F));
  EXPECT_EQ(material.emissive, glm::vec3(1.0F));
  EXPECT_EQ(material.alpha_mode, AlphaMode::kMask);
  EXPECT_EQ(texelsOf(kBaseColorMap), (Texels{{1, 2, 3, 20}, {1, 2, 3, 50}}));
  EXPECT_EQ(texelsOf(kMetallicRoughnessMap), (Texels{{0, 20, 255, 255}, {0, 50, 255, 255}}));
  EXPECT_EQ(material.maps[kBaseColorMap].wrap[1], Wrap::kClamp);
  EXPECT_EQ(material.maps[kBaseColorMap].transform * glm::vec3(source.meshes[0].uvs[2], 1), glm::vec2(0.5, 1 - 4.25));
  EXPECT_EQ(material.maps[kNormalMap].strength, 0.5F);
  EXPECT_EQ(source.meshes[0].tangents, std::vector(3, glm::vec4(1, 0, 0, 1)));
  EXPECT_EQ(std::ranges::count(source.files, folder / "my maps/1 a.png"), 1);
}

TEST_F(ImportMaps, SkipsOutsideFilesOfAnMtl) {
  const Folder outside;
  loadObj("map_Kd " + outside.write("far.png", makePng({{1, 2, 3, 255}})));
  EXPECT_TRUE(mentions(warnings, {"far.png", "outside"}));
  EXPECT_TRUE(source.images.empty());
  EXPECT_TRUE(source.meshes[0].tangents.empty());
  EXPECT_EQ(import::importModel(folder / "a.obj", {.allow_outside_files = true}).images.size(), 1U);
}

TEST_F(ImportMaps, TurnsHeightsIntoNormals) {
  // It rises to the right by a fifth of its range a texel, and upward by a tenth. The range is two texels high.
  const std::vector<std::string> rows{"\x33\x66\x99", "\x1A\x4D\x80", std::string("\0\x33\x66", 3)};
  folder.write("heights.png", makePng({.size = {3, 3}, .color_type = 0}, rows));
  const Map map = loadObj("bump heights.png -bm 3 -mm 0 0.5").maps[kNormalMap];
  EXPECT_EQ(warnings, "");
  EXPECT_EQ(map.strength, 1.5F);
  const glm::vec3 normal = (glm::vec3(texelsOf(kNormalMap).at(4)) / 127.5F) - 1.0F;
  EXPECT_LT(glm::distance(normal, glm::normalize(glm::vec3(-0.4F, -0.2F, 1.0F))), 0.01F);
  EXPECT_EQ(source.meshes[0].tangents, std::vector(3, glm::vec4(1, 0, 0, 1)));
}

TEST_F(ImportMaps, AnOpaqueColourMapCutsNoHolesAsItsOwnOpacityMap) {
  EXPECT_EQ(loadObj("map_Kd solid.png\nmap_d solid.png").alpha_mode, AlphaMode::kOpaque);
  EXPECT_EQ(texelsOf(kBaseColorMap), (Texels{{10, 20, 30, 255}, {40, 50, 60, 255}}));
}

/// Two maps that become one image, with the options of each.
class PlacedApart : public ImportMaps, public testing::WithParamInterface<std::array<const char*, 2>> {
 protected:
  /// A grey wave, which is smooth enough for any filter to give the same.
  void writeWave(const std::string& name, std::uint32_t side, float phase) {
    std::vector<std::string> rows(side);
    for (std::uint32_t i = 0; i < side * side; ++i) {
      const glm::vec2 angles = 6.2832F * glm::vec2(glm::uvec2(i % side, i / side)) / static_cast<float>(side);
      rows[i / side] +=
          static_cast<char>(std::lround(140.0F + (50.0F * (std::sin(angles.x + phase) + std::cos(angles.y)))));
    }
    folder.write(name, makePng({.size = {side, side}, .color_type = 0}, rows));
  }

  /// A channel of the nearest texel, at points all over a triangle whose UVs span several repeats.
  std::vector<int> samplesOf(const std::string& statements, MapRole role, int channel) {
    folder.write("a.mtl", "newmtl m\n" + statements + "\n");
    source =
        load("a.obj",
             "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt -1.3 -0.6\nvt 2.4 0\nvt 0 2.2\nusemtl m\nf 1/1 2/2 3/3\n");
    EXPECT_EQ(warnings, "");
    const Map& map = source.scene.materials.at(0).maps[role];
    const Image& image = source.images.at(map.image).image;
    const std::vector<glm::vec2>& uvs = source.meshes.at(0).uvs;
    std::vector<int> samples;
    for (int i = 0; i < 400; ++i) {
      const glm::vec2 shares = glm::fract(static_cast<float>(i) * glm::vec2(0.7549F, 0.5698F));
      glm::vec2 place = map.transform * glm::vec3(glm::mix(uvs[0], glm::mix(uvs[1], uvs[2], shares.x), shares.y), 1.0F);
      place = glm::mix(glm::fract(place), glm::clamp(place, 0.0F, 1.0F),
                       glm::bvec2(map.wrap[0] == Wrap::kClamp, map.wrap[1] == Wrap::kClamp));
      const glm::uvec2 texel = glm::min(glm::uvec2(place * glm::vec2(image.size)), image.size - 1U);
      samples.push_back(image.texels[(std::size_t{texel.y} * image.size.x) + texel.x][channel]);
    }
    return samples;
  }

  /// A map that is alone in its material keeps its image and its placement as they are.
  void expectEachAsAlone(const std::array<std::string, 2>& keys, MapRole role, const std::array<int, 2>& channels) {
    writeWave("0.png", 64, 0.0F);
    writeWave("1.png", 96, 2.0F);
    const auto statement = [&](std::size_t i) { return formatted("{} {} {}.png\n", keys[i], GetParam()[i], i); };
    for (const std::size_t i : {0U, 1U}) {
      const std::vector<int> alone = samplesOf(statement(i), role, channels[i]);
      const std::vector<int> together = samplesOf(statement(0) + statement(1), role, channels[i]);
      EXPECT_GT(std::ranges::max(alone) - std::ranges::min(alone), 100);
      EXPECT_TRUE(std::ranges::equal(alone, together, [](int a, int b) { return std::abs(a - b) <= 10; })) << keys[i];
    }
  }
};

TEST_P(PlacedApart, ColourAndOpacityEachKeepTheirPlacement) {
  expectEachAsAlone({"map_Kd", "map_d"}, kBaseColorMap, {0, 3});
}

TEST_P(PlacedApart, RoughnessAndMetalnessEachKeepTheirPlacement) {
  expectEachAsAlone({"map_Pr", "map_Pm"}, kMetallicRoughnessMap, {1, 2});
}

INSTANTIATE_TEST_SUITE_P(, PlacedApart,
                         testing::Values(std::array{"-s 4 4", ""}, std::array{"", "-s 3 -2 -o 0.21 0.4"},
                                         std::array{"-s 1.37 0.5 -o 0.1 0", "-s 0.91 1.5"}, std::array{"", "-clamp on"},
                                         std::array{"-clamp on -s 0.5 0.5", "-s 2 1"}));

TEST_F(ImportMaps, SaysWhenMapsThatArePlacedApartLoseDetail) {
  loadObj("map_Kd -s 5000 1 solid.png\nmap_d holes.png");
  EXPECT_TRUE(mentions(warnings, {"solid.png", "holes.png", "detail"}));
  EXPECT_EQ(texelsOf(kBaseColorMap).size(), 4096U);
}

TEST_F(ImportMaps, TakesTheChannelThatAnMtlNames) {
  loadObj("map_d -imfchan r holes.png # red\nmap_Pr -imfchan m holes.png");
  EXPECT_EQ(texelsOf(kBaseColorMap), (Texels{{255, 255, 255, 255}, {255, 255, 255, 0}}));
  EXPECT_EQ(texelsOf(kMetallicRoughnessMap), (Texels{{0, 200, 255, 255}, {0, 100, 255, 255}}));
}

/// A square of two faces, each with `properties` after its corners.
std::string plyWithFaces(std::string_view comments, std::string_view properties, std::string_view first,
                         std::string_view second) {
  return formatted(
      "ply\nformat ascii 1.0\n{}element vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
      "element face 2\nproperty list uchar int vertex_indices\n{}end_header\n"
      "0 0 0\n1 0 0\n1 1 0\n0 1 0\n3 0 1 2 {}\n3 0 2 3 {}\n",
      comments, properties, first, second);
}

TEST_F(ImportMaps, ReadsTheTexturesOfAPly) {
  constexpr std::string_view kTextures = "comment TextureFile solid.png\ncomment TextureFile normals.png\n";
  source = load("a.ply", plyWithFaces(kTextures, "property list uchar float texcoord\nproperty int texnumber\n",
                                      "6 0 1 1 0 1 1 1", "6 0.5 0.25 1 1 0 1 0"));
  EXPECT_EQ(warnings, "");
  const TriangleMesh& mesh = source.meshes.at(0);
  EXPECT_EQ(mesh.materials, (std::vector{1U, 0U}));
  EXPECT_EQ(texelsOf(kBaseColorMap), (Texels{{10, 20, 30, 255}, {40, 50, 60, 255}}));
  EXPECT_EQ(mesh.positions.size(), 5U) << "only the corner on a seam is doubled";
  EXPECT_EQ(mesh.uvs.at(mesh.triangles.at(0).x), glm::vec2(0, 0));
  EXPECT_EQ(mesh.uvs.at(mesh.triangles.at(1).x), glm::vec2(0.5, 0.75));

  load("a.ply", plyWithFaces(kTextures, "", "", ""));
  EXPECT_TRUE(mentions(warnings, {"textures that no UVs use: 2"}));
}

TEST_F(ImportMaps, ReadsTheColoursOfAPlysFaces) {
  source = load("a.ply",
                plyWithFaces("", "property uchar red\nproperty uchar green\nproperty uchar blue\n", "9 8 7", "0 0 0"));
  Texels expected(3, glm::u8vec4(9, 8, 7, 255));
  expected.resize(6, glm::u8vec4(0, 0, 0, 255));
  EXPECT_EQ(source.meshes.at(0).colors, expected);
}

TEST_F(SharedModels, FbxBringsItsEmbeddedTextures) {
  const Source cube = import::importModel(pathOf("formats/fbx/blender_293_embedded_textures_7400_binary.fbx"), {});
  const Material& material = cube.scene.materials.at(cube.meshes.at(0).materials.at(0));
  EXPECT_EQ(cube.images.at(material.maps[kBaseColorMap].image).name, "checkerboard_diffuse.png");
  EXPECT_EQ(cube.images.at(material.maps[kEmissiveMap].image).name, "checkerboard_emissive.png");

  const Source tree = import::importModel(pathOf("vegetation/shapespark_tree_1.fbx"), {});
  EXPECT_GE(std::ranges::count(tree.scene.materials, AlphaMode::kMask, &Material::alpha_mode), 2) << "its leaves";
}

}  // namespace
}  // namespace test::this_file
