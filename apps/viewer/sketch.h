#pragma once

#include <string>

#include "common/shadows.h"
#include "viewer/navigator.h"
#include "viewer/widgets.h"

namespace app::viewer {

/// Draws in the world, over the picture and under every card.
class Sketch {
 public:
  Sketch(const MyrCamera& camera, const Area& picture) : eye_(camera), picture_(picture) { ImGui::Begin("viewport"); }
  Sketch(Sketch&&) = delete;
  ~Sketch() { ImGui::End(); }

  void line(const glm::dvec3& from, const glm::dvec3& to, ImU32 color) const;
  void mark(const glm::dvec3& point, ImU32 color) const;
  void ball(const glm::dvec3& center, double radius, ImU32 color) const;
  /// Only the ends of its edges, which leaves what is in it to be seen.
  void corners(const Bounds& box, ImU32 color) const;
  /// Just above a point.
  void label(const glm::dvec3& point, const std::string& words, ImU32 color) const;

 private:
  [[nodiscard]] ImVec2 toScreen(const glm::dvec3& view) const;

  Eye eye_;
  Area picture_;
};

}  // namespace app::viewer
