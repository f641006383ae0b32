// Every shared model, against what other programs read from it: readings.tsv.
#include <fstream>
#include <sstream>

#include "import/imported.h"
#include "import/posed.h"

namespace test::this_file {
namespace {

using namespace myr;

/// A scene's triangles in the world, summed up.
struct Figures {
  std::uint64_t triangles = 0;
  double area = 0.0;
  BasicBox<double> bounds;
  glm::dvec3 centroid{0.0};  ///< Of the surface.
};

struct Reading {
  std::string clip;  ///< Empty at rest.
  double time = 0.0;
  Figures figures;
};

std::map<std::string, std::vector<Reading>> loadReadings() {
  std::map<std::string, std::vector<Reading>> readings;
  std::ifstream file(MYRIAD_READINGS);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#')) continue;
    std::istringstream fields(line);
    std::string model;
    std::getline(fields, model, '\t');
    Reading& reading = readings[model].emplace_back();
    Figures& figures = reading.figures;
    std::getline(fields, reading.clip, '\t') >> reading.time >> figures.triangles >> figures.area;
    for (glm::dvec3* point : {&figures.bounds.min, &figures.bounds.max, &figures.centroid}) {
      fields >> point->x >> point->y >> point->z;
    }
  }
  return readings;
}

Figures measure(const Source& source, const SceneDescription& scene) {
  Figures figures;
  for (std::uint32_t node = 0; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].mesh == kNone) continue;
    const TriangleMesh& mesh = source.meshes[scene.nodes[node].mesh];
    const std::vector<glm::dvec3> at = posedPositions(mesh, scene, node);
    for (const glm::dvec3& position : at) figures.bounds.add(position);
    for (const glm::uvec3& t : mesh.triangles) {
      if (at[t.x] == at[t.y] || at[t.y] == at[t.z] || at[t.z] == at[t.x]) continue;
      const double area = glm::length(glm::cross(at[t.y] - at[t.x], at[t.z] - at[t.x])) / 2.0;
      ++figures.triangles;
      figures.area += area;
      figures.centroid += area * (at[t.x] + at[t.y] + at[t.z]) / 3.0;
    }
  }
  figures.centroid /= figures.area;
  return figures;
}

void expectAsRead(const Source& source, const Reading& reading) {
  SCOPED_TRACE(reading.clip);
  const Figures ours = measure(source, posedBy(source, reading.clip, reading.time));
  const Figures& theirs = reading.figures;
  const double size = glm::length(theirs.bounds.size());
  const double tolerance = (reading.clip.empty() ? 1.0e-4 : 1.0e-3) * size;
  EXPECT_EQ(ours.triangles, theirs.triangles);
  EXPECT_TRUE(isNear(ours.bounds.min, theirs.bounds.min, tolerance));
  EXPECT_TRUE(isNear(ours.bounds.max, theirs.bounds.max, tolerance));
  if (theirs.area > 0.0) {
    // Readers may cut a polygon that is not flat in different ways.
    EXPECT_NEAR(ours.area / theirs.area, 1.0, 2.0e-3);
    EXPECT_TRUE(isNear(ours.centroid, theirs.centroid, 1.0e-3 * size));
  }
  if (!reading.clip.empty()) return;
  EXPECT_TRUE(isNear(source.scene.bounds.min, theirs.bounds.min, tolerance));
  EXPECT_TRUE(isNear(source.scene.bounds.max, theirs.bounds.max, tolerance));
}

TEST_F(SharedModels, AreReadAsOtherProgramsReadThem) {
  const auto readings = loadReadings();
  ASSERT_FALSE(readings.empty());
  for (const auto& [model, poses] : readings) {
    SCOPED_TRACE(model);
    const std::string path = pathOf(model);
    Source source;
    const std::string error = errorOf([&] { source = import::importModel(path, {}); });
    if (poses.front().figures.triangles == 0) {
      EXPECT_TRUE(mentions(error, {"no faces"}));
      continue;
    }
    ASSERT_EQ(error, "");
    for (const Reading& reading : poses) EXPECT_NO_THROW(expectAsRead(source, reading));
  }
}

}  // namespace
}  // namespace test::this_file
