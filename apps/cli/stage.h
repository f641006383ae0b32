#pragma once

#include <algorithm>
#include <deque>
#include <memory>

#include "cli/view_options.h"
#include "commands/placement.h"
#include "common/contents.h"
#include "common/json.h"
#include "host/renderer.h"
#include "host/target.h"

namespace app::cli {

/// Whether a frame missed the error that was asked for. The renderer takes one of zero as a millionth.
inline bool isCoarser(const FrameStats& frame, float pixel_error) {
  return frame.view.achieved_pixel_error > std::max(pixel_error, 1.0e-6F);
}

/// The inputs, loaded and ready to draw as the options say.
class Stage {
 public:
  /// `options` must outlive this.
  Stage(const ViewOptions& options, bool timed, bool has_linear_color = false);

  [[nodiscard]] const std::string& input() const { return options_->input; }
  /// The first input's, with the bounds of them all.
  [[nodiscard]] const Contents& contents() const { return contents_; }
  [[nodiscard]] const MyrCamera& camera() const { return camera_; }
  [[nodiscard]] const Target& target() const { return target_; }
  [[nodiscard]] std::string deviceName() const { return device_.properties().deviceName; }
  [[nodiscard]] bool onCpu() const { return device_.properties().deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }
  /// As the renderer was given it.
  [[nodiscard]] Look look() const;
  Renderer& renderer() { return *renderer_; }

  /// These three are only for virtual geometry.
  void resize(glm::uvec2 size);
  [[nodiscard]] Surfaces drawSurfaces(const MyrCamera& camera) const { return virtual_->drawSurfaces(camera); }
  /// Numbers each character and each other node that shows a mesh from 1, as its user data. Returns what they are.
  Json numberInstances();

  /// Of the longest clip that plays; none if there is none.
  [[nodiscard]] std::optional<double> clipSeconds() const;
  /// Whether time changes what it shows.
  [[nodiscard]] bool isAnimated() const;
  /// Moves any animation and plants on.
  void advance(double seconds);
  /// Moves any animation and plants on by a sixtieth of a second, and draws. Both count in the time on the CPU.
  FrameStats drawNext(const MyrCamera& camera);

  /// The keys that `--stats` and `bench --json` share.
  [[nodiscard]] Json describe(const FrameStats& stats) const;
  /// Fails if a page could not be loaded, or the validation layers complained.
  void checkHealth(const FrameStats& stats) const;

 private:
  /// None for a page source.
  [[nodiscard]] const MyrContents* model() const;
  void setUpVirtualGeometry(bool timed);
  /// Also sets the look.
  void setUpLights(bool timed);
  /// Fails unless an input after the first has it.
  void checkVariantAmongMore(const std::string& variant) const;
  void placeMore(const std::shared_ptr<const OpenInput>& input);
  [[nodiscard]] std::vector<const Cast*> casts() const;

  const ViewOptions* options_;
  std::vector<Livery> liveries_;
  ValidationLog validation_;
  Device device_;
  myriad::Source source_;  ///< Open for ordinary meshes.
  myriad::Asset asset_;    ///< Open for virtual geometry or levels of detail, unless the input is a page source.
  Contents contents_;
  std::optional<Cast> cast_;
  std::vector<std::shared_ptr<const OpenInput>> more_;  ///< The inputs after the first.
  MyrCamera camera_;
  Look look_;  ///< Without the sun that one of `more_` may give it.
  Target target_;
  std::unique_ptr<Renderer> renderer_;
  VirtualRenderer* virtual_ = nullptr;  ///< The same, unless it draws ordinary meshes.
  std::deque<Placement> placements_;    ///< One for each of `more_`.
  Contents no_instances_;               ///< For a world whose plants are all among those.
  std::unique_ptr<World> world_;        ///< None for ordinary meshes, or if nothing can sway or break.
};

}  // namespace app::cli
