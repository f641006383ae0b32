#include "viewer/layout.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "viewer/file_kinds.h"
#include "viewer/light_panel.h"
#include "viewer/modes.h"
#include "viewer/overlays.h"

namespace app::viewer {
namespace {

using Tool = PaintEditor::Tool;
using WorldTool = WorldPanel::Tool;

constexpr float kSideBarEms = 22.0F;

struct Demo {
  const char* input;
  const char* about;
};

constexpr std::array kDemos{Demo{"demo:hangar", "Lacquered mechs under hundreds of lights"},
                            Demo{"demo:valley", "A lake, mountains and a forest"},
                            Demo{"demo:city", "Twelve billion triangles, streamed"},
                            Demo{"demo:shore", "Four billion texels, streamed"},
                            Demo{"demo:mechs", "Two hundred mechs on the march"},
                            Demo{"demo:forest", "Woods to push over, walls to shoot"},
                            Demo{"demo:box", "Rough at every scale: keep zooming"}};

void listDemos(Session& session) {
  for (const Demo& demo : kDemos) {
    if (ImGui::Selectable(demo.input)) session.open(demo.input);
    ImGui::SameLine(em(8.0F));
    text(demo.about, kFaintColor);
  }
}

constexpr ImGuiKeyChord ctrl(ImGuiKeyChord key) { return key | ImGuiMod_Ctrl; }

std::string sceneNameOf(const Scene& scene) {
  return printable(std::filesystem::path(scene.model()->input).filename().string());
}

}  // namespace

std::string Layout::title() const {
  return session_->scene() != nullptr ? sceneNameOf(*session_->scene()) + " - Myriad" : "Myriad";
}

void Layout::open(const std::string& path) {
  if (hasExtension(path, kEnvironmentExtensions)) {
    session_->openEnvironment(path);
    raised_ = Tab::kLight;
  } else if (!hasExtension(path, kLiveryExtensions) && !hasExtension(path, kImageExtensions)) {
    session_->open(path);
  } else if (session_->scene() == nullptr) {
    session_->notices().add(Notices::Kind::kError, formatted("{}: open a model first, to paint it with this", path));
  } else {
    raised_ = Tab::kPaint;
    if (hasExtension(path, kLiveryExtensions)) {
      editor_.load(path);
    } else {
      paint_.takeImage(path);
    }
  }
}

void Layout::askToOpen() {
  static constexpr auto kExtensions = [] {
    std::array<const char*, kModelExtensions.size() + kEnvironmentExtensions.size()> all{};
    std::ranges::copy(kEnvironmentExtensions, std::ranges::copy(kModelExtensions, all.begin()).out);
    return all;
  }();
  files_.ask({"Open a model or an environment", kExtensions, "", std::bind_front(&Layout::open, this)});
}

void Layout::askForEnvironment() {
  files_.ask({"Open an environment", kEnvironmentExtensions, "", std::bind_front(&Layout::open, this)});
}

void Layout::draw(std::span<const ImGuiKeyChord> keys) {
  if (std::exchange(model_number_, session_->modelNumber()) != session_->modelNumber()) {
    editor_.reset();
    stats_.clear();
    inspector_.reset(*session_->scene()->model());
    world_.reset(session_->scene()->model()->contents);
  }
  if (!ImGui::GetIO().WantTextInput && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
    for (const ImGuiKeyChord key : keys) press(key);
  }

  const Area window{.size = toGlm(ImGui::GetMainViewport()->Size)};
  const float bar = hidden_ ? 0.0F : std::floor(std::min(em(kSideBarEms), 0.6F * window.size.x));
  const bool inspects = !hidden_ && inspector_.isOpen();
  const float inspector = inspects ? std::floor(std::min(em(kSideBarEms), 0.7F * (window.size.x - bar))) : 0.0F;
  const Area picture{{bar, 0.0F}, {window.size.x - bar - inspector, window.size.y}};
  const glm::vec2 density = toGlm(ImGui::GetIO().DisplayFramebufferScale) * session_->preferences.resolution;
  session_->setPictureSize(glm::max(glm::round(picture.size * density), 1.0F));
  session_->setContinuous(false);

  const bool has_scene = session_->scene() != nullptr;
  if (has_scene && !hidden_) drawSideBar({.size = {bar, window.size.y}});
  if (has_scene && inspects)
    inspector_.draw(*session_, {{window.size.x - inspector, 0.0F}, {inspector, window.size.y}});
  if (has_scene) drawPicture(picture);
  if (!has_scene && !session_->jobs().status()) drawWelcome(window);
  if (help_) drawHelp(has_scene ? picture : window);
  drawMessages(*session_, has_scene ? picture : window);
  files_.draw();
}

void Layout::press(ImGuiKeyChord key) {
  if (key == ctrl(ImGuiKey_Q)) quit_ = true;
  if (key == ctrl(ImGuiKey_O)) askToOpen();
  if (key == ImGuiKey_F1) help_ = !help_;
  if (key == ImGuiKey_Escape) {
    help_ = false;
    editor_.tool = Tool::kNone;
    world_.tool = WorldTool::kNone;
    inspector_.ruler.putDown();
    session_->select({});
    session_->notices().dismissErrors();
  }
  if (session_->scene() == nullptr) return;
  pressOnScene(key);
  pressForMode(key);
  inspector_.press(*session_, key);
}

void Layout::pressOnScene(ImGuiKeyChord key) {
  if (key >= ImGuiKey_F2 && key <= ImGuiKey_F7) raised_ = static_cast<Tab>(key - ImGuiKey_F2);
  if (key == ImGuiKey_B) takeTool(WorldTool::kPush);
  if (key == ImGuiKey_X) takeTool(WorldTool::kFire);
  if (key == ImGuiKey_M) WorldPanel::mend(*session_);
  if (key == ImGuiKey_Space) AnimationPanel::togglePlaying(*session_);
  if (key == ImGuiKey_H) hidden_ = !hidden_;
  if (key == ImGuiKey_C) session_->preferences.flying = !session_->preferences.flying;
  if (key == ImGuiKey_F) session_->frameSelection();
  if (key == (ImGuiMod_Shift | ImGuiKey_F)) session_->frameScene();
  if (key == ImGuiKey_L) session_->toggleFrozenCut();
  if (key == ImGuiKey_V) session_->toggleComparison();
  if (key == ImGuiKey_P) session_->saveScreenshot();
  if (key == ImGuiKey_R) editor_.randomise();
  if (key == ctrl(ImGuiKey_Z)) editor_.undo();
  if (key == ctrl(ImGuiKey_S) && editor_.count() > 0) paint_.askToSave();
  if (key == ImGuiKey_N) {
    editor_.tool = editor_.tool == Tool::kPlace ? Tool::kNone : Tool::kPlace;
    raised_ = Tab::kPaint;
  }
}

void Layout::pressForMode(ImGuiKeyChord key) {
  constexpr int kCount = kModeTitles.size();
  const int before = session_->look().mode;
  int mode = before;
  if (key >= ImGuiKey_0 && key <= ImGuiKey_9) mode = key == ImGuiKey_0 ? 9 : key - ImGuiKey_1;
  if (key == ImGuiKey_LeftBracket) mode = (before + kCount - 1) % kCount;
  if (key == ImGuiKey_RightBracket) mode = (before + 1) % kCount;
  if (mode != before) session_->setMode(static_cast<MyrMode>(mode));
}

void Layout::takeTool(WorldTool tool) {
  if (session_->scene()->world() == nullptr) {
    session_->notices().add(Notices::Kind::kWarning, "this scene has no plants, and nothing that is made of pieces");
    return;
  }
  editor_.tool = Tool::kNone;
  world_.toggle(tool);
  raised_ = Tab::kWorld;
}

void Layout::drawSideBar(const Area& area) {
  beginBar("side bar", area);
  ImGui::PushFont(nullptr, 1.25F * ImGui::GetStyle().FontSizeBase);
  text(sceneNameOf(*session_->scene()));
  ImGui::PopFont();
  hint(printable(session_->scene()->model()->input));

  ImGui::PushStyleVarX(ImGuiStyleVar_ItemSpacing, em(0.15F));
  ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, 0.0F);
  const ImVec2 size(shareOfRow(5), 0.0F);
  if (ImGui::Button("Open", size)) askToOpen();
  hint("Or drop a file on the window (Ctrl+O)");
  ImGui::SameLine();
  if (ImGui::Button("Demos", size)) ImGui::OpenPopup("demos");
  ImGui::SameLine();
  if (ImGui::Button("Capture", size)) session_->saveScreenshot();
  hint("Save the picture as a PNG in the current folder (P)");
  ImGui::SameLine();
  if (ImGui::Button("Inspect", size)) inspector_.toggle();
  hint("The tree, the materials, the section and the ruler (F8)");
  ImGui::SameLine();
  if (ImGui::Button("Help", size)) help_ = !help_;
  ImGui::PopStyleVar(2);
  if (ImGui::BeginPopup("demos")) {
    listDemos(*session_);
    ImGui::EndPopup();
  }
  ImGui::Spacing();
  drawTabs();
  ImGui::End();
}

