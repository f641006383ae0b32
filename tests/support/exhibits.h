// Content whose picture goes wrong even while every surface is within a pixel of its source. Each exhibit is different
// every time, lies about within the cube from -1 to 1, and is seen from +Z.
#pragma once

#include "support/shapes.h"

namespace test {

class Exhibits {
 public:
  /// Nothing else is of these. They are unlit.
  static constexpr glm::u8vec3 kThinColor{255, 0, 255};
  static constexpr glm::u8vec3 kHiddenColor{255, 0, 0};
  static constexpr glm::u8vec3 kRoadColor{0, 0, 255};
  static constexpr glm::u8vec3 kMarkColor{255, 255, 255};

  explicit Exhibits(std::uint64_t seed);

  /// Meshes that meet exactly.
  void addTerrainTiles();
  void addModularPanels();
  void addScanInChunks();
  /// Closed and carved, and from as thick as bricks to thinner than their carving is deep.
  void addBlocks(bool are_thin);
  /// The same with six sides, none of them along an axis.
  void addColumns();
  /// Blended, in front of a wall.
  void addWaterTiles();
  /// Close layers. The ball's outermost hides those of kHiddenColor.
  void addSkinnedBall(bool in_one_mesh);
  void addRoadWithMarks(bool in_one_mesh);
  /// Solids of few faces and two sides that run through each other, as the parts of a real model do.
  void addPileOfShields();
  /// Ribs of kHiddenColor end just inside a closed hull: sheets, or beams.
  void addRibbedHull(bool are_solid);
  /// Solids of kHiddenColor lie just inside a hull. An open one is open toward -Z.
  enum class Hull : std::uint8_t { kClosed, kTwoSided, kOpen };
  void addHullWithContents(Hull hull = Hull::kClosed);
  /// Small decals of kRoadColor and kMarkColor, side by side on a hull among fittings. With an atlas, all of it has one
  /// material.
  void addDecalledHull(bool has_atlas);
  /// Every face is there twice, with one two-sided material or with one for each side.
  void addDoubledSheet(bool has_two_materials);
  void addBallWithStrayVertex();
  /// Of kThinColor.
  void addRailing();
  void addScaffold();
  void addWires();
  void addNet();
  void addPalings();
  /// Long and square. They end just inside two rails of another colour.
  void addBars();
  void addVoxelScaffold();
  /// Loose and overlapping, in one mesh.
  void addRoofTiles();
  void addBrickWall();
  void addWallOfInstances();
  void addPanes();
  void addPanelWithPackedUvs();

  Model model;
  glm::dmat4 placement{1.0};  ///< Of those that are added next.
  Random random;

 private:
  std::uint32_t addPaint(glm::u8vec3 color, bool two_sided = false);
  void show(Mesh mesh, const glm::dmat4& transform = glm::dmat4(1.0));
  /// Places a mesh `count` by `count` times, over the square from -1 to 1.
  void showInRows(Mesh mesh, std::uint32_t count);
  void showLayers(std::vector<Mesh> layers, bool in_one_mesh);
  /// Smooth, and different every time.
  std::function<float(glm::vec2)> makeHills();
};

/// `place` takes a point of the unit square. The sheet faces along its change with x, crossed with its change with y.
void addSheet(Mesh& mesh, glm::uvec2 cells, std::uint32_t material, const std::function<glm::vec3(glm::vec2)>& place);
/// Open at both ends. `path` runs from 0 to 1.
void addTube(Mesh& mesh, glm::uvec2 cells, float radius, std::uint32_t material,
             const std::function<glm::vec3(float)>& path);

}  // namespace test
