#include "viewer/tree_panel.h"

#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <numbers>
#include <utility>

#include "common/terminal.h"
#include "viewer/widgets.h"

namespace app::viewer {
namespace {

constexpr float kRowEms = 1.35F;
constexpr float kIndentEms = 0.7F;
/// Deeper entries, as at the end of a skeleton, would have no room for their names.
constexpr std::uint32_t kMostIndents = 10;
/// A tree with no more entries starts unfolded.
constexpr std::uint32_t kFewEntries = 64;
constexpr ImU32 kDimColor = IM_COL32(96, 102, 116, 255);

void drawEye(glm::vec2 middle, bool open, ImU32 color) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const glm::vec2 radii(em(0.42F), em(0.25F));
  if (open) {
    list.AddEllipse(toIm(middle), toIm(radii), color);
    list.AddCircleFilled(toIm(middle), em(0.14F), color);
  } else {
    list.PathEllipticalArcTo(toIm(middle), toIm(radii), 0.0F, 0.0F, std::numbers::pi_v<float>);
    list.PathStroke(color);
  }
}

std::string noteOn(const Outline::Entry& entry) {
  if (entry.triangles > 0) return shortCount(static_cast<double>(entry.triangles));
  if (entry.kind == Outline::Kind::kCamera) return "camera";
  return entry.kind == Outline::Kind::kLight ? "light" : "";
}

void drawTreeActions(Session& session) {
  const std::span<const std::uint32_t> selected = session.selection.entries();
  Visibility& visibility = session.visibility;
  ImGui::PushStyleVarX(ImGuiStyleVar_ItemSpacing, em(0.15F));
  ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, 0.0F);
  const float width = shareOfRow(4);
  const auto action = [&](const char* label, bool possible, bool on, const char* help) {
    ImGui::BeginDisabled(!possible);
    const bool pressed = toggleButton(label, on, width);
    ImGui::EndDisabled();
    hint(help);
    ImGui::SameLine();
    return pressed;
  };
  if (action("Frame", !selected.empty(), false, "Fit the selection into the view (F)")) session.frameSelection();
  if (action("Hide", !selected.empty(), false, "Hide the selection, or show it again (Ctrl+H)")) {
    visibility.toggleHidden(selected);
  }
  const bool isolating = visibility.isIsolating();
  if (action("Isolate", isolating || !selected.empty(), isolating, "Show only the selection, or stop that (I)")) {
    visibility.toggleIsolated(isolating ? selected.first(0) : selected);
  }
  if (action("Show all", !visibility.showsAll(), false, "U")) visibility.showAll();
  ImGui::PopStyleVar(2);
  ImGui::NewLine();
}

}  // namespace

void TreePanel::reset(const Outline& outline) {
  *this = {};
  unfolded_.assign(outline.size(), outline.size() <= kFewEntries);
  // A lone root, and a lone child of that, only stand in the way.
  for (std::uint32_t i = 0; i < outline.size() && outline[i].end == outline.size(); ++i) unfolded_[i] = true;
}

void TreePanel::reveal(const Outline& outline, std::uint32_t entry) {
  for (std::uint32_t above = outline[entry].parent; above != MYR_NONE; above = outline[above].parent) {
    unfolded_[above] = true;
  }
  if (!std::ranges::binary_search(rows_, entry)) search_.clear();
  rows_are_stale_ = true;
  anchor_ = entry;
  revealed_ = entry;
}

void TreePanel::draw(Session& session) {
  const Outline& outline = session.scene()->model()->outline;
  drawSearch(session);
  drawTreeActions(session);
  if (std::exchange(rows_are_stale_, false)) listRows(outline);

  ImGui::BeginChild("rows", {0.0F, -ImGui::GetTextLineHeightWithSpacing()});
  drawRows(session);
  ImGui::EndChild();

  std::string counts = withCommas(outline.size()) + (outline.size() == 1 ? " node" : " nodes");
  if (!search_.empty()) counts = withCommas(found_.size()) + " found";
  if (const std::size_t count = session.selection.entries().size(); count > 0) {
    counts += formatted(", {} selected", withCommas(count));
  }
  text(counts, kFaintColor);
}

