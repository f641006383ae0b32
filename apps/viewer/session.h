#pragma once

#include <memory>
#include <optional>
#include <string>

#include "viewer/jobs.h"
#include "viewer/navigator.h"
#include "viewer/notices.h"
#include "viewer/scene.h"
#include "viewer/selection.h"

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
  /// Starts to open the options' input, if they have one. `environment` is the one that they name.
  /// `device` must outlive this.
  Session(const Device& device, ViewOptions options, std::shared_ptr<const Environment> environment,
          const std::function<void()>& wake);

  /// Takes in what a job has made, and has the scene catch up. Call it between frames, since it may replace the scene.
  void update();

  /// Builds in the background; the scene stays until the new one is ready.
  void open(const std::string& input);
  /// Opens the model again as a character, in its first clip.
  void animate();
  /// Makes a new renderer in the background.
  void setBudget(double ViewOptions::* budget, double mebibytes);
  void setLook(const Look& look);
  void setMode(MyrMode mode);
  /// Reads it in the background.
  void openEnvironment(const std::string& path);
  /// The first takes the place of the sun, and none brings the sun back.
  void setEnvironment(std::shared_ptr<const Environment> environment);
  void setSection(const std::optional<MyrPlane>& section);
  /// As in MyrInstanceOptions.
  void setVariant(std::uint32_t variant);
  void setDrawing(MyrRaster raster, bool occlusion);
  void toggleFrozenCut();
  /// Makes the ordinary meshes in the background.
  void toggleComparison();
  /// Why the scene cannot be compared with ordinary meshes; empty if it can.
  [[nodiscard]] std::string whyNoComparison() const;
  /// Writes the picture, without the interface, to a new file in the current folder.
  void saveScreenshot();

  /// In pixels. The scene follows once this has held for a frame: new images for every step of a drag would stutter.
  void setPictureSize(glm::uvec2 size);
  void frameScene();
  /// From where the camera faces now. With no mesh selected, it frames the scene.
  void frameSelection();
  void jumpTo(const MyrNode& camera);
  /// The camera, for a move that is about to be made.
  Navigator& steer();
  /// Draws a frame to find out. `place` is from 0 to 1, from the top left.
  std::optional<Hit> pick(glm::vec2 place, AtGlass at_glass = AtGlass::kStops);
  /// Entries of the outline, in its order. It drops the pick.
  void select(std::vector<std::uint32_t> entries);
  [[nodiscard]] Bounds selectionBounds() const;

  /// True while the picture is out of date, or frames are wanted for their own sake.
  [[nodiscard]] bool isDrawing() const { return scene_ && (continuous_ || scene_->isOutOfDate()); }
  /// True while something goes on in the background, whose end or progress is to be shown.
  [[nodiscard]] bool isWaiting() const;
  void setContinuous(bool continuous) { continuous_ = continuous; }

  /// None until something has opened.
  [[nodiscard]] Scene* scene() const { return scene_.get(); }
  /// Rises whenever another model has opened.
  [[nodiscard]] std::uint32_t modelNumber() const { return model_number_; }
  [[nodiscard]] const Navigator& navigator() const { return navigator_; }
  /// What was asked for, which the picture may not have yet.
  [[nodiscard]] const Presentation& presentation() const { return presentation_; }
  [[nodiscard]] const Look& look() const { return presentation_.look; }
  [[nodiscard]] const ViewOptions& options() const { return options_; }
  [[nodiscard]] const Device& device() const { return stand_in_.device(); }
  Jobs& jobs() { return jobs_; }
  /// These go on beside the others, so that a model and its environment can be dropped together.
  Jobs& environmentJobs() { return environment_jobs_; }
  Notices& notices() { return notices_; }

  Preferences preferences;
  std::optional<Hit> picked;
  Selection selection;
  Visibility visibility;
  bool playing = false;  ///< Time passes for the scene's cast.

 private:
  [[nodiscard]] bool onCpu() const { return device().properties().deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }
  void open(const ViewOptions& options);
  void adopt(const std::shared_ptr<Scene>& scene);
  void show(const std::shared_ptr<Scene>& scene);
  void present();
  void compare();

  Notices notices_;
  Target stand_in_;
  /// Its camera, clip, liveries, variant and `reference` are cleared once the first model has had them.
  ViewOptions options_;
  Presentation presentation_;
  Navigator navigator_;
  bool pivot_is_a_guess_ = false;
  bool continuous_ = false;
  std::uint32_t model_number_ = 0;
  std::shared_ptr<const MyrSource> source_;  ///< Of the scene, once it has been compared.
  glm::uvec2 compared_size_{0};              ///< That ordinary meshes were last asked for.
  std::uint64_t reported_stalls_ = 0;
  std::shared_ptr<Scene> scene_;
  std::vector<std::shared_ptr<Scene>> retired_;  ///< Scenes that were replaced while they compiled.
  Jobs environment_jobs_;
  Jobs jobs_;  ///< These two are last, so that their threads end before all that they use.
};

}  // namespace app::viewer
