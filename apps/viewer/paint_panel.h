#pragma once

#include <imgui.h>

#include <functional>
#include <string>
#include <vector>

#include "viewer/file_dialog.h"
#include "viewer/paint_editor.h"

namespace app::viewer {

/// The controls of the paint editor.
class PaintPanel {
 public:
  /// All three must outlive this.
  PaintPanel(Session& session, PaintEditor& editor, FileDialog& files);

  /// The session must have a scene, for these three.
  void draw();
  void askToSave();
  /// Makes an image the next decal.
  void takeImage(const std::string& path);

 private:
  enum class Page : std::uint8_t { kZones, kDecals };

  /// A shape, and a small picture of it among the font's glyphs.
  struct Stamp {
    SharedArt art;
    ImFontAtlasRectId icon;
  };

  void drawActions();
  Page choosePage(const Livery& livery);
  void drawZones(Livery& livery);
  void drawMask(Livery& livery);
  void drawStamps();
  void drawDecals(Livery& livery);
  /// `use` puts the image into the livery.
  void askForImage(const char* title, const std::function<void(Livery&, SharedArt)>& use);

  Session* session_;
  PaintEditor* editor_;
  FileDialog* files_;
  Page page_ = Page::kZones;
  std::vector<Stamp> stamps_;
  std::string number_ = "42";
  std::optional<std::size_t> zone_ = 0;  ///< That is being edited.
  bool dragging_ = false;                ///< The control that made the latest change is still held.
};

}  // namespace app::viewer
