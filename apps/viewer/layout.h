#pragma once

#include <optional>
#include <span>
#include <string>

#include "viewer/animation_panel.h"
#include "viewer/inspector.h"
#include "viewer/paint_panel.h"
#include "viewer/stats_panel.h"
#include "viewer/view_panel.h"
#include "viewer/viewport.h"
#include "viewer/world_panel.h"

namespace app::viewer {

/// The whole interface: a side bar of tabs, the picture and what floats over it, the inspector, and the keys.
class Layout {
 public:
  /// `session` must outlive this.
  explicit Layout(Session& session) : session_(&session), editor_(session), paint_(session, editor_, files_) {}
  Layout(Layout&&) = delete;

  /// `keys` went down since the frame before.
  void draw(std::span<const ImGuiKeyChord> keys);
  /// Takes a model, an environment, a livery or an image for a decal, by its extension.
  void open(const std::string& path);

  [[nodiscard]] std::string title() const;
  [[nodiscard]] bool wantsToQuit() const { return quit_; }

 private:
  /// In the order of their keys.
  enum class Tab : std::uint8_t { kView, kPaint, kStats, kAnimate, kWorld, kLight };

  void askToOpen();
  void askForEnvironment();
  void press(ImGuiKeyChord key);
  void pressOnScene(ImGuiKeyChord key);
  void pressForMode(ImGuiKeyChord key);
  void takeTool(WorldPanel::Tool tool);
  void drawSideBar(const Area& area);
  void drawTabs();
  void drawWelcome(const Area& area);
  void drawPicture(const Area& area);
  /// Leaves only the tool that was taken last.
  void settleTools();
  void click(glm::vec2 place);
  void drawToolCard(const Area& area) const;

  Session* session_;
  FileDialog files_;
  PaintEditor editor_;
  Viewport viewport_;
  ViewPanel view_;
  PaintPanel paint_;
  StatsPanel stats_;
  AnimationPanel animation_;
  WorldPanel world_;
  Inspector inspector_;
  std::uint32_t model_number_ = 0;
  std::optional<Tab> raised_;  ///< A tab to bring to the front.
  bool was_measuring_ = false;
  bool hidden_ = false;
  bool help_ = false;
  bool quit_ = false;
};

}  // namespace app::viewer
