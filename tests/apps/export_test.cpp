// What is exported must satisfy Khronos's validator, and stand and move as its source does.
#include <sys/wait.h>

#include <cstdlib>
#include <map>

#include "animation/rig.h"
#include "api/objects.h"
#include "commands/input.h"
#include "common/output_files.h"
#include "export/mesh_files.h"
#include "import/import.h"
#include "support/skinning.h"

namespace test::this_file {
namespace {

using namespace myr;

void expectValid(const std::string& glb) {
  constexpr int kNotInstalled = 77;
  constexpr int kNoSuchCommand = 127;
  const std::string command = app::formatted("node '{0}' '{1}' >'{1}.log' 2>&1", MYRIAD_VALIDATE_GLTF, glb);
  const int result = std::system(command.c_str());  // NOLINT(bugprone-command-processor, concurrency-mt-unsafe)
  const int status = WEXITSTATUS(result);
  if ((status == kNotInstalled || status == kNoSuchCommand) &&
      std::getenv("CI") == nullptr) {  // NOLINT(concurrency-mt-unsafe)
    GTEST_SKIP() << "Khronos's validator is not installed; ./dev test installs it";
  }
  EXPECT_EQ(result, 0) << readBytes(glb + ".log");
}

/// Sums over a scene's triangles in the world, which do not depend on their order.
struct Moments {
  Moments(const Source& source, std::uint32_t clip, double time) {
    SceneDescription scene = source.scene;
    if (clip != kNone) pose(source, clip, time, scene);
    for (std::uint32_t node = 0; node < scene.nodes.size(); ++node) {
      if (scene.nodes[node].mesh == kNone) continue;
      const TriangleMesh& mesh = source.meshes[scene.nodes[node].mesh];
      const std::vector<glm::dvec3> at = posedPositions(mesh, scene, node);
      for (const glm::dvec3& position : at) bounds.add(position);
      for (const glm::uvec3& t : mesh.triangles) {
        const double own = glm::length(glm::cross(at[t.y] - at[t.x], at[t.z] - at[t.x])) / 2.0;
        area += own;
        centroid += own * (at[t.x] + at[t.y] + at[t.z]) / 3.0;
      }
    }
    centroid /= area;
  }

  static void pose(const Source& source, std::uint32_t clip, double time, SceneDescription& scene) {
    const MyrContents contents(source);
    const myriad::Skeleton skeleton = skeletonOf(&contents);
    const Posed posed(skeleton, playing(clip, time));
    for (std::uint32_t i = 0; i < scene.nodes.size(); ++i) {
      SceneNode& node = scene.nodes[i];
      node.parent = kNone;
      node.parent_from_node = posed.matrix(i);
      const std::uint32_t first = app::get<MyrJointInfo>(myrGetJointInfo, skeleton.get(), i).first_morph;
      for (std::size_t k = 0; k < node.morph_weights.size(); ++k)
        node.morph_weights[k] = posed.morph_weights[first + k];
    }
  }

