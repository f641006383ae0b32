#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "viewer/file_kinds.h"

namespace app::viewer {

/// Asks for a file: by browsing, or by typing its path.
class FileDialog {
 public:
  struct Request {
    std::string title;
    Extensions extensions;   ///< Of the files to list; the first is added to a new name that has none.
    std::string suggestion;  ///< A path to save to; empty to open a file.
    std::function<void(const std::string& path)> done;
  };

  void ask(Request request);
  void draw();

 private:
  struct Entry {
    auto operator<=>(const Entry&) const = default;

    bool is_file = false;
    std::string name;
  };

  void enter(const std::filesystem::path& folder);
  [[nodiscard]] std::filesystem::path chosenPath() const;
  /// Returns true if an entry was double-clicked.
  bool drawEntries();

  Request request_;
  bool opening_ = false;
  bool entered_ = false;  ///< A folder has just been listed, so the keyboard goes back to the name.
  std::filesystem::path folder_ = ".";
  std::vector<Entry> entries_;
  std::string name_;
};

}  // namespace app::viewer
