#include "export/scaled_materials.h"

#include <cmath>
#include <span>

#include "common/failure.h"

namespace app {

ScaledMaterials::ScaledMaterials(const MyrContents* model) {
  const auto info = get<MyrContentsInfo>(myrGetContentsInfo, model);
  const auto isThick = [&](std::uint32_t i) {
    return get<MyrMaterial>(myrGetMaterial, model, i).lobes.thickness > 0.0F;
  };
  for (std::uint32_t i = 0; i < info.material_count; ++i) may_be_thick_.push_back(isThick(i));
  for (std::uint32_t i = 0; i < info.variant_count; ++i) {
    const auto variant = get<MyrVariant>(myrGetVariant, model, i);
    for (const MyrMaterialSwap& swap : std::span(variant.swaps, variant.swap_count)) {
      if (isThick(swap.to)) may_be_thick_[swap.from] = true;
    }
  }
}

std::uint32_t ScaledMaterials::numberOf(std::uint32_t material, float scale) {
  constexpr float kStepsInOctave = 64.0F;
  if (!may_be_thick_[material]) return material;
  const float step = std::round(kStepsInOctave * std::log2(scale));
  if (step == 0.0F) return material;
  const auto next = static_cast<std::uint32_t>(may_be_thick_.size() + all_.size());
  const auto [entry, is_new] = numbers_.try_emplace({material, step}, next);
  if (is_new) all_.push_back({material, scale});
  return entry->second;
}

}  // namespace app
