#pragma once

#include <memory>
#include <vector>

#include "assets/asset.h"
#include "binding/calls.h"

namespace myr::godot {

/// How a mesh, or one joint's share of it, follows a Skeleton3D.
struct Anchor {
  std::uint32_t bone = MYR_NONE;  ///< With none, it stays where it is in the model.
  glm::dmat4 bone_from_mesh{1};
  glm::dmat4 model_from_mesh{1};  ///< As the file's nodes stand.
};

/// One showing of a mesh.
struct Member {
  [[nodiscard]] bool isSkinned() const { return !joints.empty(); }
  [[nodiscard]] bool isDeformed() const { return isSkinned() || node.morph_count > 0; }

  MyrNode node{};
  Anchor anchor;               ///< The identity, if it is skinned.
  std::vector<Anchor> joints;  ///< Of its skin.
  glm::dmat4 paint_from_mesh{1};
  std::uint32_t first_morph = MYR_NONE;  ///< Among the layout's weights.
};

/// Members that differ only in where they stand, and so can share an ordinary mesh.
struct Shape {
  /// In the mesh's own units.
  [[nodiscard]] double diagonal() const {
    return glm::distance(glm::make_vec3(mesh.bounds_min), glm::make_vec3(mesh.bounds_max));
  }

  std::vector<std::uint32_t> members;
  MyrMeshInfo mesh{};
  double scale = 0;  ///< The most that any of them is enlarged in the model.
};

/// What a node shows of an asset, and where. The renderer's instances and the ordinary meshes both follow it, and so
/// agree. It never changes.
class Layout {
 public:
  /// With no `mesh`, it is the file's whole scene. `bones` are the names of a skeleton's, or none. The model's space is
  /// then that skeleton's. Throws if a skin needs a bone that it lacks.
  Layout(std::shared_ptr<const Asset> asset, const std::string& mesh, const std::vector<std::string>& bones);

  [[nodiscard]] const std::shared_ptr<const Asset>& asset() const { return asset_; }
  [[nodiscard]] std::uint32_t boneCount() const { return bone_count_; }
  [[nodiscard]] const std::vector<Member>& members() const { return members_; }
  [[nodiscard]] const std::vector<Shape>& shapes() const { return shapes_; }
  [[nodiscard]] const Member& firstOf(const Shape& shape) const { return members_[shape.members.front()]; }
  /// Those that the file gives.
  [[nodiscard]] const std::vector<float>& morphWeights() const { return morph_weights_; }
  /// The first member that is made of pieces, or MYR_NONE.
  [[nodiscard]] std::uint32_t breakable() const { return breakable_; }

  [[nodiscard]] MyrCutInfo measure(const Shape& shape, double max_error) const;
  /// The least error, in the model's units, at which the shapes fit. Each counts once, or for each of its members.
  [[nodiscard]] double errorThatFits(std::uint64_t max_triangles, bool counts_members) const;

  /// A dictionary of `bounds`, `morph_weights`, and `pieces`, which each have a `name` and `bounds`.
  [[nodiscard]] Variant describe() const;

 private:
  void addDeformation(Member& member, const std::vector<Anchor>& nodes);
  void findShapes();
  [[nodiscard]] Box findBounds() const;
  [[nodiscard]] Variant describePieces() const;

  std::shared_ptr<const Asset> asset_;
  std::uint32_t bone_count_;
  bool is_as_in_file_;
  std::vector<Member> members_;
  std::vector<Shape> shapes_;
  std::vector<float> morph_weights_;
  std::uint32_t breakable_ = MYR_NONE;
};

}  // namespace myr::godot
