#pragma once

#include <myriad/asset.h>

#include <map>
#include <optional>
#include <vector>

#include "animation/model_lights.h"
#include "animation/posed_meshes.h"
#include "export/scaled_materials.h"

namespace app {

/// Every instance of a scene in one mesh. Attributes are empty, or have one entry a position.
struct WorldMesh {
  glm::dvec3 origin{0.0};  ///< Positions are relative to this. It is zero unless floats could not hold the scene.
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<std::vector<glm::vec2>> uv_sets;
  std::vector<glm::vec4> tangents;
  std::vector<glm::u8vec4> colors;  ///< sRGB.
  std::vector<glm::uvec3> triangles;
  std::vector<std::uint32_t> materials;  ///< The asset's, and after those the scaled ones.
  std::vector<glm::vec3> remainders;     ///< What rounding the positions to floats took from them.
  double finest_step = 0.0;              ///< Of the grids of its meshes, in the world.
  std::vector<ScaledMaterial> scaled_materials;
  std::vector<ModelLight> lights;

  /// In the world.
  [[nodiscard]] glm::dvec3 exactPosition(std::size_t vertex) const {
    return origin +
           (glm::dvec3(positions[vertex]) + glm::dvec3(remainders.empty() ? glm::vec3(0.0F) : remainders[vertex]));
  }
};

/// Cuts through a whole scene that have one error everywhere, in metres of the world.
class SceneCuts {
 public:
  struct Size {
    std::uint64_t triangles = 0;
    double error = 0.0;
    std::uint64_t unique_triangles = 0;  ///< With each cut counted once.
  };

  /// Of every mesh as its node stands, neither skinned nor morphed. `asset` must outlive this.
  explicit SceneCuts(const MyrAsset* asset) : SceneCuts(asset, Contents(myrGetAssetContents(asset)), std::nullopt) {}
  /// Of the instances of `contents`, and of the cast as it is posed now.
  SceneCuts(const MyrAsset* asset, const Contents& contents, const std::optional<Cast>& cast);

  /// From now on, all instances of a mesh take the cut that its largest needs.
  void shareCuts();

  [[nodiscard]] Size measure(double max_error) const;
  /// The least error whose cut has at most this many triangles, or else one that gives the roots.
  [[nodiscard]] double errorWithin(std::uint64_t triangles) const;
  [[nodiscard]] WorldMesh extract(double max_error) const;
  /// Each that an instance takes.
  [[nodiscard]] std::vector<MyrCutDesc> cuts(double max_error) const;

 private:
  /// Instances of one mesh at one scale take the same cut.
  struct Kind {
    std::uint32_t mesh = 0;
    float scale = 0.0F;

    auto operator<=>(const Kind&) const = default;
    [[nodiscard]] MyrCutDesc cut(double max_error) const;
  };

  const MyrAsset* asset_;
  glm::dvec3 origin_{0.0};
  PosedMeshes posed_;
  ModelLights lights_;
  std::map<Kind, std::vector<PlacedMesh>> instances_;
};

}  // namespace app