void Layout::drawTabs() {
  std::vector<TabPage> pages;
  const auto add = [&](Tab which, const char* label, std::function<void()> panel) {
    pages.push_back({label, raised_ == which, std::move(panel)});
  };
  add(Tab::kView, "View", [&] { view_.draw(*session_); });
  add(Tab::kLight, "Light", [&] { drawLightPanel(*session_, [&] { askForEnvironment(); }); });
  add(Tab::kPaint, "Paint", [&] { paint_.draw(); });
  add(Tab::kStats, "Stats", [&] { stats_.draw(*session_); });
  if (AnimationPanel::appliesTo(*session_->scene())) {
    add(Tab::kAnimate, "Animate", [&] { AnimationPanel::draw(*session_); });
  }
  if (session_->scene()->world() != nullptr) {
    add(Tab::kWorld, "World", [&] {
      const WorldTool before = world_.tool;
      world_.draw(*session_);
      if (world_.tool != before) editor_.tool = Tool::kNone;
    });
  }
  raised_.reset();
  tabs(pages);
}

void Layout::drawWelcome(const Area& area) {
  beginCard("welcome", area, {0.5F, 0.4F}, true);
  ImGui::PushFont(nullptr, 2.4F * ImGui::GetStyle().FontSizeBase);
  text("Myriad");
  ImGui::PopFont();
  text("Drop a model on this window.");
  text(listed({kModelExtensions.begin(), kModelExtensions.end()}), kFaintColor);
  ImGui::Spacing();
  if (toggleButton("Open a file...", true, em(10.0F))) askToOpen();
  ImGui::SeparatorText("Or try a demo");
  listDemos(*session_);
  ImGui::End();
}

