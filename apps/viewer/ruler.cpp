#include "viewer/ruler.h"

#include <glm/gtc/type_ptr.hpp>

#include <utility>

#include "viewer/sketch.h"

namespace app::viewer {

void Ruler::click(const Hit& hit, Notices& notices) {
  if (points_.size() == 2) points_.clear();
  points_.push_back(glm::make_vec3(hit.pick.position));
  if (points_.size() < 2) return;
  notices.add(Notices::Kind::kNews, "measured " + shortLength(glm::distance(points_[0], points_[1])));
}

void Ruler::putDown() {
  if (!std::exchange(active, false) || points_.size() < 2) points_.clear();
}

const char* Ruler::advice() const {
  return points_.size() == 1 ? "Click on the second point" : "Click on a point to measure from";
}

void Ruler::drawPanel() {
  ImGui::SeparatorText("Measure");
  const float width = shareOfRow(2);
  if (toggleButton("Pick two points", active, width)) active = !active;
  hint("T");
  ImGui::SameLine();
  ImGui::BeginDisabled(points_.empty());
  if (ImGui::Button("Clear", {width, 0.0F})) points_.clear();
  ImGui::EndDisabled();
  if (points_.size() < 2) return;

  const glm::dvec3 span = points_[1] - points_[0];
  const double length = glm::length(span);
  fact("Distance", shortLength(length), kWarningColor);
  fact("Each axis", shortPoint(glm::abs(span), length));
  fact("From", shortPoint(points_[0], length));
  fact("To", shortPoint(points_[1], length));
}

void Ruler::drawLine(const MyrCamera& camera, const Area& picture) const {
  const Sketch sketch(camera, picture);
  for (const glm::dvec3& point : points_) sketch.mark(point, kWarningColor);
  if (points_.size() < 2) return;
  sketch.line(points_[0], points_[1], kWarningColor);
  sketch.label((points_[0] + points_[1]) / 2.0, shortLength(glm::distance(points_[0], points_[1])), kWarningColor);
}

}  // namespace app::viewer
