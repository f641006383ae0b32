#pragma once

#include <memory>
#include <optional>

#include "paint/outfit.h"
#include "viewer/canvas.h"
#include "viewer/compiler.h"
#include "viewer/hider.h"
#include "viewer/model.h"

namespace app::viewer {

/// A surface that was clicked.
struct Hit {
  MyrPick pick{};
  MyrNode node{};
  std::uint32_t entry = 0;  ///< Of the outline.
  std::optional<std::size_t> actor;
  std::optional<std::size_t> wearer;
  glm::dmat4 paint_from_world{1.0};  ///< On an actor, it holds only near the place that was hit.
};

/// What a pick does at glass, or at a surface that is blended.
enum class AtGlass : std::uint8_t { kStops, kPasses };

struct Environment {
  std::string path;
  EnvironmentMap map;
};

/// How a scene is shown, but for its camera and its paint.
struct Presentation {
  Look look;
  std::shared_ptr<const Environment> environment;  ///< None for the sky, or a demo's own.
  std::optional<MyrPlane> section;
  std::uint32_t variant = 0;  ///< As in MyrInstanceOptions.
};

/// Its own, or else the default.
MyrLighting lightingIn(const Look& look);

/// A model's source as ordinary meshes, for the split view. Any thread may make one.
struct Ordinary {
  Ordinary(const Device& device, glm::uvec2 size, std::shared_ptr<const MyrSource> from, const Model& model);

  std::shared_ptr<const MyrSource> source;
  Canvas canvas;
  std::unique_ptr<Renderer> renderer;
};

/// A model in a renderer of its own, and the pictures of it. It draws only when they are out of date. Once it is made,
/// no call compiles: a change that needs new shaders waits for them, and the picture goes on without it meanwhile.
class Scene {
 public:
  /// Any thread may make one, and use it until it is resized. `stand_in` must last until then.
  Scene(std::shared_ptr<const Model> model, const Target& stand_in, const ViewOptions& options,
        Presentation presentation);
  Scene(Scene&&) = delete;

  [[nodiscard]] const std::shared_ptr<const Model>& model() const { return model_; }

  /// Makes the changes whose shaders are ready, and has those of the rest compiled. One that fails is dropped.
  void catchUp();
  /// True until it has caught up.
  [[nodiscard]] bool isBehind() const { return is_behind_ || awaited_liveries_ || compiler_.isBusy(); }
  /// As of the last time that it tried to catch up.
  [[nodiscard]] bool isCompiling() const { return compiler_.isBusy(); }
  /// False while its destructor would wait for the compiler.
  [[nodiscard]] bool canEndAtOnce();
  /// How many pipelines calls have compiled since it was first resized, which should be none.
  [[nodiscard]] std::uint64_t stalls() const;

  void present(Presentation presentation);
  [[nodiscard]] const Presentation& wanted() const { return wanted_; }
  /// What the picture has.
  [[nodiscard]] const Presentation& shown() const { return shown_; }
  [[nodiscard]] const ModelLights& lights() const { return renderer_->lights(); }
  /// With the sun that the model's lights give.
  [[nodiscard]] MyrLighting lighting() const { return renderer_->lighting(); }
  /// Takes the rasteriser and the culling.
  void setDrawing(const ViewOptions& options);
  void show(const Visibility& visibility);

  /// Those that it wears, or will once it has caught up.
  [[nodiscard]] const std::vector<Livery>& liveries() const;
  /// These two are as in Outfit.
  void wear(std::vector<Livery> liveries);
  void repaint(std::size_t index, Livery livery);

  [[nodiscard]] const std::optional<Cast>& cast() const { return cast_; }
  /// Takes the parts and the playback of a changed copy of its cast, before anything is hidden.
  void setCast(const Cast& cast);
  void play(const Playback& playback);
  void swapPart(std::size_t actor, std::size_t slot, std::uint32_t part);

  /// None unless something in it can sway or break.
  [[nodiscard]] const World* world() const { return world_.get(); }
  /// Makes the picture out of date, like every other change.
  World& changeWorld();
  /// Lets the world catch up with the moment that it opens at.
  void replayWorld(double time);

  /// It must have caught up once. While it compiles, it keeps its size.
  void resize(glm::uvec2 size);
  /// Picks the levels of detail from this camera, wherever the view goes.
  void freezeCut(const std::optional<MyrCamera>& camera);
  /// Draws that too, in the same pose and light. None stops it.
  void compareWith(std::shared_ptr<Ordinary> ordinary);
  /// Says that the camera has moved.
  void invalidate();

  /// It stays so until streaming and temporal anti-aliasing have settled.
  [[nodiscard]] bool isOutOfDate() const { return frames_owed_ > 0 || !stats_.scene.settled; }
  void draw(const MyrCamera& camera);
  /// Draws a frame to find out. `place` is from 0 to 1, from the top left.
  std::optional<Hit> pick(const MyrCamera& camera, glm::vec2 place, AtGlass at_glass);

  /// None until it is resized.
  [[nodiscard]] const Canvas* canvas() const { return canvas_.get(); }
  /// None unless it compares.
  [[nodiscard]] const std::shared_ptr<Ordinary>& ordinary() const { return ordinary_; }
  [[nodiscard]] const std::optional<MyrCamera>& frozenCamera() const { return frozen_; }
  [[nodiscard]] const FrameStats& stats() const { return stats_; }
  [[nodiscard]] const FrameStats& ordinaryStats() const { return ordinary_stats_; }

 private:
  [[nodiscard]] Compiler::Needs needsOfWanted() const;
  void showWanted();
  void followCast();
  /// It points into this.
  [[nodiscard]] MyrCamera sectioned(MyrCamera camera) const;
  [[nodiscard]] std::optional<Hit> hitOnActor(const MyrPick& pick) const;

  const Device* device_;
  std::shared_ptr<const Model> model_;
  std::optional<Cast> cast_;
  std::unique_ptr<Canvas> canvas_;
  std::unique_ptr<VirtualRenderer> renderer_;
  Compiler compiler_;
  Outfit outfit_;
  Hider hider_;
  std::unique_ptr<World> world_;
  std::uint32_t basic_features_;  ///< Those that a click or a tool may need at any moment.
  Presentation wanted_;
  Presentation shown_;  ///< Its look has the id of its environment.
  bool is_behind_ = true;
  bool has_view_ = false;
  std::optional<std::vector<Livery>> awaited_liveries_;
  std::uint64_t compiled_before_showing_ = 0;
  std::shared_ptr<Ordinary> ordinary_;
  bool ordinary_is_current_ = false;
  std::optional<MyrCamera> frozen_;
  FrameStats stats_;
  FrameStats ordinary_stats_;
  int frames_owed_ = 0;
};

}  // namespace app::viewer
