#include "import/fbx/transform.h"

#include <algorithm>

namespace myr::import::fbx {
namespace {

Motion vectorMotion(const Take& take, const Object& model, std::string_view name,
                    Quantity quantity = Quantity::kPlain) {
  const glm::dvec3 fallback(quantity == Quantity::kScale ? 1.0 : 0.0);
  return take.motionOf(model, name, model.properties.vector(name, fallback), quantity);
}

}  // namespace

Transform::Transform(const Take& take, const Object& model)
    : unit_(take.document().unit()),
      translation_(vectorMotion(take, model, "Lcl Translation")),
      angles_(vectorMotion(take, model, "Lcl Rotation", Quantity::kAngles)),
      scale_(vectorMotion(take, model, "Lcl Scaling", Quantity::kScale)),
      rotation_offset_(vectorMotion(take, model, "RotationOffset")),
      rotation_pivot_(vectorMotion(take, model, "RotationPivot")),
      scaling_offset_(vectorMotion(take, model, "ScalingOffset")),
      scaling_pivot_(vectorMotion(take, model, "ScalingPivot")) {
  for (const Motion* each : {&rotation_pivot_, &scaling_offset_, &scaling_pivot_}) {
    has_pivots_ = has_pivots_ || each->isDriven() || each->at(0.0) != glm::dvec3(0.0);
  }
  const Properties& properties = model.properties;
  if (!properties.flag("RotationActive", true) || properties.flag("RotationSpaceForLimitOnly", false)) return;
  order_ = properties.choice("RotationOrder", kRotationOrders);
  pre_rotation_ = vectorMotion(take, model, "PreRotation");
  post_rotation_ = vectorMotion(take, model, "PostRotation");
}

bool Transform::reads(std::string_view property) {
  constexpr std::array kNames{"Lcl Translation", "Lcl Rotation", "Lcl Scaling", "RotationOffset", "RotationPivot",
                              "ScalingOffset",   "ScalingPivot", "PreRotation", "PostRotation"};
  return std::ranges::find(kNames, property) != kNames.end();
}

glm::dvec3 Transform::translation(double time) const {
  const glm::dvec3 plain = translation_.at(time) + rotation_offset_.at(time);
  if (!has_pivots_) return unit_ * plain;
  const glm::dvec3 pivot = rotation_pivot_.at(time);
  const glm::dvec3 scaled_origin = scaling_offset_.at(time) + ((1.0 - scale(time)) * scaling_pivot_.at(time));
  return unit_ * (plain + pivot + (rotation(time) * (scaled_origin - pivot)));
}

glm::dquat Transform::rotation(double time) const {
  return fromEuler(pre_rotation_.at(time)) * fromEuler(angles_.at(time), order_) *
         glm::conjugate(fromEuler(post_rotation_.at(time)));
}

void Transform::addInputs(Property property, std::vector<const Motion*>& inputs) const {
  const bool is_translation = property == Property::kTranslation;
  if (is_translation) {
    inputs.insert(inputs.end(),
                  {&translation_, &rotation_offset_, &rotation_pivot_, &scaling_offset_, &scaling_pivot_});
  }
  if (property == Property::kRotation || (is_translation && has_pivots_)) {
    inputs.insert(inputs.end(), {&pre_rotation_, &angles_, &post_rotation_});
  }
  if (property == Property::kScale || (is_translation && has_pivots_)) inputs.push_back(&scale_);
}

void placeGeometry(const Document& document, const Object& model, SceneNode& node) {
  const Properties& properties = model.properties;
  node.place(document.unit() * properties.vector("GeometricTranslation"),
             componentsOf(fromEuler(properties.vector("GeometricRotation"))),
             properties.vector("GeometricScaling", glm::dvec3(1.0)));
}

}  // namespace myr::import::fbx
