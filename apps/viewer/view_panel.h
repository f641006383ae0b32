#pragma once

#include <optional>

#include "viewer/session.h"

namespace app::viewer {

/// The controls for the mode, the detail, the picture and the camera.
class ViewPanel {
 public:
  /// The session must have a scene.
  void draw(Session& session);

 private:
  struct BudgetSlider {
    /// `bytes` is what the renderer has now.
    void draw(Session& session, const char* label, double ViewOptions::* option, std::uint64_t bytes);

    std::optional<float> held_mib;  ///< While it is held, and until its renderer is ready.
  };

  void drawDetail(Session& session);

  BudgetSlider geometry_budget_;
  BudgetSlider texture_budget_;
};

}  // namespace app::viewer
