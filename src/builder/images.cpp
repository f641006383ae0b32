#include "builder/images.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <algorithm>
#include <utility>

#include "builder/lost_normals.h"
#include "builder/maps.h"
#include "builder/needless_tiles.h"
#include "builder/tile_quality.h"
#include "core/error.h"
#include "format/tiles.h"

namespace myr::builder {
namespace {

/// Of the images that are being built, unless one alone has more.
constexpr std::size_t kTexelsAtOnce = std::size_t{1} << 27U;
/// An image with no more colours than this is a palette, or pixel art.
constexpr std::size_t kPaletteColors = 64;
/// But it is a faint photograph if more than one texel in this many differs only faintly from the one before.
constexpr std::size_t kGrainShare = 16;
constexpr int kFaintChange = 3;

/// How a source's materials use one of its images.
struct ImageUses {
  bool is_nearest = false;
  bool is_normals = false;
  bool alpha_matters = false;
};

std::vector<ImageUses> findImageUses(const Source& source) {
  std::vector<ImageUses> all(source.images.size());
  for (const Material& material : source.scene.materials) {
    for (std::size_t role = 0; role < material.maps.size(); ++role) {
      const Map& map = material.maps[role];
      if (map.image == kNone) continue;
      ImageUses& uses = all[map.image];
      uses.is_nearest |= map.nearest;
      uses.is_normals |= role == kNormalMap || role == kClearcoatNormalMap;
      uses.alpha_matters |= (role == kBaseColorMap && material.alpha_mode != AlphaMode::kOpaque) ||
                            role == kSheenRoughnessMap || role == kSpecularMap;
    }
  }
  return all;
}

bool isPalette(const Image& image) {
  std::vector<glm::u8vec4> colors{image.texels.front()};
  glm::u8vec4 last = colors.front();
  std::size_t faint = 0;
  for (const glm::u8vec4 texel : image.texels) {
    if (texel == last) continue;
    const glm::ivec4 change = glm::abs(glm::ivec4(texel) - glm::ivec4(std::exchange(last, texel)));
    faint += std::max({change.r, change.g, change.b, change.a}) <= kFaintChange ? 1U : 0U;
    if (std::ranges::find(colors, texel) != colors.end()) continue;
    if (colors.size() == kPaletteColors) return false;
    colors.push_back(texel);
  }
  return faint <= image.texels.size() / kGrainShare;
}

format::BuiltImage buildImage(const std::string& name, std::span<const Image> levels, const ImageUses& uses) {
  const Image& image = levels.front();
  const bool is_exact = uses.is_nearest || format::isSmallImage(image.size) || isPalette(image);
  const ImageUse of_data = uses.is_normals ? ImageUse::kNormals : ImageUse::kData;
  const ImageUse use = image.kind == ImageKind::kColor ? ImageUse::kColor : of_data;
  const Compression compression = is_exact ? Compression{} : chooseCompression(image, use, uses.alpha_matters);

  format::BuiltImage built = packImage(name, levels, is_exact ? std::nullopt : std::optional(compression.quality));
  std::ranges::fill(built.forms, compression.form);
  // A ray that meets a mask knows that its answer is final only by the tile that it wanted.
  if (!uses.alpha_matters) markNeedlessTiles(levels, built);
  if (compression.may_lose_too_much) spareNoisyTiles(image, use, built);
  return built;
}

}  // namespace

format::BuiltImage packImage(const std::string& name, std::span<const Image> levels,
                             const std::optional<format::TileQuality>& quality) {
  const std::vector<format::TileKey> tiles = format::listTiles(levels.front().size);
  format::BuiltImage built{.name = name,
                           .size = levels.front().size,
                           .kind = levels.front().kind,
                           .mean = levels.back().texels.front(),
                           .is_exact = !quality,
                           .tiles = std::vector<Bytes>(tiles.size()),
                           .forms = std::vector<format::TileForm>(tiles.size())};
  tbb::parallel_for(std::size_t{0}, tiles.size(), [&](std::size_t i) {
    built.tiles[i] = format::encodeTile(format::cutTile(levels[tiles[i].level], tiles[i].place),
                                        quality.value_or(format::TileQuality{}));
    built.tiles[i].shrink_to_fit();
  });
  return built;
}

std::vector<format::BuiltImage> buildImages(const Source& source,
                                            const std::function<void(std::size_t, std::vector<Image>)>& built) {
  const std::vector<ImageUses> uses = findImageUses(source);
  const std::vector<bool> are_normals = findNormalImages(source.scene.materials, source.images.size());
  std::size_t largest = 1;
  for (const SourceImage& each : source.images) largest = std::max(largest, texelCount(each.image.size));

  std::vector<format::BuiltImage> images(source.images.size());
  std::size_t next = 0;
  const auto take = [&](tbb::flow_control& flow) {
    if (next == images.size()) flow.stop();
    return next++;
  };
  const auto build = [&](std::size_t i) {
    std::vector<Image> levels =
        within(formatted("image {}", i), [&] { return makeLevels(source, static_cast<std::uint32_t>(i)); });
    if (are_normals[i]) recordLostNormals(levels);
    images[i] = buildImage(source.images[i].name, levels, uses[i]);
    built(i, std::move(levels));
  };
  constexpr std::size_t kMostAtOnce = 256;
  tbb::parallel_pipeline(std::clamp<std::size_t>(kTexelsAtOnce / largest, 1, kMostAtOnce),
                         tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, take) &
                             tbb::make_filter<std::size_t, void>(tbb::filter_mode::parallel, build));
  return images;
}

}  // namespace myr::builder
