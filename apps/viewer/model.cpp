#include "viewer/model.h"

#include <algorithm>

namespace app::viewer {
namespace {

myriad::Asset openAndListFiles(ViewOptions options, std::vector<std::string>& files) {
  options.building.on_file = [&](const std::string& file) { files.push_back(file); };
  return openDrawable(options.input, options.building);
}

}  // namespace

Model::Model(const ViewOptions& options)
    : input(options.input),
      asset(openAndListFiles(options, files)),
      contents(contentsOfDrawable(asset.get())),
      cast(castFrom(input, myrGetAssetContents(asset.get()), options.animation, contents)),
      wearers(asset.get(), contents, cast),
      outline(asset.get(), contents, cast) {
  if (!asset) return;
  const MyrContents* all = myrGetAssetContents(asset.get());
  variants.resize(get<MyrContentsInfo>(myrGetContentsInfo, all).variant_count);
  for (std::uint32_t i = 0; i < variants.size(); ++i) variants[i] = get<MyrVariant>(myrGetVariant, all, i);
}

std::uint32_t Model::materialUnder(std::uint32_t variant, std::uint32_t material) const {
  if (variant == 0) return material;
  const std::span swaps(variants.at(variant - 1).swaps, variants.at(variant - 1).swap_count);
  const auto swap = std::ranges::find(swaps, material, &MyrMaterialSwap::from);
  return swap != swaps.end() ? swap->to : material;
}

}  // namespace app::viewer
