// myriad_bench_tiles FILE.myr
//
// Prints the CPU time that a worker spends on a whole tile: to decode it, and to compress it for each kind of GPU.
#include <ctime>
#include <iostream>

#include "blocks/block_encoder.h"
#include "common/failure.h"
#include "format/asset.h"

namespace {

using namespace myr;
using Texels = std::vector<glm::u8vec4>;

constexpr glm::uvec2 kWholeTile{layout::kTileSide + (2 * layout::kTileBorder)};

/// Of the images that are not exact.
std::vector<Texels> decodeWholeTiles(const format::Asset& asset) {
  std::vector<Texels> tiles;
  const auto cache = std::make_shared<format::BandCache>();
  for (std::uint32_t i = 0; i < asset.images().size(); ++i) {
    const format::StoredImage& image = asset.images()[i];
    for (const format::TileKey& tile : format::listTiles(image.size)) {
      if (image.is_exact || format::TileSpan(levelSize(image.size, tile.level), tile.place).size != kWholeTile)
        continue;
      asset.imageReader(i).startTile(tile, cache, [&](const auto& decode) { tiles.push_back(decode()); });
    }
  }
  return tiles;
}

void measure(const format::Asset& asset) {
  std::clock_t start = std::clock();
  const std::vector<Texels> tiles = decodeWholeTiles(asset);
  if (tiles.empty()) throw app::Failure("it has no whole tile that is compressed");
  const auto report = [&](const char* step) {
    const double ms = 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    std::cout << app::formatted("{}: {:.2f} ms a tile\n", step, ms / static_cast<double>(tiles.size()));
    start = std::clock();
  };
  report("read and decode");

  using enum blocks::BlockFormat;
  Bytes encoded(texelCount(kWholeTile));
  for (const auto& [name, format] : {std::pair("BC7", kBc7), {"BC4", kBc4}, {"ASTC", kAstc}, {"ETC2", kEtc2}}) {
    for (const Texels& tile : tiles) blocks::encodeBlocks(format, tile, kWholeTile, encoded);
    report(name);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw app::Failure("usage: myriad_bench_tiles FILE.myr");
  measure(myr::format::Asset(argv[1]));
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
