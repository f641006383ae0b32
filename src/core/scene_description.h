// What a scene holds besides geometry. It passes unchanged from an importer through a .myr to the host.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/image.h"
#include "core/math.h"

namespace myr {

constexpr std::uint32_t kNone = 0xFFFFFFFF;
constexpr std::uint32_t kMaxMaterials = 0xFFFF;
constexpr std::uint32_t kMaxUvSets = 8;
/// Of materials times variants. The GPU has a copy of each material for each.
constexpr std::uint32_t kMaxVariedMaterials = 1U << 20U;

enum class AlphaMode : std::uint8_t { kOpaque, kMask, kBlend };

enum class Wrap : std::uint8_t { kRepeat, kClamp, kMirror };

/// Indices of a material's maps.
enum MapRole : std::uint8_t {
  kBaseColorMap,
  kNormalMap,
  kMetallicRoughnessMap,
  kOcclusionMap,
  kEmissiveMap,
  kClearcoatMap,  ///< The first of those that belong to Lobes.
  kClearcoatRoughnessMap,
  kClearcoatNormalMap,
  kSheenColorMap,
  kSheenRoughnessMap,
  kSpecularMap,
  kSpecularColorMap,
  kAnisotropyMap,
  kIridescenceMap,
  kFilmThicknessMap,
  kTransmissionMap,
  kThicknessMap,
  kMapRoles
};

constexpr ImageKind imageKindFor(std::size_t role) {
  const bool is_color =
      role == kBaseColorMap || role == kEmissiveMap || role == kSheenColorMap || role == kSpecularColorMap;
  return is_color ? ImageKind::kColor : ImageKind::kData;
}

/// An image, as a material lays it on a surface.
struct Map {
  std::uint32_t image = kNone;
  glm::mat3x2 transform{1.0F};  ///< Of UVs.
  float strength = 1.0F;        ///< Of a normal or an occlusion map.
  std::uint8_t uv_set = 0;      ///< The first stands in for one that a mesh lacks.
  std::array<Wrap, 2> wrap{};
  bool nearest = false;  ///< Magnified without smoothing.
};

/// What glTF's extensions add to a material, as MyrLobes has it. The defaults add nothing.
struct Lobes {
  float clearcoat = 0.0F;
  float clearcoat_roughness = 0.0F;
  glm::vec3 sheen_color{0.0F};
  float sheen_roughness = 0.0F;
  float specular = 1.0F;
  glm::vec3 specular_color{1.0F};
  float ior = 1.5F;
  float anisotropy = 0.0F;
  float anisotropy_rotation = 0.0F;
  float iridescence = 0.0F;
  float film_ior = 1.3F;
  glm::vec2 film_thickness{100.0F, 400.0F};
  float transmission = 0.0F;
  float thickness = 0.0F;
  glm::vec3 attenuation_color{1.0F};
  float attenuation_distance = 0.0F;
  float dispersion = 0.0F;

  bool operator==(const Lobes&) const = default;
};

/// What a material asks of the geometry that is built for it.
struct SurfaceNeeds {
  AlphaMode alpha_mode = AlphaMode::kOpaque;  ///< Glass counts as blended.
  bool double_sided = false;
  std::uint8_t uv_sets = 0;                 ///< A bit for each that a map lies on.
  std::optional<std::uint8_t> tangent_set;  ///< The set of UVs that its tangents follow, if anything needs them.

  void add(const SurfaceNeeds& more);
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
  Lobes lobes;
  SurfaceNeeds needs_of_variants;  ///< Of the materials that may take its place; see SceneDescription::addVariant.

  [[nodiscard]] bool hasLobes() const;
  [[nodiscard]] bool transmits() const;
  /// Its own, and those of its variants.
  [[nodiscard]] SurfaceNeeds needs() const;
  /// These two are quicker ways to the first two of those.
  [[nodiscard]] AlphaMode builtAlphaMode() const {
    return transmits() ? AlphaMode::kBlend : std::max(alpha_mode, needs_of_variants.alpha_mode);
  }
  [[nodiscard]] bool isBuiltTwoSided() const { return double_sided || needs_of_variants.double_sided; }
};

/// For each image, whether only normal maps read it. The alpha of such an image is free to say, in each of its coarser
/// levels, how far the finest normals stray from that level's: 255 less 255 times the root of their mean square.
std::vector<bool> findNormalImages(std::span<const Material> materials, std::size_t image_count);

/// As MyrMaterialSwap.
struct MaterialSwap {
  std::uint32_t from = 0;
  std::uint32_t to = 0;

