// Inputs that share a renderer: each may stand in it any number of times, with a transform, a pose and paint of its
// own.
#pragma once

#include <myriad/handles.hpp>

#include <memory>
#include <mutex>

#include "animation/characters.h"
#include "animation/model_lights.h"
#include "commands/casting.h"
#include "common/shadows.h"
#include "paint/livery.h"

namespace app {

/// An input and what it shows, apart from any renderer. Any thread may use it.
struct OpenInput {
  /// `opened` is null for a page source.
  OpenInput(std::string input, myriad::Asset opened, const AnimationOptions& animation);

  /// Null for a page source.
  [[nodiscard]] const MyrContents* model() const { return myrGetAssetContents(asset.get()); }
  /// Its cast, or else the one that it gets once it is posed. Fails for a page source.
  [[nodiscard]] const Cast& rig() const;

  std::string name;
  myriad::Asset asset;
  Contents contents;  ///< Without what the cast shows.
  std::optional<Cast> cast;

 private:
  mutable std::once_flag made_rig_;
  mutable std::unique_ptr<Cast> rig_;
};

/// Its asset in a renderer, which must outlive this.
struct LoadedInput {
  LoadedInput(MyrRenderer* into, std::shared_ptr<const OpenInput> opened);
  LoadedInput(LoadedInput&&) = delete;
  ~LoadedInput() { myrUnloadAsset(renderer, id, nullptr); }

  MyrRenderer* renderer;
  std::shared_ptr<const OpenInput> input;
  MyrAssetId id{};
};

/// A livery of a renderer's, which ends with the last copy of this.
using SharedLivery = std::shared_ptr<const MyrLiveryId>;
SharedLivery createLivery(MyrRenderer* renderer, const Livery& livery);

/// Moves of instances, gathered for one call.
struct InstanceMoves {
  void apply(MyrRenderer* renderer) const;

  std::vector<MyrInstanceId> instances;
  std::vector<MyrTransform> world_from_mesh;
};

/// One copy of an input in the scene.
class Placement {
 public:
  /// The joints, as myrAnimate writes them; or with none, a playback.
  struct Pose {
    Playback playback;
    std::vector<MyrAffine> joints;
    std::vector<float> morph_weights;
  };

  Placement(std::shared_ptr<const LoadedInput> loaded, const glm::dmat4& world_from_model,
            const MyrInstanceOptions& options);

  [[nodiscard]] const OpenInput& input() const { return *loaded_->input; }
  [[nodiscard]] MyrAssetId asset() const { return loaded_->id; }
  [[nodiscard]] const glm::dmat4& worldFromModel() const { return world_from_model_; }
  [[nodiscard]] const MyrInstanceOptions& options() const { return options_; }
  /// Null until it has been posed.
  [[nodiscard]] const std::shared_ptr<const Pose>& pose() const { return pose_; }
  /// One for each of the input's instances, until it is first posed: they are then a character's.
  [[nodiscard]] const std::vector<MyrInstanceId>& instances() const { return instances_.ids; }
  [[nodiscard]] const Characters& characters() const { return characters_; }
  Characters& characters() { return characters_; }
  /// They follow its moves, its poses and its world.
  [[nodiscard]] const ModelLights& lights() const { return lights_; }
  ModelLights& lights() { return lights_; }
  /// Its box at rest.
  void addTo(Bounds& bounds) const;

  /// The moves of its instances are left in `moves`.
  void move(const glm::dmat4& world_from_model, InstanceMoves& moves);
  /// Null is the pose that it began with.
  void setPose(std::shared_ptr<const Pose> pose);
  void setOptions(const MyrInstanceOptions& options);
  /// Its root nodes, or its actors, wear these in turn. None strips the paint.
  void paint(std::vector<SharedLivery> liveries);

 private:
  /// They remove themselves.
  struct Instances {
    explicit Instances(MyrRenderer* of) : renderer(of) {}
    Instances(Instances&&) = delete;
    ~Instances() { clear(); }
    void clear();

    MyrRenderer* renderer;
    std::vector<MyrInstanceId> ids;
  };

  void addCharacters(const Cast& cast);
  /// Moves them, and gives them the pose's own joints if `with_joints`.
  void updateCharacters(bool with_joints) const;

  std::shared_ptr<const LoadedInput> loaded_;
  glm::dmat4 world_from_model_;
  MyrInstanceOptions options_;
  std::shared_ptr<const Pose> pose_;
  std::vector<SharedLivery> liveries_;
  Instances instances_;
  std::unique_ptr<Cast> cast_;
  Characters characters_;
  ModelLights lights_;
};

}  // namespace app
