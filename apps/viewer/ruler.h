#pragma once

#include <vector>

#include "viewer/session.h"
#include "viewer/widgets.h"

namespace app::viewer {

/// Measures between two points that are clicked.
class Ruler {
 public:
  /// After two, the next starts again.
  void click(const Hit& hit, Notices& notices);
  /// Stops measuring; or if it had stopped, drops its points.
  void putDown();
  [[nodiscard]] const char* advice() const;

  void drawPanel();
  /// Its points, the line between them, and its length.
  void drawLine(const MyrCamera& camera, const Area& picture) const;

  bool active = false;  ///< Clicks on the picture go to it.

 private:
  std::vector<glm::dvec3> points_;
};

}  // namespace app::viewer
