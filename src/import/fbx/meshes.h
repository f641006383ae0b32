#pragma once

#include <map>
#include <vector>

#include "import/fbx/blend_shapes.h"
#include "import/fbx/materials.h"
#include "import/fbx/skins.h"

namespace myr::import::fbx {

/// The meshes that models show. Models share one if they have its geometry, and the same material in each slot.
class Meshes {
 public:
  /// Adds them to the job's source, and gives them to nodes. Both arguments must outlive this.
  Meshes(const Document& document, const Hierarchy& hierarchy);

  [[nodiscard]] std::span<const SkinUse> skinUses() const { return skin_uses_; }
  void addMorphTracks(const Take& take, Clip& clip) const;

 private:
  /// What is kept of a geometry once it is a mesh.
  struct Geometry {
    std::uint32_t first_mesh = kNone;  ///< None if it has no polygons.
    std::uint32_t first_model_node = kNone;
    glm::dvec3 origin{0.0};  ///< Of a mesh that deforms, which cannot have one of its own.
    std::vector<Slots> slots;
    std::vector<std::uint32_t> triangle_slots;  ///< Empty if there is only one.
    std::vector<std::string_view> uv_names;
    std::vector<Cluster> clusters;
    std::vector<ShapeChannel> channels;
    std::map<std::vector<std::uint32_t>, std::uint32_t> meshes;  ///< By the material in each slot.
  };

  [[nodiscard]] std::vector<const Object*> geometriesOf(const Object& model) const;
  void show(const Object& model, std::uint32_t model_node, const Object& object);
  [[nodiscard]] Geometry read(const Object& object) const;
  std::uint32_t meshFor(const Object& model, Geometry& geometry);

  const Document* document_;
  Materials materials_;
  std::map<std::string_view, const Object*> old_geometries_;  ///< By name.
  std::map<const Object*, Geometry> geometries_;
  std::vector<SkinUse> skin_uses_;
  std::vector<std::pair<std::uint32_t, const Geometry*>> morphing_nodes_;
};

}  // namespace myr::import::fbx
