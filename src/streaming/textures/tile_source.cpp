#include "streaming/textures/tile_source.h"

#include <utility>

#include "core/formatted.h"

namespace myr::streaming {

TileSource tilesOfFile(const std::shared_ptr<const format::Asset>& asset, std::uint32_t image,
                       const std::shared_ptr<format::BandCache>& cache) {
  const format::StoredImage& stored = asset->images()[image];
  const auto start = [=](const format::TileKey& tile, TileSource::Done done) {
    asset->imageReader(image).startTile(tile, cache,
                                        [asset, done = std::move(done)](format::ImageReader::Decode decode) {
                                          done([asset, decode = std::move(decode)] { return decode(); });
                                        });
  };
  return {.size = stored.size,
          .kind = stored.kind,
          .mean = stored.mean,
          .form = [=](const format::TileKey& tile) { return asset->images()[image].formOf(tile); },
          .name = [=](const format::TileKey& tile) { return asset->imageReader(image).nameOf(tile); },
          .start = start};
}

TileSource tilesOfImage(Image image) {
  const auto levels = std::make_shared<const std::vector<Image>>(makeMipChain(std::move(image)));
  return {.size = levels->front().size,
          .kind = levels->front().kind,
          .mean = levels->back().texels.front(),
          .form = [](const format::TileKey& /*tile*/) { return format::TileForm::kUncompressed; },
          .name = [](const format::TileKey& tile) { return formatted("level {} of a texture", tile.level); },
          .start =
              [levels](const format::TileKey& tile, const TileSource::Done& done) {
                done([levels, tile] { return format::cutTile((*levels)[tile.level], tile.place).texels; });
              }};
}

TileSource withOpaqueFinestLevel(TileSource source) {
  source.start = [start = std::move(source.start)](const format::TileKey& tile, TileSource::Done done) {
    if (tile.level > 0) {
      start(tile, std::move(done));
      return;
    }
    start(tile, [done = std::move(done)](format::ImageReader::Decode decode) {
      done([decode = std::move(decode)] {
        std::vector<glm::u8vec4> texels = decode();
        for (glm::u8vec4& texel : texels) texel.a = 255;
        return texels;
      });
    });
  };
  return source;
}

TileSource limitSide(TileSource source, std::uint32_t max_side) {
  std::uint32_t skipped = 0;
  for (; std::max(source.size.x, source.size.y) > max_side; ++skipped) source.size = levelSize(source.size, 1);
  if (skipped == 0) return source;
  const auto finer = [skipped](const format::TileKey& tile) {
    return format::TileKey{tile.level + skipped, tile.place};
  };
  source.form = [finer, form = std::move(source.form)](const format::TileKey& tile) { return form(finer(tile)); };
  source.name = [finer, name = std::move(source.name)](const format::TileKey& tile) { return name(finer(tile)); };
  source.start = [finer, start = std::move(source.start)](const format::TileKey& tile, TileSource::Done done) {
    start(finer(tile), std::move(done));
  };
  return source;
}

}  // namespace myr::streaming
