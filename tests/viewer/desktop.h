#pragma once

#include <xcb/xcb.h>

#include <functional>
#include <memory>
#include <string>

#include "common/picture.h"
#include "support/files.h"
#include "viewer/process.h"

namespace test {

/// Asks again and again until `done`, and throws if that takes far too long.
void waitUntil(const std::string& what, const std::function<bool()>& done);

/// An X server of the test's own, with no window manager: a window opens at the top left, and has the keyboard while
/// the mouse is over it. All that fails here throws.
class Desktop {
 public:
  explicit Desktop(glm::uvec2 size);

  /// What to put before a program in a shell command, for it to run here.
  [[nodiscard]] std::string launcher() const;
  /// Sends real input events, and returns what it printed.
  std::string xdotool(const std::string& arguments) const;  // NOLINT(modernize-use-nodiscard)
  /// For programs that start after this. 96 is ordinary.
  void setDensity(int dots_per_inch) const;
  /// Drops a file on a window, as a file manager does: by XDND.
  void drop(xcb_window_t window, const std::string& path) const;
  [[nodiscard]] app::Picture capture() const;

 private:
  [[nodiscard]] xcb_atom_t atom(std::string_view name) const;
  void setProperty(xcb_window_t window, xcb_atom_t property, xcb_atom_t type, std::string_view text) const;

  glm::uvec2 size_;
  Folder folder_;
  Process server_;
  std::string display_;
  std::unique_ptr<xcb_connection_t, void (*)(xcb_connection_t*)> connection_{nullptr, xcb_disconnect};
  xcb_window_t root_ = XCB_NONE;
};

}  // namespace test
