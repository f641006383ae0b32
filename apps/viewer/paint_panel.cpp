#include "viewer/paint_panel.h"

#include <myriad/livery_file.h>

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cstring>

#include "viewer/file_kinds.h"
#include "viewer/layer_controls.h"
#include "viewer/widgets.h"

namespace app::viewer {
namespace {

using Tool = PaintEditor::Tool;

ImFontAtlasRectId makeIcon(const Art& art) {
  constexpr std::uint32_t kSide = 32;
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontAtlasRect place;
  const ImFontAtlasRectId icon = atlas.AddCustomRect(kSide, kSide, &place);
  std::array<std::array<std::uint32_t, kSide>, kSide> sums{};
  for (std::size_t i = 0; i < art.texels.size(); ++i) {
    sums.at(i / art.size.x * kSide / art.size.y).at(i % art.size.x * kSide / art.size.x) += art.texels[i].a;
  }
  const std::size_t per_texel = art.texels.size() / (std::size_t{kSide} * kSide);
  for (std::uint32_t y = 0; y < kSide; ++y) {
    std::array<ImU32, kSide> line{};
    std::ranges::transform(sums.at(y), line.begin(),
                           [&](auto sum) { return IM_COL32(255, 255, 255, sum / per_texel); });
    std::memcpy(atlas.TexData->GetPixelsAt(place.x, place.y + static_cast<int>(y)), line.data(), sizeof line);
  }
  return icon;
}

std::string titleOf(const Zone& zone) {
  std::string title = zone.material.empty() ? "Everything" : zone.material;
  if (zone.mask != MYR_CHANNEL_NONE) title += formatted(", {} mask", kChannelNames.at(zone.mask));
  if (zone.pattern.kind != MYR_PATTERN_NONE) title += formatted(", {}", kPatternNames.at(zone.pattern.kind));
  return title;
}

std::string titleOf(const Decal& decal) { return decal.art ? nameOf(*decal.art) : "rectangle"; }

/// Lists layers in the order that they are painted, with buttons to reorder and remove them.
template <typename Layer>
void drawLayers(std::vector<Layer>& layers, std::optional<std::size_t>& chosen) {
  const float side = ImGui::GetFrameHeight();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.15F), em(0.15F)});
  ImGui::PushStyleVarX(ImGuiStyleVar_ButtonTextAlign, 0.0F);
  for (std::size_t i = 0; i < layers.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    colorPicker("##color", layers[i].color, ImGuiColorEditFlags_NoInputs);
    ImGui::SameLine();
    const float width = ImGui::GetContentRegionAvail().x - (2.0F * (side + em(0.15F)));
    if (toggleButton((printable(titleOf(layers[i])) + "###layer").c_str(), chosen == i, width)) chosen = i;
    ImGui::SameLine();
    ImGui::BeginDisabled(i == 0);
    if (ImGui::ArrowButton("earlier", ImGuiDir_Up)) {
      std::swap(layers[i], layers[i - 1]);
      chosen = i - 1;
    }
    ImGui::EndDisabled();
    hint("Paint it earlier, under the one above");
    ImGui::SameLine();
    if (ImGui::Button("×", {side, side})) {
      layers.erase(layers.begin() + static_cast<std::ptrdiff_t>(i));
      chosen.reset();
    }
    ImGui::PopID();
  }
  ImGui::PopStyleVar(2);
  if (!layers.empty()) ImGui::Spacing();
}

}  // namespace

PaintPanel::PaintPanel(Session& session, PaintEditor& editor, FileDialog& files)
    : session_(&session), editor_(&editor), files_(&files) {}

void PaintPanel::draw() {
  drawActions();
  const Livery before = editor_->livery();
  Livery livery = before;
  if (choosePage(livery) == Page::kDecals) {
    drawDecals(livery);
  } else {
    drawZones(livery);
    drawMask(livery);
  }
  const bool changed = livery != before;
  if (changed) editor_->change(std::move(livery), dragging_);
  dragging_ = (dragging_ || changed) && ImGui::IsAnyItemActive();
}

void PaintPanel::askToSave() {
  const std::string path = editor_->livery().path;
  files_->ask({"Save the livery", kLiveryExtensions, path.empty() ? "livery.json" : path,
               std::bind_front(&PaintEditor::save, editor_)});
}

