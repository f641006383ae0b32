#include "viewer/section_tool.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

#include "viewer/sketch.h"

namespace app::viewer {
namespace {

constexpr ImU32 kSectionColor = IM_COL32(255, 140, 220, 255);

MyrPlane planeOf(const glm::dvec3& point, const glm::dvec3& normal) {
  return {{point.x, point.y, point.z}, {normal.x, normal.y, normal.z}};
}

glm::dvec3 middleOf(const Contents& contents) { return (contents.bounds_min + contents.bounds_max) / 2.0; }

/// How far the scene's box reaches from its middle, along a direction of unit length.
double reachOf(const Contents& contents, const glm::dvec3& direction) {
  return glm::dot(glm::abs(direction), contents.bounds_max - contents.bounds_min) / 2.0;
}

}  // namespace

void SectionTool::toggle(Session& session) {
  const glm::dvec3 along = glm::abs(Eye(session.navigator().camera()).forward);
  const Across level = along.x > along.z ? Across::kX : Across::kZ;
  const Across nearest = along.y > std::max(along.x, along.z) ? Across::kY : level;
  start(session, session.presentation().section ? Across::kNothing : nearest);
}

void SectionTool::start(Session& session, Across across) {
  across_ = across;
  if (across == Across::kNothing) {
    session.setSection(std::nullopt);
    return;
  }
  const Eye eye(session.navigator().camera());
  direction_ = across == Across::kView ? eye.forward : glm::dmat3(1.0)[static_cast<int>(across) - 1];
  const Bounds selected = session.selectionBounds();
  glm::dvec3 point =
      isEmpty(selected) ? middleOf(session.scene()->model()->contents) : (selected.min + selected.max) / 2.0;
  if (session.picked) point = glm::make_vec3(session.picked->pick.position);
  session.setSection(planeOf(point, glm::dot(point - eye.position, direction_) < 0.0 ? -direction_ : direction_));
}

void SectionTool::drawPanel(Session& session) {
  ImGui::SeparatorText("Section");
  const auto before = static_cast<int>(session.presentation().section ? across_ : Across::kNothing);
  const int across = segments("Across", before, std::array{"Off", "X", "Y", "Z", "View"});
  if (across != before) start(session, static_cast<Across>(across));
  const std::optional<MyrPlane> section = session.presentation().section;
  if (!section) {
    paragraph("Cuts the scene open at the point that was clicked, or else through its middle (K).");
    return;
  }

  const Contents& contents = session.scene()->model()->contents;
  const glm::dvec3 point = glm::make_vec3(section->point);
  const glm::dvec3 normal = glm::make_vec3(section->normal);
  const double middle = glm::dot(middleOf(contents), direction_);
  const double reach = reachOf(contents, direction_);
  const double least = middle - reach;
  const double most = middle + reach;
  const double was = glm::dot(point, direction_);
  double position = was;
  const std::string format = formatted("%.{}f m", decimalsFor(reach));
  if (ImGui::SliderScalar(row("Position").c_str(), ImGuiDataType_Double, &position, &least, &most, format.c_str(),
                          ImGuiSliderFlags_AlwaysClamp)) {
    session.setSection(planeOf(point + (direction_ * (position - was)), normal));
  }
  hint("Ctrl and a click lets you type it");

  const float width = shareOfRow(2);
  if (ImGui::Button("Flip", {width, 0.0F})) session.setSection(planeOf(point, -normal));
  hint("Keep the other side");
  ImGui::SameLine();
  ImGui::BeginDisabled(!session.picked);
  if (ImGui::Button("To the pick", {width, 0.0F}) && session.picked) {
    session.setSection(planeOf(glm::make_vec3(session.picked->pick.position), normal));
  }
  ImGui::EndDisabled();
  hint("Move it to the point that was clicked");
}

void SectionTool::drawOutline(const Session& session, const Area& picture) {
  const std::optional<MyrPlane>& section = session.presentation().section;
  if (!section) return;
  const Contents& contents = session.scene()->model()->contents;
  const glm::dvec3 normal = glm::make_vec3(section->normal);
  const glm::dvec3 middle = middleOf(contents);
  const glm::dvec3 center = middle + (normal * glm::dot(glm::make_vec3(section->point) - middle, normal));
  glm::dvec3 right = glm::normalize(glm::cross(normal, glm::dmat3(1.0)[std::abs(normal.y) > 0.99 ? 2 : 1]));
  glm::dvec3 up = glm::cross(right, normal);
  right *= 1.05 * reachOf(contents, right);
  up *= 1.05 * reachOf(contents, up);
  const Sketch sketch(session.navigator().camera(), picture);
  for (const double side : {-1.0, 1.0}) {
    sketch.line(center + (side * up) - right, center + (side * up) + right, kSectionColor);
    sketch.line(center + (side * right) - up, center + (side * right) + up, kSectionColor);
  }
}

}  // namespace app::viewer
