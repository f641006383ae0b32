// The records of a .myr file, byte for byte. docs/format.md is the specification.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "core/scene_description.h"
#include "layout/geometry.h"

namespace myr::format {

static_assert(std::endian::native == std::endian::little, "records are copied to and from the file as they are");

constexpr std::array<char, 8> kMagic{'M', 'Y', 'R', 'I', 'A', 'D', '\x1A', '\n'};
constexpr std::uint32_t kVersion = 2;

constexpr std::uint32_t kMaxSections = 256;
constexpr std::uint64_t kMaxSectionBytes = std::uint64_t{1} << 30U;
constexpr std::uint32_t kMaxPageBytes = 1U << 20U;
/// Grid coordinates stay within this of zero, so that the product of four fits a float. Each is itself a float.
constexpr std::int32_t kMaxCoordinate = 1 << 29;

struct FileHeader {
  std::array<char, 8> magic;
  std::uint32_t version;
  std::uint32_t section_count;
  std::uint64_t file_size;
  std::uint64_t checksum;  ///< Of this header with this field zero, and the directory.
};

using Tag = std::array<char, 4>;
constexpr Tag kMeshesTag{'M', 'E', 'S', 'H'};
constexpr Tag kTreeTag{'T', 'R', 'E', 'E'};
constexpr Tag kGroupsTag{'G', 'R', 'U', 'P'};
constexpr Tag kParentsTag{'P', 'R', 'N', 'T'};
constexpr Tag kSceneTag{'S', 'C', 'E', 'N'};
constexpr Tag kSceneNodesTag{'N', 'O', 'D', 'E'};
constexpr Tag kMaterialsTag{'M', 'A', 'T', 'L'};
constexpr Tag kMapsTag{'M', 'A', 'P', 'S'};
constexpr Tag kImagesTag{'I', 'M', 'A', 'G'};
constexpr Tag kImagePagesTag{'I', 'P', 'A', 'G'};
constexpr Tag kCamerasTag{'C', 'A', 'M', 'S'};
constexpr Tag kLightsTag{'L', 'I', 'T', 'E'};
constexpr Tag kLobesTag{'L', 'O', 'B', 'E'};
constexpr Tag kVariantsTag{'V', 'A', 'R', 'I'};
constexpr Tag kSwapsTag{'S', 'W', 'A', 'P'};
constexpr Tag kNamesTag{'N', 'A', 'M', 'E'};
constexpr Tag kBonesTag{'B', 'O', 'N', 'E'};
constexpr Tag kMorphReachesTag{'M', 'R', 'P', 'H'};
constexpr Tag kNodePartsTag{'P', 'A', 'R', 'T'};
constexpr Tag kMorphWeightsTag{'W', 'G', 'H', 'T'};
constexpr Tag kSkinsTag{'S', 'K', 'I', 'N'};
constexpr Tag kJointsTag{'J', 'O', 'I', 'N'};
constexpr Tag kClipsTag{'C', 'L', 'I', 'P'};
constexpr Tag kTracksTag{'T', 'R', 'A', 'K'};
constexpr Tag kKeysTag{'K', 'E', 'Y', 'S'};
constexpr Tag kPlantsTag{'P', 'L', 'N', 'T'};
constexpr Tag kWarningsTag{'W', 'A', 'R', 'N'};

/// These sections are left out when they are empty.
constexpr std::array kOptionalTags{kLightsTag, kBonesTag,    kMorphReachesTag, kNodePartsTag, kMorphWeightsTag,
                                   kSkinsTag,  kJointsTag,   kClipsTag,        kTracksTag,    kKeysTag,
                                   kPlantsTag, kWarningsTag, kLobesTag,        kVariantsTag,  kSwapsTag};

inline bool isOptional(const Tag& tag) { return std::ranges::find(kOptionalTags, tag) != kOptionalTags.end(); }

/// A reader that does not know a section with this flag must refuse the file; it skips any other.
constexpr std::uint32_t kSectionRequired = 1;

struct SectionRecord {
  Tag tag;
  std::uint32_t flags;
  std::uint32_t record_size;
  std::uint32_t record_count;
  std::uint64_t offset;
  std::uint64_t stored_size;
  std::uint64_t checksum;
};

struct MeshRecord {
  std::array<double, 3> origin;  ///< Of the grid, in the mesh's own units.
  double step;                   ///< Of the grid; a power of two.
  float snap_error;              ///< Grid steps from the source to full detail, at most.
  std::uint32_t name;
  std::uint32_t source_triangles;
  std::uint32_t attributes;
  std::uint32_t node_count;
  std::uint32_t group_count;
  std::uint32_t bone_count;
  std::uint32_t morph_count;
  std::uint32_t flags;
  std::uint32_t impostor_materials;  ///< As format::Impostor::material_count.
};

constexpr std::uint32_t kMeshHasPieces = 1;
constexpr std::uint32_t kMeshHasDepthBias = 2;
constexpr std::uint32_t kMeshLifts = 4;
constexpr std::uint32_t kMeshHasProxies = 8;

/// As format::Plant, and then format::Impostor.
struct PlantRecord {
  std::uint32_t mesh;
  glm::vec3 root;
  glm::vec3 up;
  float height;
  float crown_radius;
  float trunk_radius;
  glm::vec4 sphere;
  float error;
  std::uint32_t views;  ///< 0 if it has no impostor.
  std::uint32_t color_image;
  std::uint32_t shape_image;
  std::uint32_t material;
  float metallic;
};

struct BoneRecord {
  glm::vec3 min;
  glm::vec3 max;
  std::uint32_t joint;  ///< With kBoneIsDual.
};

constexpr std::uint32_t kBoneIsDual = 1U << 31U;

struct GroupRecord {
  std::uint64_t page_offset;  ///< From the end of the last section.
  std::uint64_t page_checksum;
  std::uint32_t stored_size;
  std::uint32_t page_size;
  std::uint32_t triangles;  ///< Skirts do not count, here or once it is simplified.
  std::uint32_t simplified_triangles;
  std::uint16_t parent_count;
  std::uint16_t cluster_count;
  std::uint32_t level;
  std::uint32_t planes_size;  ///< 0 if the page is stored as the GPU reads it.
  std::uint32_t unused;
};

struct SceneRecord {
  glm::dvec3 bounds_min;
  glm::dvec3 bounds_max;
};

struct SceneNodeRecord {
  std::array<double, 12> parent_from_node;  ///< Three rows of four.
  std::uint32_t name;
  std::uint32_t parent;
  std::uint32_t mesh;
  std::uint32_t camera;
  std::uint32_t skin_plus_one;  ///< So that a record which lacks it has no skin.
  std::uint32_t morph_count;
};

struct NodePartsRecord {
  glm::dvec3 translation;
  glm::vec4 rotation;
  glm::vec3 scale;
  std::uint32_t node;
};

struct SkinRecord {
  std::uint32_t name;
  std::uint32_t joint_count;
};

struct JointRecord {
  std::array<glm::vec4, 3> inverse_bind;  ///< Rows.
  std::uint32_t node;
};

struct ClipRecord {
  std::uint32_t name;
  std::uint32_t track_count;
};

struct TrackRecord {
  std::uint32_t node;
  std::uint32_t key_count;
  std::uint32_t value_count;  ///< Floats.
  std::uint8_t property;
  std::uint8_t interpolation;
  std::uint16_t unused;
};

struct MaterialRecord {
  glm::vec4 base_color;
  glm::vec3 emissive;
  float metallic;
  float roughness;
  float alpha_cutoff;
  std::uint32_t name;
  std::uint8_t alpha_mode;
  std::uint8_t double_sided;
  std::uint8_t unlit;
  std::uint8_t unused;
};

struct LobesRecord {
  Lobes lobes;
  std::uint32_t material;
};

struct VariantRecord {
  std::uint32_t name;
  std::uint32_t swap_count;
};

struct MapRecord {
  std::array<glm::vec2, 3> transform;
  float strength;
  std::uint32_t material;
  std::uint32_t image;
  std::uint8_t role;  ///< A reader skips a map whose role it does not know.
  std::uint8_t uv_set;
  std::array<std::uint8_t, 2> wrap;
  std::uint32_t flags;
};

constexpr std::uint32_t kMapNearest = 1;

struct ImageRecord {
  glm::uvec2 size;
  std::array<std::uint8_t, 4> mean;
  std::uint32_t name;
  std::uint16_t kind;
  std::uint16_t coding;  ///< Of its pages. A reader must refuse one that it does not know.
};

constexpr std::uint16_t kBandedCoding = 0;  ///< Only format 1 has it.
constexpr std::uint16_t kExactTilesCoding = 1;
constexpr std::uint16_t kLossyTilesCoding = 2;

struct ImagePageRecord {
  std::uint64_t offset;  ///< From the end of the last section.
  std::uint64_t checksum;
  std::uint32_t stored_size;
  std::uint16_t less_green;  ///< Only of a band.
  std::uint16_t form;        ///< Only of a tile: a TileForm.
};

struct CameraRecord {
  float vertical_fov;
  float orthographic_height;
  float near_plane;
  float far_plane;
  std::uint32_t name;
};

struct LightRecord {
  glm::vec3 color;
  float intensity;
  float range;
  float inner_cone_angle;
  float outer_cone_angle;
  std::uint32_t name;
  std::uint32_t node;
  std::uint8_t kind;
  std::uint8_t no_shadow;
  std::uint16_t unused;
  float radius;
};

static_assert(sizeof(LightRecord) == 44 && sizeof(LobesRecord) == 100 && sizeof(MaterialSwap) == 8);
static_assert(sizeof(FileHeader) == 32 && sizeof(SectionRecord) == 40 && sizeof(MeshRecord) == 72);
static_assert(sizeof(GroupRecord) == 48 && sizeof(SceneRecord) == 48 && sizeof(SceneNodeRecord) == 120);
static_assert(sizeof(BoneRecord) == 28 && sizeof(NodePartsRecord) == 56 && sizeof(JointRecord) == 52);
static_assert(sizeof(SkinRecord) == 8 && sizeof(ClipRecord) == 8 && sizeof(TrackRecord) == 16);
static_assert(sizeof(MaterialRecord) == 48 && sizeof(MapRecord) == 44 && sizeof(CameraRecord) == 20);
static_assert(sizeof(ImageRecord) == 20 && sizeof(ImagePageRecord) == 24 && sizeof(PlantRecord) == 80);
static_assert(sizeof(layout::Node) == layout::kSlotBytes && sizeof(layout::Cluster) == layout::kSlotBytes);

inline std::string_view toString(const Tag& tag) { return {tag.data(), tag.size()}; }

}  // namespace myr::format
