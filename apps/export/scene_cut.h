#pragma once

#include <myriad/asset.h>

#include <map>
#include <vector>

#include "common/contents.h"

namespace app {

/// Every instance of a scene in one mesh. Attributes are empty, or have one entry a position.
struct WorldMesh {
  glm::dvec3 origin{0.0};  ///< Positions are relative to this. It is zero unless floats could not hold the scene.
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<glm::vec2> uvs;
  std::vector<glm::vec2> second_uvs;
  std::vector<glm::vec4> tangents;
  std::vector<glm::u8vec4> colors;  ///< sRGB.
  std::vector<glm::uvec3> triangles;
  std::vector<std::uint32_t> materials;
};

/// Cuts through a whole scene that have one error everywhere, in metres of the world.
class SceneCuts {
 public:
  struct Size {
    std::uint64_t triangles = 0;
    double error = 0.0;
  };

  /// `asset` must outlive this.
  explicit SceneCuts(const MyrAsset* asset);

  [[nodiscard]] Size measure(double max_error) const;
  /// The least error whose cut has at most this many triangles, or else one that gives the roots.
  [[nodiscard]] double errorWithin(std::uint64_t triangles) const;
  [[nodiscard]] WorldMesh extract(double max_error) const;

 private:
  /// Instances of one mesh at one scale take the same cut.
  struct Kind {
    std::uint32_t mesh = 0;
    float scale = 0.0F;

    auto operator<=>(const Kind&) const = default;
    [[nodiscard]] MyrCutDesc cut(double max_error) const;
  };

  const MyrAsset* asset_;
  Contents contents_;
  std::map<Kind, std::vector<glm::dmat4>> instances_;
};

}  // namespace app
