#pragma once

#include "viewer/material_panel.h"
#include "viewer/ruler.h"
#include "viewer/section_tool.h"
#include "viewer/tree_panel.h"

namespace app::viewer {

/// The bar to the right of the picture: the tree, and below it the materials and the tools. The session must have a
/// scene, for all of these.
class Inspector {
 public:
  /// Forgets all that belonged to the model before.
  void reset(const Model& model);
  /// Does what a key asks for, if it is one of the inspector's.
  void press(Session& session, ImGuiKeyChord key);
  /// Selects what was clicked in the picture, and shows its entry and its material. With Ctrl, it joins or leaves the
  /// selection.
  void click(Session& session, const std::optional<Hit>& hit);

  /// Until it is opened or closed by hand, it shows where that leaves room for the picture.
  [[nodiscard]] bool isOpen() const;
  void toggle() { open_ = !isOpen(); }
  void draw(Session& session, const Area& area);
  /// The selection's box, the section's outline and the ruler.
  void drawOver(const Session& session, const Area& picture) const;

  Ruler ruler;

 private:
  TreePanel tree_;
  MaterialPanel materials_;
  SectionTool section_;
  std::optional<bool> open_;
  bool raises_tools_ = false;
};

}  // namespace app::viewer
