#pragma once

#include <myriad/rays.h>

#include <functional>
#include <map>
#include <unordered_map>

#include "cameras.h"
#include "commands/placement.h"
#include "common/environment_file.h"
#include "device.h"
#include "lamp.h"

namespace app::python {

/// Names an object of one scene. It is never 0, and never used again.
using Handle = std::uint64_t;
using Handles = std::span<const Handle>;
/// Hears how much is done. Returning false cancels the work.
using CarryOn = std::function<bool(float fraction)>;

/// What can be set of each object apart from its place, its pose and its paint.
enum class Label : std::uint8_t { kId, kWorld, kVisible, kVariant };

using SharedEnvironment = std::shared_ptr<const EnvironmentMap>;

/// Where each object stood, and how it was posed.
struct Snapshot {
  struct Entry {
    Handle object = 0;
    glm::dmat4 world_from_model{1.0};
    std::shared_ptr<const Placement::Pose> pose;
  };

  std::vector<Entry> entries;
};

/// Those of a call's rays, and the arrays that it fills. Vectors are three numbers each.
struct RayArrays {
  std::span<const double> origins;
  std::span<const double> directions;
  std::span<const std::uint32_t> worlds;
  std::span<const std::uint32_t> ignored;
  double max_distance = 0.0;

  std::span<float> distances;
  std::span<float> positions;
  std::span<float> normals;
  std::span<std::uint32_t> ids;
  std::span<std::uint32_t> materials;
};

/// A renderer and its objects, each of which is a model or a light. One thread at a time may call it. A call
/// that names a bad object or value changes none.
class Scene {
 public:
  Scene(std::shared_ptr<SharedDevice> device, MyrRendererDesc desc);
  Scene(Scene&&) = delete;

  [[nodiscard]] MyrRenderer* renderer() const { return myrGetHeadlessRenderer(headless_.get()); }
  [[nodiscard]] const SharedDevice& device() const { return *device_; }
  [[nodiscard]] std::size_t size() const { return objects_.size() + lamps_.size(); }
  /// Around all that are visible, at rest.
  [[nodiscard]] Bounds bounds() const;

  /// Adds an object for each world given, and returns the first of their handles, which count up. An id of 0 stands
  /// for the handle. `lights` is what becomes of the model's own.
  Handle add(const std::shared_ptr<const OpenInput>& input, const LightUse& lights, std::span<const double> transforms,
             std::span<const std::uint32_t> ids, std::span<const std::uint32_t> worlds);
  Handle addLight(const ModelLight& light, std::span<const double> transforms, std::span<const std::uint32_t> worlds);
  void remove(Handles handles);
  void move(Handles handles, std::span<const double> transforms);
  void setLabels(Handles handles, Label label, std::span<const std::uint32_t> values);
  std::vector<std::uint32_t> idsOf(Handles handles);
  /// A clip of MYR_NONE is the rest pose, or what a demo does by itself.
  void play(Handles handles, std::span<const std::uint32_t> clips, std::span<const double> times);
  /// Each has as many joints, and as many weights, as its model.
  void setJoints(Handles handles, std::span<const double> joints, std::span<const float> morph_weights);
  /// A choice past the liveries strips the paint.
  void paint(Handles handles, std::span<const Livery> liveries, std::span<const std::uint32_t> choices);

  /// The renderer keeps it for as long as anything else does. Null gives zero.
  MyrEnvironmentId environmentId(const SharedEnvironment& environment);

  [[nodiscard]] Snapshot snapshot() const;
  /// Fills in the cameras, the progress, the rewinding and the depths of the shadows. `since` may be null.
  MyrRunStats render(MyrRenderDesc desc, MyrDrawDesc options, const CameraBatch& cameras, const Snapshot* since,
                     CarryOn carry_on);
  /// Returns how many met less than full detail.
  std::size_t cast(const RayArrays& rays, const CarryOn& carry_on);

 private:
  /// One of them is null.
  struct Found {
    Placement* model;
    Lamp* lamp;
  };

  /// Fails if one is gone, or `numbers` is not `each` for each of them.
  std::vector<Found> findAny(Handles handles, std::size_t numbers, std::size_t each = 1);
  /// Also fails if one is a light.
  std::vector<Placement*> find(Handles handles, std::size_t numbers);
  /// Calls `make` with a new handle for each index below `count`, and returns the first. If one fails, none is kept.
  Handle addAll(std::size_t count, const std::function<void(Handle, std::size_t)>& make);
  void erase(Handle handle);
  void paintDemo(Placement& object) const;
  void restore(std::span<const Snapshot::Entry> entries);
  std::vector<MyrHit> castSome(std::span<const MyrRay> rays, const std::function<bool()>& carry_on);

  std::shared_ptr<SharedDevice> device_;
  myriad::Headless headless_;
  std::map<const OpenInput*, std::weak_ptr<const LoadedInput>> loaded_;
  std::unordered_map<Handle, Placement> objects_;
  std::unordered_map<Handle, LightUse> light_uses_;  ///< Of the models whose own lights shine while they are visible.
  std::unordered_map<Handle, Lamp> lamps_;
  std::map<std::weak_ptr<const EnvironmentMap>, MyrEnvironmentId, std::owner_less<>> environments_;
  Handle next_handle_ = 1;
};

}  // namespace app::python
