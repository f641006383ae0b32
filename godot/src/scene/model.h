#pragma once

#include <myriad/pose.h>

#include <optional>

#include "assets/layout.h"
#include "scene/observers.h"
#include "scene/renderer.h"

namespace myr::godot {

/// What one node has in the renderer: an instance for each member of each copy of a layout.
class Model {
 public:
  /// An instance's user data. The GPU has the low half, which is how rays ignore a whole model.
  struct Tag {
    std::uint32_t model;
    std::uint32_t instance;
  };

  /// `desc` has a `transform`; `copies`, as batches.h has them; and a `piece` that is all that it shows, or -1. It is
  /// hidden until it gets options.
  Model(Renderer& renderer, std::shared_ptr<const Layout> layout, std::uint32_t number, const Variant& desc);

  void move(const glm::dmat4& world_from_model);
  void moveCopy(std::size_t copy, const glm::dmat4& model_from_copy);
  /// Takes the pose that the layout's Skeleton3D has now.
  void follow(const Variant& skeleton);
  /// Bytes of a float for each of the layout's.
  void setMorphWeights(const Variant& weights);
  /// Zero strips it.
  void paint(MyrLiveryId livery);
  void setPieceHidden(std::uint32_t piece, bool hidden);

  /// `options` has the `hidden`, `world`, `layers`, `lod_bias` and `variant` of MyrInstanceOptions; the fields of
  /// VisibilityRange; and the `center` that the range is measured to, in the model.
  void setOptions(const Variant& options);
  [[nodiscard]] bool hasRange() const { return range_.isSet(); }
  void showTo(const Observers& observers);

  /// None if the instance has been removed.
  static std::optional<Tag> tagOf(MyrRenderer* renderer, MyrInstanceId instance);
  /// A dictionary of its `model`, `copy` and `member`; and the `bone` or the `piece` that a hit's joint is, or -1.
  [[nodiscard]] Variant describeInstance(std::uint32_t instance, std::uint32_t joint) const;

 private:
  class Instances {
   public:
    explicit Instances(MyrRenderer* renderer) : renderer_(renderer) {}
    ~Instances();
    Instances(const Instances&) = delete;
    Instances& operator=(const Instances&) = delete;

    std::vector<MyrInstanceId> ids;  ///< Each copy's in turn.

   private:
    MyrRenderer* renderer_;
  };

  void addInstance(MyrAssetId asset, std::size_t copy, std::uint32_t member, std::uint32_t piece);
  void bind(MyrInstanceId instance, const Member& member) const;
  [[nodiscard]] MyrTransform place(std::size_t copy, const Member& member) const;
  [[nodiscard]] const Member& memberOf(std::size_t instance) const;
  /// Its place in the pose.
  [[nodiscard]] std::uint32_t jointOf(const Anchor& anchor) const;
  void sendTransforms(std::size_t first_copy, std::size_t copy_count) const;
  void sendPose() const;
  void sendOptions() const;

  MyrRenderer* renderer_;
  std::shared_ptr<const Layout> layout_;
  std::uint32_t number_;
  glm::dmat4 world_from_model_;
  std::vector<Rows> copies_;
  std::vector<std::uint32_t> members_;  ///< Those of the layout that it shows.
  std::vector<Rows> joints_;            ///< The skeleton's bones, and then the identity.
  std::vector<float> morph_weights_;
  std::optional<Owned<MyrPoseId, myrDestroyPose>> pose_;
  Instances instances_;

  MyrInstanceOptions options_{.struct_size = sizeof options_, .hidden = true};
  VisibilityRange range_;
  glm::dvec3 center_{0};
  std::uint32_t seen_by_ = 0;
};

}  // namespace myr::godot
