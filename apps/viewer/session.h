#pragma once

#include <memory>
#include <optional>
#include <string>

#include "viewer/jobs.h"
#include "viewer/navigator.h"
#include "viewer/notices.h"
#include "viewer/scene.h"

namespace app::viewer {

/// What a person has chosen, which holds from one model to the next. Panels change it freely.
struct Preferences {
  bool flying = false;  ///< Dragging turns the camera where it stands, and does not orbit.
  float flying_speed = 1.0F;
  float resolution = 1.0F;  ///< Of the picture, as a share of the window's.
  float playing_speed = 1.0F;
  float divider = 0.5F;  ///< Where the split view splits, from the left.
};

/// The viewer without its interface: the open scene, and all that can be done to it. What fails becomes a notice, and
/// leaves things as they were.
class Session {
 public:
  /// Starts to open the options' input, if they have one. `device` must outlive this.
  Session(const Device& device, ViewOptions options, std::function<void()> wake);

  /// Takes in what a job has made. Call it between frames, since it may replace the scene.
  void update();

  /// Builds in the background; the scene stays until the new one is ready.
  void open(const std::string& input);
  /// Opens the model again as a character, in its first clip.
  void animate();
  /// Makes a new renderer in the background.
  void setBudget(double ViewOptions::* budget, double mebibytes);
  void setLook(const Look& look);
  void setDrawing(MyrRaster raster, bool occlusion);
  void toggleFrozenCut();
  /// Reads the source in the background, the first time.
  void toggleComparison();
  /// Why the scene cannot be compared with ordinary meshes; empty if it can.
  [[nodiscard]] std::string whyNoComparison() const;
  /// Writes the picture, without the interface, to a new file in the current folder.
  void saveScreenshot();

  /// In pixels. The scene follows once this has held for a frame: new images for every step of a drag would stutter.
  void setPictureSize(glm::uvec2 size);
  void frameScene();
  void jumpTo(const MyrNode& camera);
  /// The camera, for a move that is about to be made.
  Navigator& steer();
  /// Draws a frame to find out. `place` is from 0 to 1, from the top left.
  std::optional<Hit> pick(glm::vec2 place);

  /// True while the picture is out of date, or frames are wanted for their own sake.
  [[nodiscard]] bool isDrawing() const { return scene_ && (continuous_ || scene_->isOutOfDate()); }
  void setContinuous(bool continuous) { continuous_ = continuous; }

  /// None until something has opened.
  [[nodiscard]] Scene* scene() const { return scene_.get(); }
  /// Rises whenever another model has opened.
  [[nodiscard]] std::uint32_t modelNumber() const { return model_number_; }
  [[nodiscard]] const Navigator& navigator() const { return navigator_; }
  [[nodiscard]] const Look& look() const { return look_; }
  [[nodiscard]] const ViewOptions& options() const { return options_; }
  [[nodiscard]] const Device& device() const { return stand_in_.device(); }
  Jobs& jobs() { return jobs_; }
  Notices& notices() { return notices_; }

  Preferences preferences;
  std::optional<Hit> selection;
  bool playing = false;  ///< Time passes for the scene's cast.

 private:
  [[nodiscard]] bool onCpu() const { return device().properties().deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }
  void open(const ViewOptions& options);
  void adopt(const std::shared_ptr<Scene>& scene);
  void show(const std::shared_ptr<Scene>& scene);

  Notices notices_;
  Target stand_in_;
  ViewOptions options_;  ///< Its camera, clip, liveries and `reference` are cleared once the first model has had them.
  Look look_;
  Navigator navigator_;
  bool pivot_is_a_guess_ = false;
  bool continuous_ = false;
  std::uint32_t model_number_ = 0;
  std::shared_ptr<const MyrSource> source_;  ///< Of the scene, once it has been compared.
  std::shared_ptr<Scene> scene_;
  Jobs jobs_;  ///< Last, so that its thread ends before all that it uses.
};

}  // namespace app::viewer
