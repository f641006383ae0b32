#include "assets/stand_in.h"

#include <myriad/plants.h>

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "assets/materials.h"
#include "assets/surface.h"

namespace myr::godot {
namespace {

/// Gathers the cuts of one shape.
class ShapeBuilder {
 public:
  ShapeBuilder(const Layout& layout, const Shape& shape, std::span<const std::uint32_t> materials, bool for_shadows,
               bool by_piece)
      : layout_(layout),
        shape_(shape),
        member_(layout.firstOf(shape)),
        materials_(materials),
        for_shadows_(for_shadows),
        by_piece_(by_piece),
        is_breakable_(!by_piece && shape.members.front() == layout.breakable()),
        keeps_skin_(member_.isSkinned() && layout.boneCount() > 0) {
    const glm::dvec3 middle = (glm::make_vec3(shape.mesh.bounds_min) + glm::make_vec3(shape.mesh.bounds_max)) / 2.0;
    format_ = {.center = member_.isSkinned() ? glm::dvec3(0) : middle,
               .has_bones = keeps_skin_ || is_breakable_,
               .morph_count = member_.node.morph_count};
  }

  /// Each level has at most half the triangles of the one before.
  void addLevels(double finest_error) {
    MyrCutInfo last = layout_.measure(shape_, finest_error);
    addLevel(finest_error, last.error);
    for (int level = 1; std::ldexp(finest_error, level) < shape_.diagonal(); ++level) {
      const MyrCutInfo cut = layout_.measure(shape_, std::ldexp(finest_error, level));
      if (cut.triangles > last.triangles / 2 || cut.error <= last.error) continue;
      addLevel(std::ldexp(finest_error, level), cut.error);
      last = cut;
    }
  }

  void appendTo(const Variant& meshes) const {
    for (const auto& [piece, surfaces] : surfaces_) {
      const Variant mesh = describePlacement();
      mesh.set("piece", static_cast<std::int32_t>(piece));
      mesh.set("surfaces", Variant::array(surfaces, [](const auto& entry) {
                 Variant surface = entry.second.describe();
                 surface.set("material", entry.first);
                 return surface;
               }));
      meshes.append(mesh);
    }
  }

 private:
  void addLevel(double max_error, double error) {
    PosedCut cut(*layout_.asset(), member_, max_error, !keeps_skin_);
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::size_t>> by_piece_and_material;
    for (std::size_t i = 0; i < cut.mesh().triangle_count; ++i) {
      by_piece_and_material[{by_piece_ ? cut.pieceOf(i) : MYR_NONE, materials_[cut.materialOf(i)]}].push_back(i);
    }
    // Godot scales errors by an instance's transform, but not by its skin.
    const double stored_error = member_.isSkinned() ? error * shape_.scale : error;
    // Blended surfaces are seen, and so are taken before the cut shrinks.
    for (const bool blended : {true, false}) {
      if (!blended && for_shadows_) cut.shrink(error);
      for (const auto& [key, triangles] : by_piece_and_material) {
        const auto [piece, index] = key;
        const MyrMaterial material = layout_.asset()->material(index);
        if (isBlended(material) != blended) continue;
        surfaces_[piece].try_emplace(index, material, format_).first->second.addLevel(cut, triangles, stored_error);
      }
    }
  }

  [[nodiscard]] Variant describePlacement() const {
    const auto boneOf = [&](std::uint32_t member) {
      return static_cast<std::int32_t>(layout_.members()[member].anchor.bone);
    };
    const auto transformOf = [&](std::uint32_t member) {
      return glm::translate(layout_.members()[member].anchor.bone_from_mesh, format_.center);
    };
    const Variant binds = Variant::array(keeps_skin_ ? member_.joints : std::vector<Anchor>(), [](const Anchor& joint) {
      return Variant::dictionary({{"bone", joint.bone}, {"pose", joint.bone_from_mesh}});
    });
    return Variant::dictionary({{"members", Variant::array(shape_.members, std::identity())},
                                {"bones", Variant::array(shape_.members, boneOf)},
                                {"transforms", Variant::array(shape_.members, transformOf)},
                                {"binds", binds},
                                {"first_morph", static_cast<std::int32_t>(member_.first_morph)},
                                {"is_breakable", is_breakable_},
                                {"plant", describePlant()}});
  }

  [[nodiscard]] Variant describePlant() const {
    if (!shape_.mesh.foliage) return {};
    const auto plant = get<MyrPlantShape>(myrGetPlantShape, layout_.asset()->handle(), member_.node.mesh);
    return Variant::dictionary({{"root", glm::vec3(glm::make_vec3(plant.root) - format_.center)},
                                {"up", glm::make_vec3(plant.up)},
                                {"height", plant.height},
                                {"crown_radius", plant.crown_radius}});
  }

  const Layout& layout_;
  const Shape& shape_;
  const Member& member_;
  std::span<const std::uint32_t> materials_;  ///< The one that shows for each of the cut's.
  bool for_shadows_;
  bool by_piece_;
  bool is_breakable_;
  bool keeps_skin_;
  Surface::Format format_;
  std::map<std::uint32_t, std::map<std::uint32_t, Surface>> surfaces_;  ///< By piece, and then by material.
};

}  // namespace

Variant makeStandIn(const Layout& layout, std::uint32_t variant, std::uint64_t max_triangles, bool for_shadows,
                    bool by_piece) {
  const double error = layout.errorThatFits(max_triangles, false);
  const std::vector<std::uint32_t> materials = layout.asset()->materialsOf(variant);
  Variant meshes = Variant::array();
  for (const Shape& shape : layout.shapes()) {
    if (by_piece && shape.members.front() != layout.breakable()) continue;
    ShapeBuilder builder(layout, shape, materials, for_shadows, by_piece);
    builder.addLevels(error / shape.scale);
    builder.appendTo(meshes);
  }
  return meshes;
}

}  // namespace myr::godot
