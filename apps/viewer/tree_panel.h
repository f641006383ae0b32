#pragma once

#include <optional>
#include <string>
#include <vector>

#include "viewer/session.h"

namespace app::viewer {

/// The scene's outline, with its search. Only the rows in sight cost time in a frame.
class TreePanel {
 public:
  /// Forgets all that belonged to the model before.
  void reset(const Outline& outline);
  /// Unfolds what is above an entry, and scrolls to it.
  void reveal(const Outline& outline, std::uint32_t entry);
  /// Gives the search the keyboard.
  void startSearch() { starts_search_ = true; }

  /// Fills what is left of the window. The session must have a scene.
  void draw(Session& session);

 private:
  void drawSearch(Session& session);
  void listRows(const Outline& outline);
  void drawRows(Session& session);
  void drawRow(Session& session, std::size_t row);
  void click(Session& session, std::size_t row);

  std::string search_;
  std::vector<std::uint32_t> found_;
  std::vector<bool> unfolded_;
  std::vector<std::uint32_t> rows_;  ///< Entries, in the outline's order.
  bool rows_are_stale_ = true;
  bool starts_search_ = false;
  std::uint32_t anchor_ = 0;  ///< The entry that a click with Shift selects from.
  std::optional<std::uint32_t> revealed_;
};

}  // namespace app::viewer
