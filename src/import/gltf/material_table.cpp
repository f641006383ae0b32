#include "import/gltf/material_table.h"

#include <algorithm>

#include "core/error.h"

namespace myr::import::gltf {

MaterialTable::MaterialTable(Document& document) : job_(&document.job()) {
  auto [materials, texcoords] = readMaterials(*job_, document);
  named_count_ = materials.size();
  job_->source().scene.materials = std::move(materials);
  texcoords_ = std::move(texcoords);
  for (const Json& json : document.root()["extensions"]["KHR_materials_variants"]["variants"].items())
    variants_.push_back({.name = json["name"].text()});
}

std::uint32_t MaterialTable::add(Material material, MoreTexcoords texcoords) {
  std::vector<Material>& materials = job_->source().scene.materials;
  if (materials.size() >= kMaxMaterials) fail(ErrorCode::kUnsupported, "it needs over {} materials", kMaxMaterials);
  job_->unpack(1, sizeof material + material.name.size());
  materials.push_back(std::move(material));
  texcoords_.push_back(texcoords);
  return static_cast<std::uint32_t>(materials.size() - 1);
}

MaterialTable::Mappings MaterialTable::readMappings(const Json& primitive, std::uint32_t own) const {
  Mappings mappings;
  for (const Json& mapping : primitive["extensions"]["KHR_materials_variants"]["mappings"].items()) {
    const std::uint32_t material = mapping["material"].index(named_count_);
    for (const Json& variant : mapping["variants"].items()) {
      if (material != own) mappings.try_emplace(variant.index(variants_.size()), material);
    }
  }
  return mappings;
}

std::uint32_t MaterialTable::materialOf(const Json& primitive) {
  // The specification's.
  if (!primitive["material"] && default_ == kNone)
    default_ = add({.base_color{1.0F}, .metallic = 1.0F, .roughness = 1.0F, .double_sided = false}, {});
  const std::uint32_t own = primitive["material"] ? primitive["material"].index(named_count_) : default_;
  std::map<Mappings, std::uint32_t>& copies = copies_[own];
  const auto [entry, is_new] = copies.try_emplace(readMappings(primitive, own), own);
  if (!is_new) return entry->second;

  if (copies.size() > 1) entry->second = add(job_->source().scene.materials[own], texcoords_[own]);
  MoreTexcoords& wanted = texcoords_[entry->second];
  for (const auto& [variant, material] : entry->first) {
    variants_[variant].swaps.push_back({entry->second, material});
    std::ranges::transform(wanted, texcoords_[material], wanted.begin(),
                           [](std::uint64_t held, std::uint64_t other) { return held != 0 ? held : other; });
  }
  return entry->second;
}

void MaterialTable::finish() && {
  for (Variant& variant : variants_) job_->source().scene.addVariant(std::move(variant));
}

}  // namespace myr::import::gltf
