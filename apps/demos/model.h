// A model in the making, for scenes that are generated.
#pragma once

#include <myriad/builder.h>

#include <glm/glm.hpp>
#include <myriad/handles.hpp>

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "common/parallel.h"

namespace app::demos {

struct Point {
  glm::vec3 position{0.0F};
  glm::vec3 color{1.0F};  ///< Linear.
};

/// Normals are left to the builder, which also welds equal points and drops collapsed triangles.
struct Mesh {
  using Surface = std::function<Point(std::uint32_t column, std::uint32_t row)>;

  std::uint32_t addPoint(const Point& point);
  /// For a mesh without colours.
  std::uint32_t addPosition(const glm::vec3& position);
  /// Counter-clockwise from the front.
  void addTriangle(const glm::uvec3& corners, std::uint32_t material);
  void addQuad(const glm::uvec4& corners, std::uint32_t material);
  /// Adds `cells.x` by `cells.y` quads. From the front, columns run to the right and rows upward.
  void addGrid(glm::uvec2 cells, std::uint32_t material, const Surface& surface);
  /// Adds `cells.x` rings of `cells.y` quads about the origin, facing up. `surface` takes an x and z. Rings widen in
  /// proportion to `near` plus their radius, and end at `far` less `near`.
  void addDisc(glm::uvec2 cells, float near, float far, std::uint32_t material,
               const std::function<Point(glm::vec2)>& surface);
  /// Adds the six faces of a cube from -1 to 1, each of `cells` by `cells` quads, with every point put through
  /// `shape`. The result is closed.
  void addClosedShape(std::uint32_t cells, std::uint32_t material, const std::function<Point(const glm::vec3&)>& shape);

  std::string name;
  std::vector<glm::vec3> positions;
  std::vector<glm::u8vec4> colors;
  std::vector<glm::vec3> normals;  ///< This and the next two may be left empty.
  std::vector<glm::vec2> uvs;
  std::vector<glm::vec2> second_uvs;
  std::vector<glm::u16vec2> joints;  ///< Empty unless it is skinned, like the weights.
  std::vector<glm::vec2> weights;
  std::vector<glm::uvec3> triangles;
  std::vector<std::uint32_t> materials;
};

struct Track {
  std::uint32_t node = 0;
  MyrProperty property = MYR_PROPERTY_TRANSLATION;
  std::vector<float> times;
  std::vector<float> values;
};

class Model {
 public:
  std::uint32_t addMaterial(const glm::vec3& color, float roughness, float metallic, bool double_sided = false);
  std::uint32_t addMaterial(MyrMaterial material);
  /// `texel` is asked for each column and row.
  std::uint32_t addImage(glm::uvec2 size, MyrImageKind kind, const std::function<glm::u8vec4(glm::uvec2)>& texel);
  /// One whose texels `toSource`'s reader gives.
  std::uint32_t addImage(glm::uvec2 size, MyrImageKind kind);
  std::uint32_t addMesh(Mesh mesh);
  void place(std::uint32_t mesh, const glm::dmat4& transform);
  /// Turned by `yaw` about the vertical.
  void place(std::uint32_t mesh, const glm::vec3& position, float yaw, const glm::vec3& scale);
  void addCamera(std::string name, const glm::dvec3& eye, const glm::dvec3& target, double degrees);
  /// It shines from `position` toward `target`.
  void addLight(MyrLight light, const glm::dvec3& position, const glm::dvec3& target);

  /// Joints must be the first nodes, and make up the one skin. `name` must outlive this, here and in a clip.
  void addJoint(const char* name, std::uint32_t parent, const glm::vec3& translation);
  /// Shows a mesh on a joint, or skinned if that is MYR_NONE.
  void attach(std::uint32_t mesh, std::uint32_t joint);
  void addClip(const char* name, std::vector<Track> tracks);

  [[nodiscard]] myriad::Source toSource(const MyrImageReader& reader = {}) const;

 private:
  MyrNode& addNode(const glm::dmat4& transform);

  std::vector<Mesh> meshes_;
  std::vector<MyrMaterial> materials_;
  std::vector<std::pair<MyrImage, std::vector<glm::u8vec4>>> images_;
  std::vector<MyrNode> nodes_;
  std::vector<MyrLens> lenses_;
  std::vector<MyrLight> lights_;
  std::vector<MyrAffine> inverse_binds_;
  std::vector<std::pair<const char*, std::vector<Track>>> clips_;
  std::deque<std::string> names_;  ///< Nodes point into these.
};

}  // namespace app::demos