  auto operator<=>(const MaterialSwap&) const = default;
};

struct Variant {
  std::string name;
  std::vector<MaterialSwap> swaps;
};

/// A lens. It looks down its node's -Z, with +Y up.
struct Camera {
  std::string name;
  float vertical_fov = 0.0F;         ///< Radians; 0 for an orthographic camera.
  float orthographic_height = 0.0F;  ///< Metres; 0 for a perspective camera.
  float near_plane = 0.0F;           ///< Metres.
  float far_plane = 0.0F;            ///< Metres; 0 for none.
};

enum class LightKind : std::uint8_t { kDirectional, kPoint, kSpot };

/// As MyrLight.
struct Light {
  std::string name;
  std::uint32_t node = 0;
  LightKind kind = LightKind::kPoint;
  glm::vec3 color{1.0F};
  float intensity = 1.0F;
  float range = 0.0F;
  float inner_cone_angle = 0.0F;
  float outer_cone_angle = 0.0F;
  float radius = 0.0F;
  bool no_shadow = false;

  /// What is wrong with its kind or its numbers, as the end of a sentence; or null.
  [[nodiscard]] const char* fault() const;
};

/// Scale, then rotation, then translation.
struct NodeParts {
  glm::dvec3 translation{0.0};
  glm::vec4 rotation{0.0F, 0.0F, 0.0F, 1.0F};  ///< A unit quaternion.
  glm::vec3 scale{1.0F};
};

/// Exporters write rotations that are not of unit length; a zero one is no rotation.
glm::dmat4 compose(const glm::dvec3& translation, const glm::dvec4& rotation, const glm::dvec3& scale);
/// A mirror becomes a negative scale in X. Shear is lost.
NodeParts decompose(const glm::dmat4& transform);

struct SceneNode {
  std::string name;
  glm::dmat4 parent_from_node{1.0};
  std::uint32_t parent = kNone;  ///< Always an earlier node.
  std::uint32_t mesh = kNone;
  std::uint32_t camera = kNone;
  std::uint32_t skin = kNone;
  /// The same transform, in the parts that clips replace. If it is not given so, the matrix is decomposed when needed.
  std::optional<NodeParts> parts;
  std::vector<float> morph_weights;  ///< One for each target of its mesh.

  /// Sets the matrix and its parts, with the rotation brought to unit length.
  void place(const glm::dvec3& translation, const glm::dvec4& rotation, const glm::dvec3& scale);
};

struct Skin {
  std::string name;
  std::vector<std::uint32_t> joints;       ///< Nodes.
  std::vector<glm::mat3x4> inverse_binds;  ///< Each column is a row of the transform, as in MyrAffine.
};

enum class Property : std::uint8_t { kTranslation, kRotation, kScale, kMorphWeights };
enum class Interpolation : std::uint8_t { kLinear, kStep, kCubic };

/// As MyrTrack.
struct Track {
  std::uint32_t node = 0;
  Property property = Property::kTranslation;
  Interpolation interpolation = Interpolation::kLinear;
  std::vector<float> times;
  std::vector<float> values;

  /// The floats that its keys need, on a node with this many morph weights.
  [[nodiscard]] std::size_t valueCount(std::size_t morph_count) const;
};

struct Clip {
  std::string name;
  std::vector<Track> tracks;
};

/// What a mesh needs of a node that shows it.
struct MeshNeeds {
  std::size_t joints = 0;  ///< The least that a skin must have.
  std::size_t morph_weights = 0;
};

struct SceneDescription {
  std::vector<Material> materials;
  std::vector<Camera> cameras;
  std::vector<SceneNode> nodes;
  std::vector<Skin> skins;
  std::vector<Clip> clips;
  std::vector<Light> lights;
  std::vector<Variant> variants;
  /// Around every vertex that a node shows, in the world; a point at the origin if there is none.
  BasicBox<double> bounds{.min{0.0}, .max{0.0}};

  /// Once all the materials are there. Fails unless it names only those.
  void addVariant(Variant variant);
  /// Fails unless every index is in range, every number finite, and every map's image of the kind that it needs.
  void validate(std::size_t mesh_count, std::span<const ImageKind> images) const;
  /// The same for skins, morph weights and clips, which must fit the meshes. The rest must be valid already.
  void validateAnimation(std::span<const MeshNeeds> meshes) const;
  /// World from node, for each node.
  [[nodiscard]] std::vector<glm::dmat4> worldTransforms() const;
  /// World from a node's mesh, given those: one for each joint if the node has a skin, or else its own.
  [[nodiscard]] std::vector<glm::dmat4> placements(std::size_t node, std::span<const glm::dmat4> world) const;
};

}  // namespace myr
