#include "viewer/viewport.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace app::viewer {
namespace {

constexpr float kClickSlack = 4.0F;
/// In distances to the pivot, a second.
constexpr double kFlyingSpeed = 0.6;
constexpr double kHurry = 4.0;

double axis(ImGuiKey less, ImGuiKey more) {
  return (ImGui::IsKeyDown(more) ? 1.0 : 0.0) - (ImGui::IsKeyDown(less) ? 1.0 : 0.0);
}

glm::vec2 placeIn(const Area& area, glm::vec2 pixel) { return (pixel - area.corner + 0.5F) / area.size; }

void drag(Session& session, ImGuiMouseButton button, glm::dvec2 by) {
  const bool flying = session.preferences.flying;
  Navigator& navigator = session.steer();
  if (button == ImGuiMouseButton_Middle || (!flying && (button == ImGuiMouseButton_Right || ImGui::GetIO().KeyShift))) {
    navigator.pan(by);
  } else if (flying) {
    navigator.look(by);
  } else {
    navigator.orbit(by);
  }
}

void turnWheel(Session& session, float notches) {
  Preferences& preferences = session.preferences;
  if (preferences.flying) {
    preferences.flying_speed = std::clamp(preferences.flying_speed * std::pow(1.3F, notches), 0.01F, 100.0F);
  } else {
    session.steer().zoom(notches);
  }
}

/// Lets the mouse move the line between the two halves. Returns true if it is on it.
bool dragDivider(float& divider, const Area& area) {
  const float grip = em(0.5F);
  ImGui::SetCursorScreenPos(toIm(area.corner + glm::vec2((divider * area.size.x) - grip, 0.0F)));
  ImGui::InvisibleButton("divider", {2.0F * grip, area.size.y});
  if (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) {
    divider = std::clamp((ImGui::GetMousePos().x - area.corner.x) / area.size.x, 0.02F, 0.98F);
  }
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  return lit;
}

void drawPictures(const Scene& scene, const Area& area, float divider, bool divider_lit) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const glm::vec2 end = area.corner + area.size;
  list.AddImage(scene.canvas()->texture(), toIm(area.corner), toIm(end));
  if (!scene.ordinary()) return;
  const float x = area.corner.x + (divider * area.size.x);
  const ImU32 color = divider_lit ? kAccentColor : kTextColor;
  list.AddImage(scene.ordinary()->canvas.texture(), {x, area.corner.y}, toIm(end), {divider, 0.0F});
  list.AddRectFilled({x - em(0.07F), area.corner.y}, {x + em(0.07F), end.y}, color);
  const float middle = area.corner.y + (area.size.y / 2.0F);
  list.AddRectFilled({x - em(0.3F), middle - em(1.2F)}, {x + em(0.3F), middle + em(1.2F)}, color, em(0.3F));
}

}  // namespace

Viewport::Events Viewport::draw(Session& session, const Area& area, Mouse mouse) {
  Scene& scene = *session.scene();
  ImGui::SetNextWindowPos(toIm(area.corner));
  ImGui::SetNextWindowSize(toIm(area.size));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0.0F, 0.0F});
  ImGui::Begin("viewport", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();

  const bool divider_lit = scene.ordinary() && dragDivider(session.preferences.divider, area);
  Events events = followMouse(session, area, mouse);
  followKeys(session);
  events.drew = session.isDrawing();
  if (events.drew) scene.draw(session.navigator().camera());
  drawPictures(scene, area, session.preferences.divider, divider_lit);
  ImGui::End();
  return events;
}

void Viewport::takePress() {
  for (const ImGuiMouseButton button : {ImGuiMouseButton_Left, ImGuiMouseButton_Right, ImGuiMouseButton_Middle}) {
    if (ImGui::IsMouseClicked(button)) held_ = button;
  }
  dragged_ = false;
  double_click_ = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
}

std::optional<glm::vec2> Viewport::dragTool(const Area& area, bool pressed) {
  const ImGuiIO& io = ImGui::GetIO();
  if (!ImGui::IsItemActive()) held_.reset();
  if (!ImGui::IsMousePosValid()) return std::nullopt;
  return placeIn(area, toGlm(pressed ? io.MouseClickedPos[ImGuiMouseButton_Left] : io.MousePos));
}

Viewport::Events Viewport::followMouse(Session& session, const Area& area, Mouse mouse) {
  const ImGuiIO& io = ImGui::GetIO();
  ImGui::SetCursorScreenPos(toIm(area.corner));
  ImGui::InvisibleButton("picture", toIm(area.size), ImGuiButtonFlags_MouseButtonMask_);
  if (ImGui::IsItemHovered() && io.MouseWheel != 0.0F) turnWheel(session, io.MouseWheel);
  const bool pressed = ImGui::IsItemActivated();
  if (pressed) takePress();
  if (mouse == Mouse::kDrags && held_ == ImGuiMouseButton_Left) return {.held = dragTool(area, pressed)};
  if (pressed || !held_) return {};

  // On a slow frame, a whole drag and its end arrive together.
  const ImGuiMouseButton button = *held_;
  const glm::vec2 start = toGlm(io.MouseClickedPos[button]);
  if (ImGui::IsMousePosValid()) {
    const glm::vec2 step = dragged_ ? toGlm(io.MouseDelta) : toGlm(io.MousePos) - start;
    dragged_ = dragged_ || glm::length(step) > kClickSlack;
    if (dragged_ && step != glm::vec2(0.0F)) drag(session, button, step / area.size.y);
  }
  if (ImGui::IsItemActive()) return {};

  held_.reset();
  if (dragged_ || button != ImGuiMouseButton_Left) return {};
  const glm::vec2 place = placeIn(area, start);
  if (!double_click_ || mouse == Mouse::kClicks) return {.click = place};
  if (const auto hit = session.pick(place)) session.steer().pivotOn(glm::make_vec3(hit->pick.position));
  return {};
}

void Viewport::followKeys(Session& session) {
  const ImGuiIO& io = ImGui::GetIO();
  const glm::dvec3 direction(axis(ImGuiKey_A, ImGuiKey_D), axis(ImGuiKey_Q, ImGuiKey_E), axis(ImGuiKey_S, ImGuiKey_W));
  const bool moving = direction != glm::dvec3(0.0) && !io.WantTextInput && !io.KeyCtrl;
  const double seconds = clock_.step(moving, 1.0 / 60.0);
  if (!moving) return;
  const double speed = kFlyingSpeed * session.preferences.flying_speed * (io.KeyShift ? kHurry : 1.0);
  session.steer().fly(direction * speed * seconds);
}

}  // namespace app::viewer
