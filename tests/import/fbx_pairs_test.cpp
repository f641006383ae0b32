// FBX files against the OBJ files that their tools exported from the same scenes: NAME.obj at rest, and NAME_N.obj at
// frame N.
#include <filesystem>
#include <regex>

#include "import/fbx/take.h"
#include "import/imported.h"
#include "import/posed.h"

namespace test::this_file {
namespace {

using namespace myr;

/// Of the scene's size.
constexpr double kPairTolerance = 0.003;

/// Less those that a scale of zero has collapsed, which the OBJ reader drops.
std::size_t trianglesOf(const Source& source, const SceneDescription& scene) {
  const double least = 1.0e-6 * glm::length(scene.bounds.size());
  std::size_t count = 0;
  for (std::uint32_t node = 0; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].mesh == kNone) continue;
    const TriangleMesh& mesh = source.meshes[scene.nodes[node].mesh];
    const std::vector<glm::dvec3> at = posedPositions(mesh, scene, node);
    for (const glm::uvec3& t : mesh.triangles) {
      const double shortest =
          std::min({glm::distance(at[t.x], at[t.y]), glm::distance(at[t.y], at[t.z]), glm::distance(at[t.z], at[t.x])});
      count += shortest > least ? 1U : 0U;
    }
  }
  return count;
}

/// `frame` is empty at rest.
void expectSameShape(const std::string& fbx, const std::string& obj, const std::string& frame) {
  const import::ImportOptions options;
  import::ImportJob job(fbx, options);
  const import::fbx::Document document(job);
  const Source ours = import::importModel(fbx, options);
  SceneDescription posed = ours.scene;
  if (!frame.empty()) {
    const import::fbx::Take take = import::fbx::Take::allOf(document).at(0);
    posed = posedBy(ours, take.name(), (std::stod(frame) * document.frameSeconds()) - take.period().begin);
  }

  // An OBJ has the FBX file's unit and axes. Revit has none of its own: Maya made that one, in centimetres with Y up.
  const bool is_converted = std::filesystem::path(obj).filename().string().starts_with("revit_");
  const glm::dmat3 ours_from_theirs = is_converted ? glm::dmat3(0.01) : document.axes() * document.unit();
  const Source theirs = import::importModel(obj, options);
  std::vector<glm::dvec3> wanted = verticesOf(theirs, theirs.scene);
  for (glm::dvec3& point : wanted) point = ours_from_theirs * point;
  EXPECT_EQ(trianglesOf(ours, posed), trianglesOf(theirs, theirs.scene));
  EXPECT_LT(mismatch(verticesOf(ours, posed), wanted), kPairTolerance);
}

TEST_F(SharedModels, FbxMatchesTheObjOfItsTool) {
  const std::vector<std::string> paths = modelsIn("formats/fbx_pairs");
  const auto nameOf = [](const std::string& path) { return std::filesystem::path(path).filename().string(); };
  const std::regex fbx_name(R"((.*)_\d{4}_(ascii|binary)\.fbx)");
  int files = 0;
  for (const std::string& fbx : paths) {
    const std::string name = nameOf(fbx);
    std::smatch parts;
    if (!std::regex_match(name, parts, fbx_name)) continue;
    const std::regex obj_name(parts.str(1) + R"((_(\d+))?\.obj)");
    int compared = 0;
    for (const std::string& obj : paths) {
      const std::string other = nameOf(obj);
      if (!std::regex_match(other, parts, obj_name)) continue;
      SCOPED_TRACE(formatted("{} against {}", name, other));
      EXPECT_EQ(errorOf([&] { expectSameShape(fbx, obj, parts.str(2)); }), "");
      ++compared;
    }
    EXPECT_GT(compared, 0) << name;
    ++files;
  }
  EXPECT_GE(files, 30);
}

}  // namespace
}  // namespace test::this_file