void TreePanel::drawSearch(Session& session) {
  const Outline& outline = session.scene()->model()->outline;
  if (std::exchange(starts_search_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  const std::string before = search_;
  const bool entered = ImGui::InputTextWithHint(
      "##search", "Search (Ctrl+F)", &search_,
      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_EscapeClearsAll | ImGuiInputTextFlags_AutoSelectAll);
  hint("Enter selects all that is found");
  if (search_ != before) {
    found_ = outline.search(search_);
    rows_are_stale_ = true;
    const std::span<const std::uint32_t> selected = session.selection.entries();
    revealed_ = 0;
    if (search_.empty() && !selected.empty()) reveal(outline, selected.front());
  }
  if (entered && !search_.empty()) session.select(found_);
}

void TreePanel::listRows(const Outline& outline) {
  rows_.clear();
  if (search_.empty()) {
    for (std::uint32_t i = 0; i < outline.size(); i = unfolded_[i] ? i + 1 : outline[i].end) rows_.push_back(i);
    return;
  }
  // What was found, and the way to it.
  std::vector<bool> listed(outline.size());
  for (const std::uint32_t entry : found_) {
    for (std::uint32_t i = entry; i != MYR_NONE && !listed[i]; i = outline[i].parent) listed[i] = true;
  }
  for (std::uint32_t i = 0; i < outline.size(); ++i) {
    if (listed[i]) rows_.push_back(i);
  }
}

void TreePanel::drawRows(Session& session) {
  const float height = std::floor(em(kRowEms));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0.0F, 0.0F});
  if (const std::optional<std::uint32_t> entry = std::exchange(revealed_, std::nullopt)) {
    const float top = static_cast<float>(std::ranges::lower_bound(rows_, *entry) - rows_.begin()) * height;
    const float room = ImGui::GetWindowHeight() - height;
    if (top < ImGui::GetScrollY() || top > ImGui::GetScrollY() + room) ImGui::SetScrollY(top - (room / 2.0F));
  }
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(rows_.size()), height);
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) drawRow(session, static_cast<std::size_t>(i));
  }
  ImGui::PopStyleVar();
}

void TreePanel::drawRow(Session& session, std::size_t row) {
  const std::uint32_t index = rows_[row];
  const Outline::Entry& entry = session.scene()->model()->outline[index];
  const glm::vec2 corner = toGlm(ImGui::GetCursorScreenPos());
  const glm::vec2 size(ImGui::GetContentRegionAvail().x, std::floor(em(kRowEms)));
  const float indent = em(kIndentEms) * static_cast<float>(std::min(entry.depth, kMostIndents));
  const float eye = size.x - size.y;
  const bool folds = search_.empty() && entry.end > index + 1;

  // One button, whose ends fold and hide.
  ImGui::PushID(static_cast<int>(index));
  const bool pressed = ImGui::InvisibleButton("row", toIm(size), ImGuiButtonFlags_PressedOnClick);
  ImGui::PopID();
  const float mouse = ImGui::GetMousePos().x - corner.x;
  if (pressed && mouse >= eye) {
    session.visibility.toggleHidden({&index, 1});
  } else if (pressed && folds && mouse < indent + em(1.0F)) {
    unfolded_[index].flip();
    rows_are_stale_ = true;
  } else if (pressed) {
    click(session, row);
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const bool selected = session.selection.has(index);
  if (selected || ImGui::IsItemHovered()) {
    list.AddRectFilled(toIm(corner), toIm(corner + size),
                       ImGui::GetColorU32(selected ? ImGuiCol_HeaderActive : ImGuiCol_Header), em(0.2F));
  }
  const bool shown = session.visibility.shown()[index];
  const bool only_leads = !search_.empty() && !std::ranges::binary_search(found_, index);
  ImU32 faint = shown ? kFaintColor : kDimColor;
  if (selected) faint = shown ? kTextColor : kFaintColor;
  const glm::vec2 start = corner + glm::vec2(indent, std::floor((size.y - em(1.0F)) / 2.0F));
  if (folds) {
    ImGui::RenderArrow(&list, toIm(start + glm::vec2(0.0F, em(0.15F))), faint,
                       unfolded_[index] ? ImGuiDir_Down : ImGuiDir_Right, 0.7F);
  }
  const std::string note = noteOn(entry);
  const float note_left = corner.x + eye - em(0.2F) - ImGui::CalcTextSize(note.c_str()).x;
  const ImVec4 room(corner.x, corner.y, note_left - em(0.4F), corner.y + size.y);
  list.AddText(nullptr, 0.0F, {start.x + em(1.0F), start.y}, shown && !only_leads ? kTextColor : faint,
               entry.name.c_str(), nullptr, 0.0F, &room);
  list.AddText({note_left, start.y}, faint, note.c_str());
  drawEye(corner + glm::vec2(eye, 0.0F) + (size.y / 2.0F), !session.visibility.isHidden(index), faint);
  if (start.x + em(1.0F) + ImGui::CalcTextSize(entry.name.c_str()).x > room.z) hint(entry.name);
}

void TreePanel::click(Session& session, std::size_t row) {
  const std::uint32_t entry = rows_[row];
  const ImGuiIO& io = ImGui::GetIO();
  if (io.KeyShift) {
    session.select({std::ranges::lower_bound(rows_, std::min(anchor_, entry)),
                    std::ranges::upper_bound(rows_, std::max(anchor_, entry))});
    return;
  }
  const bool again = std::exchange(anchor_, entry) == entry;
  if (io.KeyCtrl) {
    session.selection.toggle(entry);
    return;
  }
  session.select({entry});
  if (again && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) session.frameSelection();
}

}  // namespace app::viewer