  double area = 0.0;
  glm::dvec3 centroid{0.0};
  BasicBox<double> bounds;
};

void expectAlike(const Moments& ours, const Moments& theirs) {
  const double tolerance = 3.0e-4 * glm::length(theirs.bounds.size());
  EXPECT_NEAR(ours.area / theirs.area, 1.0, 2.0e-3);
  EXPECT_TRUE(isNear(ours.centroid, theirs.centroid, tolerance));
  EXPECT_TRUE(isNear(ours.bounds.min, theirs.bounds.min, tolerance));
  EXPECT_TRUE(isNear(ours.bounds.max, theirs.bounds.max, tolerance));
}

template <typename Thing>
std::vector<std::string> namesOf(const std::vector<Thing>& things) {
  std::vector<std::string> names;
  for (const Thing& thing : things) {
    if (!thing.name.empty()) names.push_back(thing.name);
  }
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  return names;
}

/// Exports it at full detail, both ways, and returns the scene as it is read back.
Source expectToSurvive(myriad::Source made) {
  const Built built(std::move(made), {.foliage = MYR_FOLIAGE_NONE});
  const Source& source = built.source->source;
  app::SceneCuts cuts(built.asset.get());
  expectValid(built.folder.write("flat.glb", app::encodeGlb(cuts.extract(0.0), built.asset.get())));
  cuts.shareCuts();
  const std::string path = built.folder.write("scene.glb", app::encodeSceneGlb(built.asset.get(), cuts.cuts(0.0)));
  expectValid(path);

  Source back = import::importModel(path, {});
  EXPECT_EQ(namesOf(back.scene.nodes), namesOf(source.scene.nodes));
  EXPECT_EQ(namesOf(back.scene.materials), namesOf(source.scene.materials));
  EXPECT_EQ(namesOf(back.scene.clips), namesOf(source.scene.clips));
  EXPECT_EQ(back.scene.cameras.size(), source.scene.cameras.size());
  EXPECT_EQ(back.images.size(), source.images.size());
  EXPECT_LE(back.meshes.size(), source.meshes.size());
  expectAlike({back, kNone, 0.0}, {source, kNone, 0.0});
  for (std::uint32_t clip = 0; clip < std::min(back.scene.clips.size(), std::size_t{6}); ++clip) {
    for (const double time : {0.0, 0.3, 0.5, 0.9}) {
      SCOPED_TRACE(app::formatted("clip {} at {}", clip, time));
      expectAlike({back, clip, time}, {source, clip, time});
    }
  }
  return back;
}

TEST(Export, KeepsARigThatBreaksEveryRuleOfGltf) {
  const glm::dmat4 shear = glm::dmat3(1, 0, 0, 0.5, 1, 0, 0.2, -0.7, 2);
  Rig rig;
  const std::uint32_t hip = rig.add("hip", MYR_NONE, shifted(kX) * turned(0.4, kZ) * shear);
  const std::uint32_t arm = rig.add("arm", hip, shifted(3.0 * kY) * shear * turned(1.0, kY), Rig::kRigid);
  const std::uint32_t face = rig.add("face", arm, shifted(4.0 * kZ) * scaled({-1, 2, 1}), Rig::kMorphed);
  const std::uint32_t apart = rig.add("apart", MYR_NONE, shifted(-5.0 * kX));
  rig.add("flat", apart, turned(0.3, kX) * scaled({1, 0, 2}), Rig::kRigid);
  rig.addSkinned("two roots", {hip, apart}, {shifted(kY), shifted(kZ)});
  rig.addSkinned("one joint twice", {arm, arm}, {shifted(kY), shifted(2.0 * kZ)}, shifted(kX));

  rig.addClip("empty");
  rig.addClip("starts early");
  rig.addTrack(hip, MYR_PROPERTY_ROTATION, {-2.0F, -1.0F, 1.0F}, turnsAbout(kY, {3.0, 0.0, 2.0}));
  rig.addTrack(apart, MYR_PROPERTY_TRANSLATION, {-0.5F, 1.0F}, {0, 0, 0, 1, 2, 3, 9, 0, -4, 2, 7, 1, 0, 1, 0, 0, 0, 0},
               MYR_INTERPOLATION_CUBIC);
  rig.addTrack(face, MYR_PROPERTY_MORPH_WEIGHTS, {-1.0F, 1.0F}, {0, 1});
  rig.addClip("jumps");
  rig.addTrack(apart, MYR_PROPERTY_SCALE, {0.0F}, {5, 5, 5});
  rig.addTrack(apart, MYR_PROPERTY_SCALE, {0.0F, 0.0F, 0.5F, 0.5F, 1.0F},
               {9, 9, 9, 1, 1, 1, 2, 2, 2, 3, 1, 1, 1, 1, 1});
  rig.addClip("odd keys");
  rig.addTrack(hip, MYR_PROPERTY_ROTATION, {0.0F, 1.0F}, {0, 0, 0, 2, 0, 3, 0, 3});
  rig.addTrack(apart, MYR_PROPERTY_TRANSLATION, {0.2F}, {1, 1, 1, 0, 4, 0, 1, 1, 1}, MYR_INTERPOLATION_CUBIC);
  const Source back = expectToSurvive(rig.toSource());
  EXPECT_EQ(back.meshes.size(), 3U) << "each mesh once";
  EXPECT_EQ(back.scene.skins.size(), 2U);
}

TEST(Export, KeepsLobesAndTheirMaps) {
  Model model;
  const auto texel = [](glm::uvec2 at) { return glm::u8vec4(at, 7, 200); };
  const MyrMap data{.present = true, .image = model.addImage({4, 4}, MYR_IMAGE_DATA, texel)};
  const MyrMap color{.present = true, .image = model.addImage({4, 4}, MYR_IMAGE_COLOR, texel)};
  const MyrLobes lobes{true,
                       {},
                       0.9F,
                       0.1F,
                       {0.2F, 0.3F, 0.4F},
                       0.5F,
                       0.6F,
                       {0.7F, 0.8F, 2.0F},
                       1.7F,
                       0.35F,
                       -1.0F,
                       0.45F,
                       1.8F,
                       {150.0F, 650.0F},
                       0.55F,
                       0.25F,
                       {0.9F, 0.5F, 0.1F},
                       3.0F,
                       1.5F,
                       data,
                       data,
                       data,
                       color,
                       data,
                       data,
                       color,
                       data,
                       data,
                       data,
                       data,
                       data};
  model.addMaterial({.base_color = {1, 1, 1, 1}, .lobes = lobes});
  Mesh sheet = makeSheet(2, 0.1F);
  for (const glm::vec3& position : sheet.positions) sheet.uvs.emplace_back(position.x, position.z);
  model.place(model.addMesh(std::move(sheet)), glm::dmat4(1.0));
  const Material back = expectToSurvive(model.toSource()).scene.materials.at(0);
  EXPECT_TRUE((back.lobes == Lobes{0.9F,
                                   0.1F,
                                   {0.2F, 0.3F, 0.4F},
                                   0.5F,
                                   0.6F,
                                   {0.7F, 0.8F, 2.0F},
                                   1.7F,
                                   0.35F,
                                   -1.0F,
                                   0.45F,
                                   1.8F,
                                   {150.0F, 650.0F},
                                   0.55F,
                                   0.25F,
                                   {0.9F, 0.5F, 0.1F},
                                   3.0F,
                                   1.5F}));
  for (std::size_t role = kClearcoatMap; role < kMapRoles; ++role) EXPECT_NE(back.maps[role].image, kNone) << role;
}

/// The material that each mesh of a scene shows in a variant, by the size of its instance.
std::map<long, Material> shownBySize(const Source& source, std::size_t variant) {
  std::map<long, Material> shown;
  for (std::uint32_t node = 0; node < source.scene.nodes.size(); ++node) {
    if (source.scene.nodes[node].mesh == kNone) continue;
    const TriangleMesh& mesh = source.meshes[source.scene.nodes[node].mesh];
    const std::vector<glm::dvec3> at = posedPositions(mesh, source.scene, node);
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
      const std::vector<MaterialSwap>& swaps = source.scene.variants.at(variant).swaps;
      const auto swap = std::ranges::find(swaps, mesh.materials[i], &MaterialSwap::from);
      const glm::uvec3 t = mesh.triangles[i];
      shown[std::lround(std::sqrt(glm::length(glm::cross(at[t.y] - at[t.x], at[t.z] - at[t.x]))))] =
          source.scene.materials[swap != swaps.end() ? swap->to : mesh.materials[i]];
    }
  }
  return shown;
}

TEST(Export, KeepsVariantsAndLightsAndTheThicknessOfWhatItFlattens) {
  const Folder folder;
  std::string bytes;
  app::appendBytes(bytes, std::array{0.0F, 0.0F, 0.0F, 1.0F, 0.0F, 0.0F, 0.0F, 1.0F, 0.0F});
  folder.write("lit.bin", bytes);
  const std::string path = folder.write("lit.gltf", R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "lit.bin"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "materials": [{"name": "plain"}, {"name": "glass", "pbrMetallicRoughness": {"metallicFactor": 0}, "extensions": {
        "KHR_materials_transmission": {"transmissionFactor": 1},
        "KHR_materials_volume": {"thicknessFactor": 0.5, "attenuationDistance": 2}}}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0,
        "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [1]}]}}}]}],
    "nodes": [{"mesh": 0}, {"mesh": 0, "scale": [3, 3, 3], "translation": [0, 0, -1], "children": [2]},
              {"translation": [1, 0, 0], "rotation": [0, 1, 0, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}}],
    "extensions": {"KHR_materials_variants": {"variants": [{"name": "as it is"}, {"name": "clear"}]},
      "KHR_lights_punctual": {"lights": [{"name": "lamp", "type": "spot", "color": [1, 0.5, 0], "intensity": 700,
          "range": 9, "spot": {"innerConeAngle": 0.25, "outerConeAngle": 1.5708},
          "extensions": {"MYRIAD_light_shadow": {"radius": 0.125, "noShadow": true}}}]}}})");
  const Built built(app::openSource(path, {}));
  const std::string flat =
      folder.write("flat.glb", app::encodeGlb(app::SceneCuts(built.asset.get()).extract(0.0), built.asset.get()));
  // Each with the thickness of its larger triangle.
  const std::array<std::pair<Source, float>, 2> backs{
      {{expectToSurvive(app::openSource(path, {})), 0.5F}, {import::importModel(flat, {}), 1.5F}}};
  for (const auto& [back, thickness] : backs) {
    EXPECT_EQ(namesOf(back.scene.variants), (std::vector<std::string>{"as it is", "clear"}));
    EXPECT_EQ(shownBySize(back, 0).at(3).name, "plain");
    const std::map<long, Material> clear = shownBySize(back, 1);
    EXPECT_EQ(
        std::tuple(clear.at(1).lobes.thickness, clear.at(3).lobes.thickness, clear.at(3).lobes.attenuation_distance),
        std::tuple(0.5F, thickness, 2.0F));

    ASSERT_EQ(back.scene.lights.size(), 1U);
    const Light& light = back.scene.lights.front();
    EXPECT_EQ(std::tie(light.name, light.kind, light.color, light.intensity, light.range, light.inner_cone_angle),
              std::tuple("lamp", LightKind::kSpot, glm::vec3(1.0F, 0.5F, 0.0F), 700.0F, 9.0F, 0.25F));
    EXPECT_EQ(std::tie(light.radius, light.no_shadow), std::tuple(0.125F, true));
    const MyrContents contents(back);
    const glm::dmat4 placed = app::toMatrix(app::get<MyrNode>(myrGetNode, &contents, light.node).world_from_node);
    EXPECT_TRUE(isNear(glm::dvec3(placed[3]), glm::dvec3(3.0, 0.0, -1.0), 1.0e-6));
    EXPECT_TRUE(isNear(glm::normalize(glm::dvec3(placed[2])), -kZ, 1.0e-6));
  }
}

TEST(Export, KeepsAnyTransformOfANode) {
  Random random(7);
  Rig rig;
  for (int i = 0; i < 40; ++i) {
    const glm::dmat4 linear = glm::dmat3(randomPoint(random), randomPoint(random), randomPoint(random));
    rig.add("", MYR_NONE, shifted(randomPoint(random)) * scaled({1, i % 4, 1}) * linear, Rig::kRigid);
  }
  expectToSurvive(rig.toSource());
}

/// A grid of 30 by 30 cells with sides of `cell`, as an OBJ.
myriad::Source openGrid(const Folder& folder, const glm::dvec3& corner, double cell,
                        const app::InputOptions& options = {}) {
  std::string obj;
  for (int i = 0; i < 31 * 31; ++i) {
    const glm::dvec3 at = corner + (cell * glm::dvec3(glm::ivec3(i % 31, i / 31, i % 2)));
    obj += app::formatted("v {} {} {}\n", at.x, at.y, at.z);
    if (i % 31 > 0 && i > 31) obj += "f -1 -2 -33 -32\n";
  }
  return app::openSource(folder.write("grid.obj", obj), options);
}

TEST(Export, KeepsSurveyCoordinates) {
  const Folder folder;
  const glm::dvec3 far(500'000.1, 5'400'000.1, 300.0);
  expectToSurvive(openGrid(folder, far, 0.01));
  expectToSurvive(openGrid(folder, far, 0.01, {.scale = 0.3048, .up = {0.0, 0.0, 1.0}}));

  const auto asPly = [&](const glm::dvec3& corner, double cell) {
    const Built built(openGrid(folder, corner, cell));
    const std::string ply = app::encodePly(app::SceneCuts(built.asset.get()).extract(0.0));
    const Source back = import::importModel(folder.write("grid.ply", ply), {});
    EXPECT_EQ(back.meshes.at(0).triangles.size(), 2U * 30 * 30);
    expectAlike({back, kNone, 0.0}, {built.source->source, kNone, 0.0});
    return ply.substr(0, ply.find("end_header"));
  };
  EXPECT_TRUE(mentions(asPly(far, 0.01), {"double x", "vertex 961"}));
  EXPECT_TRUE(mentions(asPly(far, 3.3), {"double x"}))
      << "floats would merge nothing, but move it by a quarter of a metre";
  EXPECT_TRUE(mentions(asPly({20'000.0, 0.0, 0.0}, 0.0005), {"double x"}));
  EXPECT_TRUE(mentions(asPly({900.1, 0.0, 0.0}, 0.1), {"float x", "vertex 961"}));
}

TEST_F(SharedModels, SurviveAnExport) {
  for (const char* model :
       {"skinned/RobotExpressive.glb", "skinned/Fox.glb", "skinned/bat.fbx",
        "formats/fbx_pairs/maya_dual_quaternion_7500_ascii.fbx", "formats/gltf/SimpleMorph/SimpleMorph.gltf",
        "formats/gltf/TextureTransformTest/TextureTransformTest.gltf"}) {
    SCOPED_TRACE(model);
    expectToSurvive(app::openSource(pathOf(model), {.warnings = {}}));
  }
}

}  // namespace
}  // namespace test::this_file
