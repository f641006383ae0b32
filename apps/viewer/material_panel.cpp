#include "viewer/material_panel.h"

#include <glm/gtc/type_ptr.hpp>

#include "common/terminal.h"
#include "viewer/modes.h"

namespace app::viewer {
namespace {

/// Lists a material's channels, each with the maps that multiply it.
class ChannelList {
 public:
  /// With no contents, there are no maps.
  explicit ChannelList(const MyrContents* contents) : contents_(contents) {}

  void number(const char* name, float value, const MyrMap& map = {}, const char* part = "") const {
    fact(name, formatted("{:.3g}", value));
    image(map, part);
  }

  void color(const char* name, const float* linear, const MyrMap& map = {}) const {
    const glm::vec3 value = glm::make_vec3(linear);
    const glm::u8vec3 srgb = linearToSrgb(value / std::max({value.r, value.g, value.b, 1.0F}));
    fact(name, "");
    ImGui::SameLine(0.0F, 0.0F);
    swatch(IM_COL32(srgb.r, srgb.g, srgb.b, 255));
    text(formatted("{:.3g}, {:.3g}, {:.3g}", value.r, value.g, value.b));
    hint("Linear");
    image(map, "");
  }

  void image(const MyrMap& map, std::string_view part) const {
    if (!map.present || contents_ == nullptr) return;
    const auto image = get<MyrImage>(myrGetImage, contents_, map.image);
    std::string words = formatted("{}: {}×{}", nameOr(image.name, "Image", map.image), image.width, image.height);
    if (!part.empty()) words += formatted(", {}", part);
    if (map.uv_set > 0) words += formatted(", UV set {}", map.uv_set);
    ImGui::Indent(em(1.0F));
    paragraph(words, kMapColor);
    ImGui::Unindent(em(1.0F));
    hint(describeSampling(map));
  }

 private:
  static constexpr ImU32 kMapColor = IM_COL32(140, 200, 170, 255);

  static std::string describeSampling(const MyrMap& map) {
    constexpr std::array kWraps{"repeats", "clamps", "mirrors"};
    const auto& [across, down, offset] = map.transform;
    return formatted("U {}, V {}, {}\nu' = {:.3g} u {:+.3g} v {:+.3g}\nv' = {:.3g} u {:+.3g} v {:+.3g}",
                     kWraps.at(map.wrap[0]), kWraps.at(map.wrap[1]), map.nearest ? "nearest" : "smooth", across[0],
                     down[0], offset[0], across[1], down[1], offset[1]);
  }