void PaintPanel::takeImage(const std::string& path) {
  session_->notices().attempt([&] {
    editor_->brush = {.art = readArt(path)};
    editor_->tool = Tool::kPlace;
  });
}

void PaintPanel::askForImage(const char* title, const std::function<void(Livery&, SharedArt)>& use) {
  files_->ask({title, kImageExtensions, "", [this, use](const std::string& path) {
                 session_->notices().attempt([&] {
                   Livery livery = editor_->livery();
                   use(livery, readArt(path));
                   editor_->change(std::move(livery));
                 });
               }});
}

void PaintPanel::drawActions() {
  ImGui::PushStyleVarX(ImGuiStyleVar_ItemSpacing, em(0.15F));
  ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, 0.0F);
  const float width = shareOfRow(5);
  const auto action = [&](const char* label, bool possible, const char* help) {
    ImGui::BeginDisabled(!possible);
    const bool pressed = ImGui::Button(label, {width, 0.0F});
    ImGui::EndDisabled();
    hint(help);
    ImGui::SameLine();
    return pressed;
  };
  if (action("Random", true, "Make up a livery (R)")) editor_->randomise();
  if (action("Load", true, "Wear a livery file; dropping one does too")) {
    files_->ask({"Load a livery", kLiveryExtensions, "", std::bind_front(&PaintEditor::load, editor_)});
  }
  if (action("Save", editor_->count() > 0, "Write a file for --livery (Ctrl+S)")) askToSave();
  if (action("Undo", editor_->canUndo(), "Ctrl+Z")) editor_->undo();
  if (action("Strip", editor_->count() > 0, "Take all paint off the scene")) editor_->strip();
  ImGui::PopStyleVar(2);
  ImGui::NewLine();

  if (editor_->count() < 2) return;
  const auto count = static_cast<int>(editor_->count());
  int number = static_cast<int>(editor_->chosen()) + 1;
  ImGui::SliderInt(row("Livery").c_str(), &number, 1, count, formatted("%d of {}", count).c_str(),
                   ImGuiSliderFlags_AlwaysClamp);
  hint("Clicking on the scene also chooses one");
  editor_->choose(static_cast<std::size_t>(number - 1));
}

PaintPanel::Page PaintPanel::choosePage(const Livery& livery) {
  if (editor_->tool != Tool::kNone) page_ = Page::kDecals;
  ImGui::Separator();
  ImGui::PushStyleVarX(ImGuiStyleVar_ItemSpacing, em(0.15F));
  const float width = shareOfRow(2);
  if (toggleButton(formatted("Zones: {}###zones", livery.zones.size()).c_str(), page_ == Page::kZones, width)) {
    page_ = Page::kZones;
    editor_->tool = Tool::kNone;
  }
  ImGui::SameLine();
  if (toggleButton(formatted("Decals: {}###decals", livery.decals.size()).c_str(), page_ == Page::kDecals, width)) {
    page_ = Page::kDecals;
  }
  ImGui::PopStyleVar();
  ImGui::Separator();
  return page_;
}

void PaintPanel::drawZones(Livery& livery) {
  const Contents& contents = session_->scene()->model()->contents;
  const float span = editor_->wearer().span();
  drawLayers(livery.zones, zone_);

  const std::optional<Hit>& clicked = session_->picked;
  const bool has_material = clicked && clicked->pick.material < contents.materials.size();
  const auto add = [&](const char* label, bool possible, float width) {
    ImGui::BeginDisabled(!possible || livery.zones.size() == MYR_MAX_ZONES);
    const bool pressed = ImGui::Button(label, {width, 0.0F});
    ImGui::EndDisabled();
    if (pressed) {
      zone_ = livery.zones.size();
      livery.zones.push_back(newZone(livery.zones.size(), span));
    }
    return pressed;
  };
  const float width = shareOfRow(2);
  add("+ Everything", true, width);
  ImGui::SameLine();
  if (add("+ Picked part", has_material, width) && clicked) {
    livery.zones.back().material = zoneNameOf(contents, clicked->pick.material);
  }
  hint("Click on the model first, to pick one of its materials");

  if (!zone_ || *zone_ >= livery.zones.size()) return;
  ImGui::SeparatorText("Zone");
  if (editZone(livery.zones[*zone_], contents, livery.mask != nullptr, span)) {
    askForImage("An image to repeat", [index = *zone_](Livery& later, SharedArt art) {
      if (index < later.zones.size()) later.zones[index].pattern.image = std::move(art);
    });
  }
}

