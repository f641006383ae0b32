#include "viewer/sketch.h"

#include <utility>

namespace app::viewer {

void Sketch::line(const glm::dvec3& from, const glm::dvec3& to, ImU32 color) const {
  glm::dvec3 front = eye_.toView(from);
  glm::dvec3 back = eye_.toView(to);
  if (front.z > back.z) std::swap(front, back);
  if (back.z <= eye_.lens.near_plane) return;
  const double nearest = 1.0e-2 * back.z;
  if (front.z < nearest) front = glm::mix(front, back, (nearest - front.z) / (back.z - front.z));
  ImGui::GetWindowDrawList()->AddLine(toScreen(front), toScreen(back), color, em(0.12F));
}

void Sketch::mark(const glm::dvec3& point, ImU32 color) const {
  const glm::dvec3 view = eye_.toView(point);
  if (view.z <= eye_.lens.near_plane) return;
  ImGui::GetWindowDrawList()->AddCircle(toScreen(view), em(0.45F), IM_COL32_BLACK, 0, em(0.27F));
  ImGui::GetWindowDrawList()->AddCircle(toScreen(view), em(0.45F), color, 0, em(0.13F));
}

void Sketch::ball(const glm::dvec3& center, double radius, ImU32 color) const {
  const glm::dvec3 view = eye_.toView(center);
  if (view.z <= radius) return;
  const auto pixels = static_cast<float>(radius / (2.0 * eye_.halfHeightAt(view.z))) * picture_.size.y;
  ImGui::GetWindowDrawList()->AddCircle(toScreen(view), pixels, color, 0, em(0.13F));
}

void Sketch::corners(const Bounds& box, ImU32 color) const {
  constexpr double kShare = 0.15;
  const auto cornerAt = [&](int bits) { return glm::mix(box.min, box.max, glm::bvec3(bits & 1, bits & 2, bits & 4)); };
  for (int corner = 0; corner < 8; ++corner) {
    for (const int axis : {1, 2, 4}) {
      line(cornerAt(corner), glm::mix(cornerAt(corner), cornerAt(corner ^ axis), kShare), color);
    }
  }
}

void Sketch::label(const glm::dvec3& point, const std::string& words, ImU32 color) const {
  const glm::dvec3 view = eye_.toView(point);
  if (view.z <= eye_.lens.near_plane) return;
  const glm::vec2 size = toGlm(ImGui::CalcTextSize(words.c_str()));
  const glm::vec2 corner = glm::floor(toGlm(toScreen(view)) - glm::vec2(size.x / 2.0F, em(1.8F)));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(toIm(corner - em(0.25F)), toIm(corner + size + em(0.25F)),
                     ImGui::GetColorU32(ImGuiCol_WindowBg, 0.88F), em(0.3F));
  list.AddText(toIm(corner), color, words.c_str());
}

ImVec2 Sketch::toScreen(const glm::dvec3& view) const {
  return toIm(picture_.corner + (picture_.size / 2.0F) + (glm::vec2(eye_.project(view)) * picture_.size.y));
}

}  // namespace app::viewer