  const MyrContents* contents_;
};

void listBase(const ChannelList& list, const MyrMaterial& material) {
  list.color("Base colour", material.base_color, material.base_color_map);
  list.number("Metallic", material.metallic, material.metallic_roughness_map, "blue");
  list.number("Roughness", material.roughness, material.metallic_roughness_map, "green");
  if (material.normal_map.present) list.number("Normal", material.normal_map.strength, material.normal_map);
  if (material.occlusion_map.present) {
    list.number("Occlusion", material.occlusion_map.strength, material.occlusion_map, "red");
  }
  list.color("Emissive", material.emissive, material.emissive_map);
  const std::array alphas{std::string("Opaque"),
                          formatted("{:.3g}, cut out below {:.3g}", material.base_color[3], material.alpha_cutoff),
                          formatted("{:.3g}, blended", material.base_color[3])};
  fact("Alpha", alphas.at(material.alpha_mode));
  fact("Sides", material.double_sided ? "Both" : "Front");
  if (material.unlit) fact("Light", "Unlit");
}

void listTransmission(const ChannelList& list, const MyrLobes& lobes) {
  ImGui::SeparatorText("Transmission");
  list.number("Factor", lobes.transmission, lobes.transmission_map, "red");
  list.number("Thickness", lobes.thickness, lobes.thickness_map, "green");
  if (lobes.attenuation_distance > 0.0F) {
    list.color("Attenuation", lobes.attenuation_color);
    fact("After", shortLength(lobes.attenuation_distance));
  }
  if (lobes.dispersion > 0.0F) list.number("Dispersion", lobes.dispersion);
}

/// Only those that it has.
void listLobes(const ChannelList& list, const MyrLobes& lobes) {
  ImGui::SeparatorText("Specular");
  list.number("Factor", lobes.specular, lobes.specular_map, "alpha");
  list.color("Colour", lobes.specular_color, lobes.specular_color_map);
  list.number("IOR", lobes.ior);
  if (lobes.clearcoat > 0.0F) {
    ImGui::SeparatorText("Clear coat");
    list.number("Factor", lobes.clearcoat, lobes.clearcoat_map, "red");
    list.number("Roughness", lobes.clearcoat_roughness, lobes.clearcoat_roughness_map, "green");
    const MyrMap& normals = lobes.clearcoat_normal_map;
    if (normals.present) list.number("Normal", normals.strength, normals);
  }
  if (glm::make_vec3(lobes.sheen_color) != glm::vec3(0.0F)) {
    ImGui::SeparatorText("Sheen");
    list.color("Colour", lobes.sheen_color, lobes.sheen_color_map);
    list.number("Roughness", lobes.sheen_roughness, lobes.sheen_roughness_map, "alpha");
  }
  if (lobes.anisotropy > 0.0F) {
    ImGui::SeparatorText("Anisotropy");
    list.number("Strength", lobes.anisotropy, lobes.anisotropy_map);
    fact("Rotation", formatted("{:.0f}°", glm::degrees(lobes.anisotropy_rotation)));
  }
  if (lobes.iridescence > 0.0F) {
    ImGui::SeparatorText("Iridescence");
    list.number("Factor", lobes.iridescence, lobes.iridescence_map, "red");
    list.number("Film IOR", lobes.film_ior);
    fact("Thickness", formatted("{:.0f} to {:.0f} nm", lobes.film_thickness[0], lobes.film_thickness[1]));
    list.image(lobes.film_thickness_map, "green");
  }
  if (lobes.transmission > 0.0F) listTransmission(list, lobes);
}

void drawChannelModes(Session& session) {
  constexpr std::size_t kColumns = 3;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.15F), em(0.15F)});
  ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, 0.0F);
  const float width = shareOfRow(kColumns);
  for (std::size_t mode = MYR_MODE_BASE_COLOR; mode < kModeTitles.size(); ++mode) {
    if ((mode - MYR_MODE_BASE_COLOR) % kColumns != 0) ImGui::SameLine();
    const bool on = session.look().mode == mode;
    if (toggleButton(kModeTitles.at(mode), on, width))
      session.setMode(on ? MYR_MODE_SHADED : static_cast<MyrMode>(mode));
    hint("Show only this channel, or stop that");
  }
  ImGui::PopStyleVar(2);
  ImGui::Spacing();
}

}  // namespace

void MaterialPanel::reset(const Model& model) {
  *this = {};
  for (const MyrMaterial& material : model.contents.materials) {
    materials_.push_back(nameOr(material.name, "Material", materials_.size()));
  }
  variants_.emplace_back("None");
  for (const MyrVariant& variant : model.variants) {
    variants_.push_back(nameOr(variant.name, "Variant", variants_.size() - 1));
  }
}

void MaterialPanel::draw(Session& session) {
  const Model& model = *session.scene()->model();
  drawChannelModes(session);
  const std::uint32_t variant = session.presentation().variant;
  if (!model.variants.empty()) {
    if (const std::uint32_t chosen = chooseName("Variant", variant, variants_); chosen != variant) {
      session.setVariant(chosen);
    }
  }
  if (chosen_ >= materials_.size()) return;

  chosen_ = chooseName("Material", chosen_, materials_);
  hint("A click on the model also chooses one");
  const std::uint32_t shown = model.materialUnder(variant, chosen_);
  // The list has no room for the end of a long name, which is where names differ.
  if (shown != chosen_) {
    paragraph("Replaced by " + materials_[shown], kWarningColor);
  } else if (ImGui::CalcTextSize(materials_[shown].c_str()).x > ImGui::GetItemRectSize().x - em(2.0F)) {
    paragraph(materials_[shown]);
  }
  const MyrMaterial& material = model.contents.materials[shown];
  const ChannelList list(myrGetAssetContents(model.asset.get()));
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, em(0.2F));
  listBase(list, material);
  if (material.lobes.present) listLobes(list, material.lobes);
  ImGui::PopStyleVar();
}

}  // namespace app::viewer