void Layout::drawPicture(const Area& area) {
  // In the order of WorldPanel::Tool.
  constexpr std::array kMice{Viewport::Mouse::kFree, Viewport::Mouse::kDrags, Viewport::Mouse::kClicks};
  const bool has_world = session_->scene()->world() != nullptr;
  settleTools();
  animation_.advance(*session_);
  if (has_world) world_.advance(*session_);
  const Viewport::Mouse mouse =
      inspector_.ruler.active ? Viewport::Mouse::kClicks : kMice.at(static_cast<std::size_t>(world_.tool));
  const Viewport::Events events = viewport_.draw(*session_, area, mouse);
  if (events.drew) stats_.record(session_->scene()->stats());
  if (has_world) world_.useTool(*session_, area, events.held, events.click);
  if (events.click && world_.tool == WorldTool::kNone) click(*events.click);
  if (hidden_) return;

  drawFrozenCamera(*session_, area);
  inspector_.drawOver(*session_, area);
  if (world_.tool == WorldTool::kNone) drawPick(*session_, area);
  if (world_.tool == WorldTool::kPush) drawPusher(*session_, area);
  if (world_.tool == WorldTool::kFire) drawShot(*session_, area);
  drawStatus(*session_, area);
  drawLegend(session_->scene()->shown().look.mode, area);
  drawToolCard(area);
}

void Layout::settleTools() {
  bool& measuring = inspector_.ruler.active;
  if (measuring && !was_measuring_) {
    editor_.tool = Tool::kNone;
    world_.tool = WorldTool::kNone;
  }
  if (editor_.tool != Tool::kNone) world_.tool = WorldTool::kNone;
  was_measuring_ = measuring = measuring && editor_.tool == Tool::kNone && world_.tool == WorldTool::kNone;
}

void Layout::click(glm::vec2 place) {
  const bool paints = editor_.tool != Tool::kNone;
  const std::optional<Hit> hit = session_->pick(place, paints ? AtGlass::kPasses : AtGlass::kStops);
  if (inspector_.ruler.active) {
    if (hit) inspector_.ruler.click(*hit, session_->notices());
    return;
  }
  inspector_.click(*session_, paints ? std::nullopt : hit);
  if (hit) editor_.click(*hit);
}

void Layout::drawToolCard(const Area& area) const {
  const char* advice = nullptr;
  if (editor_.tool == Tool::kPlace) advice = "Click on the model to place a decal";
  if (editor_.tool == Tool::kMove) advice = "Click where the decal should go";
  if (world_.tool == WorldTool::kPush) advice = "Drag to push";
  if (world_.tool == WorldTool::kFire) advice = "Click to fire";
  if (inspector_.ruler.active) advice = inspector_.ruler.advice();
  if (advice == nullptr) return;
  beginCard("tool", area, {0.0F, 0.0F});
  text(advice, kAccentColor);
  text("Esc stops", kFaintColor);
  ImGui::End();
}

}  // namespace app::viewer
