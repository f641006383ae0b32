// What a scene holds besides geometry. It passes unchanged from an importer through a .myr to the host.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/image.h"
#include "core/math.h"

namespace myr {

constexpr std::uint32_t kNone = 0xFFFFFFFF;
constexpr std::uint32_t kMaxMaterials = 0xFFFF;

enum class AlphaMode : std::uint8_t { kOpaque, kMask, kBlend };

enum class Wrap : std::uint8_t { kRepeat, kClamp, kMirror };

/// Indices of a material's maps.
enum MapRole : std::uint8_t {
  kBaseColorMap,
  kNormalMap,
  kMetallicRoughnessMap,
  kOcclusionMap,
  kEmissiveMap,
  kMapRoles
};

constexpr ImageKind imageKindFor(std::size_t role) {
  return role == kBaseColorMap || role == kEmissiveMap ? ImageKind::kColor : ImageKind::kData;
}

/// An image, as a material lays it on a surface.
struct Map {
  std::uint32_t image = kNone;
  glm::mat3x2 transform{1.0F};  ///< Of UVs.
  float strength = 1.0F;        ///< Of a normal or an occlusion map.
  std::uint8_t uv_set = 0;
  std::array<Wrap, 2> wrap{};
  bool nearest = false;  ///< Magnified without smoothing.
};

/// glTF's metallic-roughness material. Colours are linear. The defaults suit a model that names no material.
struct Material {
  std::string name;
  glm::vec4 base_color{0.7F, 0.7F, 0.7F, 1.0F};
  glm::vec3 emissive{0.0F};
  float metallic = 0.0F;
  float roughness = 0.6F;
  float alpha_cutoff = 0.5F;
  AlphaMode alpha_mode = AlphaMode::kOpaque;
  bool double_sided = true;
  bool unlit = false;
  std::array<Map, kMapRoles> maps{};
};

/// A lens. It looks down its node's -Z, with +Y up.
struct Camera {
  std::string name;
  float vertical_fov = 0.0F;         ///< Radians; 0 for an orthographic camera.
  float orthographic_height = 0.0F;  ///< Metres; 0 for a perspective camera.
  float near_plane = 0.0F;           ///< Metres.
  float far_plane = 0.0F;            ///< Metres; 0 for none.
};

struct SceneNode {
  std::string name;
  glm::dmat4 parent_from_node{1.0};
  std::uint32_t parent = kNone;  ///< Always an earlier node.
  std::uint32_t mesh = kNone;
  std::uint32_t camera = kNone;
};

struct SceneDescription {
  std::vector<Material> materials;
  std::vector<Camera> cameras;
  std::vector<SceneNode> nodes;
  /// Around every vertex that a node shows, in the world; a point at the origin if there is none.
  BasicBox<double> bounds{.min{0.0}, .max{0.0}};

  /// Fails unless every index is in range, every number finite, and every map's image of the kind that it needs.
  void validate(std::size_t mesh_count, std::span<const ImageKind> images) const;
  /// World from node, for each node.
  [[nodiscard]] std::vector<glm::dmat4> worldTransforms() const;
};

}  // namespace myr
