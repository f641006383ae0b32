#pragma once

#include <memory>
#include <optional>

#include "commands/view_setup.h"
#include "paint/outfit.h"
#include "viewer/canvas.h"

namespace app::viewer {

/// An open input. It never changes, so it outlives a renderer, and any thread may read it.
struct Model {
  explicit Model(const ViewOptions& options);

  std::string input;
  std::vector<std::string> files;  ///< That it reads, which nothing may be saved over.
  myriad::Asset asset;             ///< None for a page source.
  Contents contents;
  std::optional<Cast> cast;  ///< As it starts; a scene has a copy that changes.
  Wearers wearers;
};

/// A surface that was clicked.
struct Hit {
  MyrPick pick{};
  MyrNode node{};
  std::size_t number = 0;  ///< Of its instance among the contents', or else of its node.
  std::optional<std::size_t> actor;
  std::optional<std::size_t> wearer;
  glm::dmat4 paint_from_world{1.0};  ///< On an actor, it holds only near the place that was hit.
};

/// A model in a renderer of its own, and the pictures of it. It draws only when they are out of date.
class Scene {
 public:
  /// Any thread may make one. It has no picture until it is resized, and `stand_in` must last until then.
  Scene(std::shared_ptr<const Model> model, const Target& stand_in, const ViewOptions& options, const MyrLog& errors);

  [[nodiscard]] const std::shared_ptr<const Model>& model() const { return model_; }
  [[nodiscard]] const Outfit& outfit() const { return outfit_; }
  /// Makes the picture out of date, like every other change.
  Outfit& changeOutfit();

  [[nodiscard]] const std::optional<Cast>& cast() const { return cast_; }
  /// Takes the parts and the playback of a changed copy of its cast.
  void setCast(const Cast& cast);
  void play(const Playback& playback);
  void swapPart(std::size_t actor, std::size_t slot, std::uint32_t part);

  /// None unless something in it can sway or break.
  [[nodiscard]] const World* world() const { return world_.get(); }
  World& changeWorld();
  /// Lets the world catch up with the moment that it opens at. Call it on the thread that draws.
  void replayWorld(double time);

  void resize(glm::uvec2 size);
  /// If it fails, the look stays as it was.
  void setLook(const Look& look, const ViewOptions& drawing);
  /// Picks the levels of detail from this camera, wherever the view goes.
  void freezeCut(const std::optional<MyrCamera>& camera);
  /// Also draws this as ordinary meshes, on a canvas of its own. None stops that.
  void compareWith(std::shared_ptr<const MyrSource> source);
  /// Says that the camera has moved.
  void invalidate();

  [[nodiscard]] bool isOutOfDate() const { return frames_owed_ > 0 || !stats_.scene.settled; }
  void draw(const MyrCamera& camera);
  /// Draws a frame to find out. `place` is from 0 to 1, from the top left.
  std::optional<Hit> pick(const MyrCamera& camera, glm::vec2 place);

  /// None until it is resized.
  [[nodiscard]] const Canvas* canvas() const { return canvas_.get(); }
  /// None unless it compares.
  [[nodiscard]] const Canvas* ordinaryCanvas() const { return ordinary_ ? &ordinary_->canvas : nullptr; }
  [[nodiscard]] const std::optional<MyrCamera>& frozenCamera() const { return frozen_; }
  [[nodiscard]] const FrameStats& stats() const { return stats_; }
  [[nodiscard]] const FrameStats& ordinaryStats() const { return ordinary_stats_; }

 private:
  struct Ordinary {
    Ordinary(const Device& device, glm::uvec2 size, std::shared_ptr<const MyrSource> from, const Contents& contents,
             const std::optional<Cast>& cast);

    std::shared_ptr<const MyrSource> source;
    Canvas canvas;
    std::unique_ptr<Renderer> renderer;
    bool current = false;
  };

  void followCast();
  [[nodiscard]] std::optional<Hit> hitOnActor(const MyrPick& pick) const;

  const Device* device_;
  std::shared_ptr<const Model> model_;
  std::optional<Cast> cast_;
  std::unique_ptr<Canvas> canvas_;
  std::unique_ptr<VirtualRenderer> renderer_;
  Outfit outfit_;
  std::unique_ptr<World> world_;
  std::unique_ptr<Ordinary> ordinary_;
  Look look_;
  std::optional<MyrCamera> frozen_;
  FrameStats stats_;
  FrameStats ordinary_stats_;
  int frames_owed_ = 0;
};

}  // namespace app::viewer
