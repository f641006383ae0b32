// A model as plain arrays: what importers produce and the builder consumes.
#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/math.h"
#include "core/scene_description.h"

namespace myr {

/// Receives one sentence about something that was skipped or changed. Never called from two threads at once.
using WarningSink = std::function<void(const std::string&)>;

constexpr std::uint32_t kMaxInfluences = 8;
constexpr std::uint32_t kMaxMorphTargets = 4095;
constexpr std::uint32_t kMaxDualJoints = 1024;

/// The skin weights and morph targets of a mesh, laid out as in MyrTriangleMesh, with a row for each vertex.
struct MeshDeformation {
  std::size_t rows = 0;
  std::uint32_t influences = 0;
  std::uint32_t morph_count = 0;
  std::uint32_t dual_joints = 0;  ///< The joints below this blend as dual quaternions; see dual_bone.h.
  std::vector<std::uint16_t> joints;
  std::vector<float> weights;
  std::vector<glm::vec3> morph_positions;
  std::vector<glm::vec3> morph_normals;  ///< May be empty.

  [[nodiscard]] bool empty() const { return influences == 0 && morph_count == 0; }
};

/// Indexed triangles, counter-clockwise from the front. An attribute is empty, or has one entry a position.
struct TriangleMesh {
  std::string name;
  glm::dvec3 origin{0.0};  ///< Positions are relative to this, so that far-away coordinates keep their detail.
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<glm::vec2> uvs;
  std::vector<glm::vec2> second_uvs;                            ///< Only with the first.
  std::array<std::vector<glm::vec2>, kMaxUvSets - 2> more_uvs;  ///< From the third set on. Only with the first.
  std::vector<glm::vec4> tangents;  ///< W is 1 or -1, and turns `cross(normal, tangent)` into the bitangent.
  std::vector<glm::u8vec4> colors;  ///< sRGB, with linear alpha.
  std::vector<glm::uvec3> triangles;
  std::vector<std::uint32_t> materials;  ///< One a triangle, into the scene's materials.
  MeshDeformation deformation;
  /// While cleaning copies and merges vertices, each one's row of `deformation`. Otherwise empty: they are in order.
  std::vector<std::uint32_t> deformation_rows;

  /// Up to the last set that it has.
  [[nodiscard]] std::uint32_t uvSetCount() const;
  /// The first stands in for a set that it lacks.
  [[nodiscard]] const std::vector<glm::vec2>& uvSet(std::uint32_t set) const;
};

struct SourceImage {
  /// The image, which lasts as long as the result and this both do. Any thread may call it.
  [[nodiscard]] std::shared_ptr<const Image> load() const;

  std::string name;
  Image image;  ///< Without its texels, if there is a way to make them.
  /// For a model whose images would not all fit in memory: it gives the texels anew at each call, or fails.
  std::function<std::vector<glm::u8vec4>()> make;
};

struct Source {
  std::vector<TriangleMesh> meshes;
  std::vector<SourceImage> images;
  SceneDescription scene;
  std::vector<std::string> files;     ///< Every file that was read, or looked for, to make it.
  std::vector<std::string> warnings;  ///< Of its import, without the model's path. Its asset keeps them.

  [[nodiscard]] std::vector<ImageKind> imageKinds() const;
  /// Fails unless the scene is valid, and fits the meshes.
  void validate() const;
  /// Sets the scene's bounds from the meshes, posed as the nodes stand.
  void measureBounds();
};

}  // namespace myr
