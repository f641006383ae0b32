#include "viewer/inspector.h"

#include <utility>

#include "viewer/sketch.h"

namespace app::viewer {
namespace {

constexpr float kRoomyEms = 76.0F;
constexpr float kTreeShare = 0.42F;
constexpr ImU32 kSelectionColor = IM_COL32(235, 238, 245, 220);

}  // namespace

void Inspector::reset(const Model& model) {
  tree_.reset(model.outline);
  materials_.reset(model);
  ruler = {};
}

void Inspector::press(Session& session, ImGuiKeyChord key) {
  if (key == (ImGuiMod_Ctrl | ImGuiKey_H)) session.visibility.toggleHidden(session.selection.entries());
  if (key == ImGuiKey_I) session.visibility.toggleIsolated(session.selection.entries());
  if (key == ImGuiKey_U) session.visibility.showAll();
  if (key == ImGuiKey_F8) toggle();
  if (key == ImGuiKey_K) section_.toggle(session);
  if (key == ImGuiKey_T) ruler.active = !ruler.active;
  raises_tools_ = raises_tools_ || key == ImGuiKey_K || key == ImGuiKey_T;
  if (key == (ImGuiMod_Ctrl | ImGuiKey_F)) {
    open_ = true;
    tree_.startSearch();
  }
}

void Inspector::click(Session& session, const std::optional<Hit>& hit) {
  if (!ImGui::GetIO().KeyCtrl) session.select({});
  session.picked = hit;
  if (!hit) return;
  session.selection.toggle(hit->entry);
  tree_.reveal(session.scene()->model()->outline, hit->entry);
  materials_.choose(hit->pick.material);
}

bool Inspector::isOpen() const { return open_.value_or(ImGui::GetMainViewport()->Size.x >= em(kRoomyEms)); }

void Inspector::draw(Session& session, const Area& area) {
  beginBar("inspector", area);
  ImGui::BeginChild("tree", {0.0F, std::floor(kTreeShare * area.size.y)}, ImGuiChildFlags_ResizeY);
  tree_.draw(session);
  ImGui::EndChild();

  const auto drawTools = [&] {
    section_.drawPanel(session);
    ruler.drawPanel();
  };
  tabs(std::array{TabPage{"Material", false, [&] { materials_.draw(session); }},
                  TabPage{"Section, measure", std::exchange(raises_tools_, false), drawTools}});
  ImGui::End();
}

void Inspector::drawOver(const Session& session, const Area& picture) const {
  const MyrCamera& camera = session.navigator().camera();
  if (const Bounds bounds = session.selectionBounds(); !isEmpty(bounds)) {
    Sketch(camera, picture).corners(bounds, kSelectionColor);
  }
  SectionTool::drawOutline(session, picture);
  ruler.drawLine(camera, picture);
}

}  // namespace app::viewer
