#include "viewer/file_dialog.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

#include "common/terminal.h"
#include "viewer/widgets.h"

namespace app::viewer {

namespace fs = std::filesystem;

void FileDialog::ask(Request request) {
  request_ = std::move(request);
  opening_ = true;
  const fs::path suggestion = request_.suggestion;
  enter(suggestion.has_parent_path() ? suggestion.parent_path() : folder_);
  name_ = suggestion.filename();
}

void FileDialog::enter(const fs::path& folder) {
  std::error_code ignored;
  folder_ = fs::weakly_canonical(folder, ignored);
  entered_ = true;
  entries_.clear();
  for (fs::directory_iterator each(folder_, ignored); each != fs::directory_iterator(); each.increment(ignored)) {
    std::error_code broken;
    const Entry entry{.is_file = !each->is_directory(broken), .name = each->path().filename()};
    const bool wanted = !entry.is_file || hasExtension(entry.name, request_.extensions);
    if (wanted && !entry.name.starts_with('.')) entries_.push_back(entry);
  }
  std::ranges::sort(entries_);
  if (folder_.has_relative_path()) entries_.insert(entries_.begin(), {.name = ".."});
}

fs::path FileDialog::chosenPath() const {
  fs::path path = folder_ / name_;
  std::error_code ignored;
  const bool is_new = !request_.suggestion.empty() && !fs::is_directory(path, ignored);
  if (is_new && !path.has_extension()) path += request_.extensions.front();
  return path;
}

bool FileDialog::drawEntries() {
  bool twice = false;
  ImGui::BeginChild("entries", {0.0F, -2.0F * ImGui::GetFrameHeightWithSpacing()}, ImGuiChildFlags_FrameStyle);
  for (const Entry& entry : entries_) {
    ImGui::PushID(&entry);
    const ImVec2 start = ImGui::GetCursorPos();
    if (ImGui::Selectable("##entry", entry.name == name_, ImGuiSelectableFlags_AllowDoubleClick)) {
      name_ = entry.name;
      twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    }
    ImGui::SetCursorPos(start);
    text(printable(entry.name) + (entry.is_file ? "" : "/"), entry.is_file ? kTextColor : kAccentColor);
    ImGui::PopID();
  }
  ImGui::EndChild();
  return twice;
}

void FileDialog::draw() {
  const std::string id = request_.title + "###files";
  if (std::exchange(opening_, false)) ImGui::OpenPopup(id.c_str());
  const glm::vec2 window = toGlm(ImGui::GetMainViewport()->Size);
  ImGui::SetNextWindowPos(toIm(window / 2.0F), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize(toIm(glm::min(glm::vec2(em(38.0F), em(28.0F)), 0.95F * window)));
  if (!ImGui::BeginPopupModal(id.c_str(), nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) return;

  paragraph(printable(folder_.string()));
  bool chosen = drawEntries();
  if (std::exchange(entered_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  chosen |= ImGui::InputTextWithHint("##name", "A name, or a whole path", &name_,
                                     ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);

  const fs::path path = chosenPath();
  std::error_code ignored;
  const bool is_folder = fs::is_directory(path, ignored);
  const char* saving = fs::exists(path, ignored) ? "Replace" : "Save";
  chosen |= toggleButton(is_folder || request_.suggestion.empty() ? "Open" : saving, true, em(7.0F));
  ImGui::SameLine();
  if (ImGui::Button("Cancel", {em(7.0F), 0.0F}) || ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();

  if (chosen && is_folder) {
    enter(path);
    name_ = fs::path(request_.suggestion).filename();
  } else if (chosen) {
    ImGui::CloseCurrentPopup();
    folder_ = path.parent_path();
    request_.done(path);
  }
  ImGui::EndPopup();
}

}  // namespace app::viewer
