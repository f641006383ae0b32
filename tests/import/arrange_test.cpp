// Scaling a scene, turning it upright, and joining it into pieces.
#include <glm/gtc/type_ptr.hpp>

#include "import/imported.h"

namespace test::this_file {
namespace {

using namespace myr;

/// One triangle, from the origin to 1 in X and in Y, as mesh 0.
std::string gltfWith(std::string_view members) {
  return R"({"asset": {"version": "2.0"}, "meshes": [{"name": "slab", "primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"byteLength": 36, "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}], )" +
         std::string(members) + "}";
}

TEST_F(Import, ScalesAndTurnsUpright) {
  const std::string path = folder.write("a.obj", "v 0 0 0\nv 1000 0 0\nv 0 2000 3000\nf 1 2 3\n");
  const Source source = import::importModel(path, {.scale = 0.001, .up = {0, 0, 1}});
  EXPECT_EQ(source.scene.bounds.min, glm::dvec3(0, 0, -2));
  EXPECT_EQ(source.scene.bounds.max, glm::dvec3(1, 3, 0));
  EXPECT_EQ(import::importModel(path, {.up = {0, -1, 0}}).scene.bounds.min, glm::dvec3(0, -2000, -3000));
  EXPECT_EQ(import::importModel(path, {.up = {1, 0, 0}}).scene.bounds.max, glm::dvec3(0, 1000, 3000));
}

TEST_F(Import, PlacesSurveyFeetWhereFloatsCanFollow) {
  const std::string path = folder.write("a.obj", "v 5000000.5 0 0\nv 5000001 0 0\nv 5000001 1 0\nf 1 2 3\n");
  const Source source = import::importModel(path, {.scale = 0.3048});
  const glm::dmat4 world = source.scene.worldTransforms().back();
  const TriangleMesh& mesh = source.meshes.at(source.scene.nodes.back().mesh);
  const glm::dmat3 as_a_host_has_it{glm::mat3(world)};
  EXPECT_NEAR((as_a_host_has_it * (mesh.origin + glm::dvec3(mesh.positions[0]))).x + world[3].x, 1524000.1524, 1.0e-6);
}

TEST_F(Import, SkipsACameraThatSeesNothing) {
  const Source source = load("a.gltf", gltfWith(R"("nodes": [{"mesh": 0, "camera": 0}, {"camera": 1}],
    "cameras": [{"perspective": {"yfov": 45}}, {"perspective": {"yfov": 1}}])"));
  EXPECT_TRUE(mentions(warnings, {"cameras", ": 1"}));
  EXPECT_EQ(source.scene.nodes.at(0).camera, kNone);
  EXPECT_EQ(source.scene.cameras.at(source.scene.nodes.at(1).camera).vertical_fov, 1.0F);
}

TEST_F(Import, JoinsNodesIntoPieces) {
  const std::string path = folder.write("wall.gltf", gltfWith(R"("scenes": [{"nodes": [0, 2]}],
    "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],
    "nodes": [{"name": "left", "mesh": 0, "translation": [5000000, 0, 0], "children": [1]},
              {"mesh": 0, "scale": [-2, 1, 1]}, {"camera": 0, "translation": [0, 0, 9]}])"));
  const Source source = import::importModel(path, {.as_pieces = true});
  ASSERT_EQ(source.meshes.size(), 1U);
  const TriangleMesh& mesh = source.meshes[0];
  EXPECT_EQ(vectorArea(mesh), glm::vec3(0, 0, 1.5)) << "a mirrored piece still faces its normals";
  EXPECT_EQ(mesh.normals, std::vector(6, glm::vec3(0, 0, 1))) << "pieces that touch share no vertex";
  EXPECT_EQ(mesh.deformation.joints, (std::vector<std::uint16_t>{0, 0, 0, 1, 1, 1}));
  EXPECT_EQ(source.scene.bounds.min, glm::dvec3(4999998, 0, 0));
  EXPECT_EQ(source.scene.bounds.max, glm::dvec3(5000001, 1, 0));

  const std::vector<SceneNode>& nodes = source.scene.nodes;
  ASSERT_EQ(nodes.size(), 4U);
  EXPECT_EQ(nodes[0].skin, kNone);
  EXPECT_EQ(nodes[source.scene.skins.at(0).joints.at(0)].name, "left");
  EXPECT_EQ(nodes[source.scene.skins.at(0).joints.at(1)].name, "slab");
  EXPECT_EQ(nodes[3].parent_from_node[3].z, 9.0);
}

using Arrange = SharedModels;

TEST_F(Arrange, RefusesToMakePiecesOfWhatBends) {
  for (const auto& [name, cause] : {std::pair{"RiggedSimple.glb", "a skin"}, {"AnimatedMorphCube.glb", "morph"}}) {
    const std::string path = pathOf("formats/gltf/") + name;
    EXPECT_TRUE(mentions(errorOf([&] { import::importModel(path, {.as_pieces = true}); }), {name, "pieces", cause}));
  }
}

void moveToLastKey(SceneNode& node, const Track& track) {
  NodeParts parts = node.parts.value_or(decompose(node.parent_from_node));
  const std::size_t width = track.property == Property::kRotation ? 4 : 3;
  const float* key =
      &track.values[track.values.size() - ((track.interpolation == Interpolation::kCubic ? 2 : 1) * width)];
  if (track.property == Property::kTranslation) parts.translation = glm::make_vec3(key);
  if (track.property == Property::kRotation) parts.rotation = glm::make_vec4(key);
  if (track.property == Property::kScale) parts.scale = glm::make_vec3(key);
  node.place(parts.translation, parts.rotation, parts.scale);
}

TEST_F(Arrange, TurnsAndScalesClipsWithTheirScene) {
  // World from each node, at the last key of every track.
  const auto lastPose = [](const import::ImportOptions& options) {
    SceneDescription scene = import::importModel(pathOf("formats/gltf/InterpolationTest.glb"), options).scene;
    for (const Clip& clip : scene.clips) {
      for (const Track& track : clip.tracks) moveToLastKey(scene.nodes[track.node], track);
    }
    return scene.worldTransforms();
  };
  const std::vector<glm::dmat4> plain = lastPose({});
  const std::vector<glm::dmat4> turned = lastPose({.scale = 2.0, .up = {0, 0, 1}});
  const glm::dmat4 change(glm::dmat3(2, 0, 0, 0, 0, -2, 0, 2, 0));
  const glm::dvec4 point(1, 2, 3, 1);
  for (std::size_t i = 0; i < plain.size(); ++i) {
    EXPECT_LT(glm::distance(turned[i] * point, change * plain[i] * point), 1.0e-4) << "node " << i;
  }
}

}  // namespace
}  // namespace test::this_file
