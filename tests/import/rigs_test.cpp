#include <algorithm>

#include "common/output_files.h"
#include "core/formatted.h"
#include "import/imported.h"
#include "import/posed.h"
#include "support/skinning.h"

namespace test::this_file {
namespace {

using namespace myr;

/// A triangle on twelve joints, with a sparse morph target and a clip.
class ImportRig : public Import {
 protected:
  ImportRig() {
    add(std::array<float, 9>{0, 0, 0, 1, 0, 0, 0, 1, 0}, 5126, "VEC3", 3);
    for (int set = 0; set < 3; ++set) {
      const glm::u8vec4 joints = glm::ivec4(0, 1, 2, 3) + (4 * set);
      add(std::array{joints, glm::u8vec4(5), glm::u8vec4(7, 1, 2, 3)}, 5121, "VEC4", 3);
      add(std::array{glm::vec4(joints) + 1.0F, glm::vec4(0.1F), glm::vec4(0.0F)}, 5126, "VEC4", 3);
    }
    add(std::array{0.0F, 2.0F}, 5126, "SCALAR", 2);
    add(std::array<std::int16_t, 8>{0, 0, 0, 32767, 0, 0, -32768, 0}, 5122, "VEC4", 2, true);
    add(std::array<float, 6>{0, 0, 1, 0, 1, 0}, 5126, "SCALAR", 6);
    add(std::array<std::uint32_t, 1>{1}, 5125, "SCALAR", 1);
    add(std::array<float, 3>{0, 0, 4}, 5126, "VEC3", 1);
    folder.write("rig.bin", bytes_);
  }

  std::string text(std::string_view joints = "1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12", int morph_keys = 9) {
    std::string nodes = R"({"mesh": 0, "skin": 0, "translation": [100, 0, 0]})";
    for (int joint = 0; joint < 12; ++joint) nodes += formatted(R"(, {{"translation": [0, {}, 0]}})", joint);
    return formatted(R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"uri": "rig.bin", "byteLength": {}}}],
        "bufferViews": [{}], "nodes": [{}], "skins": [{{"joints": [{}]}}],
        "accessors": [{} {{"componentType": 5126, "type": "VEC3", "count": 3, "sparse":
          {{"count": 1, "indices": {{"bufferView": 10, "componentType": 5125}}, "values": {{"bufferView": 11}}}}}}],
        "meshes": [{{"weights": [0.5], "primitives": [{{"targets": [{{"POSITION": 12}}], "attributes": {{"POSITION": 0,
          "JOINTS_0": 1, "WEIGHTS_0": 2, "JOINTS_1": 3, "WEIGHTS_1": 4, "JOINTS_2": 5, "WEIGHTS_2": 6}}}}]}}],
        "animations": [{{"samplers": [{{"input": 7, "output": 8, "interpolation": "STEP"}},
                                      {{"input": 7, "output": {}, "interpolation": "CUBICSPLINE"}}],
                         "channels": [{{"sampler": 0, "target": {{"node": 6, "path": "rotation"}}}},
                                      {{"sampler": 1, "target": {{"node": 0, "path": "weights"}}}},
                                      {{"sampler": 0, "target": {{"path": "pointer"}}}}]}}]}})",
                     bytes_.size(), views_, nodes, joints, accessors_, morph_keys);
  }

 private:
  /// Adds a view and an accessor, with the same index.
  template <typename Values>
  void add(const Values& values, int component, const char* type, int count, bool normalized = false) {
    views_ += formatted(R"({}{{"buffer": 0, "byteOffset": {}, "byteLength": {}}})", views_.empty() ? "" : ",",
                        bytes_.size(), sizeof values);
    accessors_ +=
        formatted(R"({{"bufferView": {}, "componentType": {}, "type": "{}", "count": {}, "normalized": {}}},)",
                  view_count_++, component, type, count, normalized);
    app::appendBytes(bytes_, values);
  }

  std::string bytes_;
  std::string views_;
  std::string accessors_;
  int view_count_ = 0;
};

