#pragma once

#include <vector>

#include "import/fbx/euler.h"
#include "import/fbx/take.h"

namespace myr::import::fbx {

/// A model's own transform over a take. FBX composes it of eleven:
///
///     T · Roff · Rp · Rpre · R · Rpost⁻¹ · Rp⁻¹ · Soff · Sp · S · Sp⁻¹
///
/// The pivots and offsets only shift, so the product is still one translation, one rotation and one scale.
class Transform {
 public:
  Transform(const Take& take, const Object& model);

  /// In metres.
  [[nodiscard]] glm::dvec3 translation(double time) const;
  [[nodiscard]] glm::dquat rotation(double time) const;
  [[nodiscard]] glm::dvec3 scale(double time) const { return scale_.at(time); }
  /// Adds the motions that one of those three depends on.
  void addInputs(Property property, std::vector<const Motion*>& inputs) const;

  /// Whether it depends on a model's property of that name.
  static bool reads(std::string_view property);

 private:
  double unit_;
  Motion translation_;
  Motion angles_;
  Motion scale_;
  Motion rotation_offset_;
  Motion rotation_pivot_;
  Motion scaling_offset_;
  Motion scaling_pivot_;
  Motion pre_rotation_;
  Motion post_rotation_;
  std::size_t order_ = 0;
  bool has_pivots_ = false;
};

/// Places `node` by a model's geometric transform, which moves what the model shows and not its children.
void placeGeometry(const Document& document, const Object& model, SceneNode& node);

}  // namespace myr::import::fbx