void PaintPanel::drawMask(Livery& livery) {
  ImGui::SeparatorText("Mask");
  row("Image");
  if (ImGui::Button(((livery.mask ? nameOf(*livery.mask) : "Choose...") + "###mask").c_str(), {-FLT_MIN, 0.0F})) {
    askForImage("A mask", [](Livery& later, SharedArt art) { later.mask = std::move(art); });
  }
  hint("An image on the model's UVs. A zone can follow any of its four channels.");
  if (!livery.mask) return;
  const int uv_set = segments("UVs", static_cast<int>(livery.mask_uv_set), std::array{"First", "Second"});
  livery.mask_uv_set = static_cast<std::uint32_t>(uv_set);
}

void PaintPanel::drawStamps() {
  if (stamps_.empty()) {
    for (const std::string& name : shapeNames()) {
      const SharedArt art = makeShape(name);
      stamps_.push_back({art, makeIcon(*art)});
    }
  }
  const auto isHeld = [&](const std::string& shape) {
    return editor_->tool == Tool::kPlace && editor_->brush.art->shape == shape;
  };
  const auto take = [&](const SharedArt& art) {
    editor_->tool = isHeld(art->shape) ? Tool::kNone : Tool::kPlace;
    editor_->brush.art = art;
  };

  ImGui::PushStyleVarX(ImGuiStyleVar_ItemSpacing, em(0.15F));
  const float width = shareOfRow(stamps_.size());
  const ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  for (const auto& [art, icon] : stamps_) {
    if (toggleButton(("##" + art->shape).c_str(), isHeld(art->shape), width)) take(art);
    const glm::vec2 middle = (toGlm(ImGui::GetItemRectMin()) + toGlm(ImGui::GetItemRectMax())) / 2.0F;
    ImFontAtlasRect place;
    atlas.GetCustomRect(icon, &place);
    const glm::vec2 reach = em(0.6F) * glm::vec2(art->size) / static_cast<float>(art->size.x);
    ImGui::GetWindowDrawList()->AddImage(atlas.TexRef, toIm(middle - reach), toIm(middle + reach), place.uv0,
                                         place.uv1);
    hint(art->shape);
    ImGui::SameLine();
  }
  ImGui::NewLine();

  colorPicker("##brush", editor_->brush.color, ImGuiColorEditFlags_NoInputs);
  ImGui::SameLine();
  const float third = shareOfRow(3);
  ImGui::SetNextItemWidth(third);
  const bool typed = ImGui::InputText("##number", &number_, ImGuiInputTextFlags_CharsDecimal);
  std::erase_if(number_, [](char c) { return c < '0' || c > '9'; });
  number_.resize(std::min<std::size_t>(number_.size(), MYR_MAX_SHAPE_DIGITS));
  ImGui::SameLine();
  const bool pressed = toggleButton("Number", !number_.empty() && isHeld(number_), third);
  if (!number_.empty() && (pressed || (typed && !isHeld(number_)))) take(makeShape(number_));
  ImGui::SameLine();
  if (toggleButton("Image...", isHeld(""), third)) {
    files_->ask({"An image for a decal", kImageExtensions, "", std::bind_front(&PaintPanel::takeImage, this)});
  }
  ImGui::PopStyleVar();
}

void PaintPanel::drawDecals(Livery& livery) {
  drawStamps();
  if (livery.decals.empty()) paragraph("Take a shape, then click on the model.");
  drawLayers(livery.decals, editor_->decal);
  if (!editor_->decal) return;
  ImGui::SeparatorText("Decal");
  editDecal(livery.decals[*editor_->decal], editor_->wearer().span());
  const bool moving = editor_->tool == Tool::kMove;
  if (toggleButton("Move it with a click", moving, -FLT_MIN)) editor_->tool = moving ? Tool::kNone : Tool::kMove;
}

}  // namespace app::viewer