void expectNear(std::span<const glm::dvec3> found, const std::vector<glm::dvec3>& wanted) {
  ASSERT_EQ(found.size(), wanted.size());
  for (std::size_t i = 0; i < found.size(); ++i)
    EXPECT_LT(glm::distance(found[i], wanted[i]), 1.0e-5) << "vertex " << i;
}

TEST_F(ImportRig, PosesAsTheSpecificationSays) {
  const Source source = load("rig.gltf", text());
  EXPECT_EQ(source.meshes.at(0).deformation.influences, 8U);
  // Joint j stands at a height of j. The first vertex keeps joints 4 to 11, weighing 5 to 12; the second is all on
  // joint 5, and half morphed; the third has no weight, and follows joint 7.
  const double blended = (20 + 30 + 42 + 56 + 72 + 90 + 110 + 132) / 68.0;
  expectNear(posedPositions(source.meshes[0], source.scene, 0), {{0, blended, 0}, {1, 5, 2}, {0, 8, 0}});
  expectNear(std::array{source.scene.bounds.min, source.scene.bounds.max}, {{0, 5, 0}, {1, blended, 2}});

  const Clip& clip = source.scene.clips.at(0);
  EXPECT_EQ(clip.name, "0");
  EXPECT_EQ(clip.tracks.at(0).interpolation, Interpolation::kStep);
  EXPECT_EQ(clip.tracks.at(0).values, (std::vector<float>{0, 0, 0, 1, 0, 0, -1, 0}));
  expectNear(posedPositions(source.meshes[0], posedAtEnd(source.scene, clip), 0),
             {{0, blended, 0}, {-1, 5, 4}, {0, 8, 0}});
  EXPECT_TRUE(mentions(warnings, {"animation channels"}));
}

TEST_F(ImportRig, NamesWhatDoesNotFit) {
  EXPECT_TRUE(mentions(errorFor("rig.gltf", text("1, 2, 3")), {"rig.gltf", "joint 11", "skin has 3"}));
  EXPECT_TRUE(mentions(errorFor("rig.gltf", text("1, 99")), {"rig.gltf", "skin 0", "99"}));
  EXPECT_TRUE(mentions(errorFor("rig.gltf", text("1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12", 7)),
                       {"rig.gltf", "clip", "2 numbers", "need 6"}));
}

TEST_F(SharedModels, ARigUnderDracoPosesAsThePlainOne) {
  const auto atEnd = [](const std::string& path) {
    const Source source = import::importModel(path, {});
    return verticesOf(source, posedAtEnd(source.scene, source.scene.clips.at(0)));
  };
  EXPECT_LT(
      mismatch(atEnd(modelsIn("formats/gltf/RiggedFigure-Draco").at(0)), atEnd(pathOf("skinned/RiggedFigure.glb"))),
      5.0e-3);
}

TEST_F(SharedModels, FbxBlendShapesAreInMetresAndAnimated) {
  const Source source = import::importModel(pathOf("formats/fbx/maya_blend_shape_cube_7700_binary.fbx"), {});
  const MeshDeformation& deformation = source.meshes.at(0).deformation;
  EXPECT_EQ(deformation.morph_count, 2U);
  Box changes;
  for (const glm::vec3& change : deformation.morph_positions) changes.add(change);
  EXPECT_GT(glm::length(changes.size()), 0.001F);
  EXPECT_LT(glm::length(changes.size()), 0.02F) << "the cube is a centimetre wide";

  const std::vector<Track>& tracks = source.scene.clips.at(0).tracks;
  const auto weights = std::ranges::find(tracks, Property::kMorphWeights, &Track::property);
  ASSERT_NE(weights, tracks.end());
  EXPECT_NEAR(std::ranges::max(weights->values), 1.0F, 1.0e-3F);
  EXPECT_GT(weights->times.back(), 0.1F);
  EXPECT_LT(weights->times.back(), 10.0F);
}

}  // namespace
}  // namespace test::this_file
