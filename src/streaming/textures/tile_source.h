#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "format/asset.h"
#include "format/tiles.h"

namespace myr::streaming {

/// Where a texture's tiles come from. Any thread may use it.
struct TileSource {
  using Done = std::function<void(format::ImageReader::Decode)>;

  glm::uvec2 size{0};
  ImageKind kind = ImageKind::kColor;
  glm::u8vec4 mean{0};
  std::function<format::TileForm(const format::TileKey&)> form;
  std::function<std::string(const format::TileKey&)> name;  ///< For messages.
  /// As ImageReader::startTile, but what it hands over keeps all that it needs.
  std::function<void(const format::TileKey&, Done)> start;
};

TileSource tilesOfFile(const std::shared_ptr<const format::Asset>& asset, std::uint32_t image,
                       const std::shared_ptr<format::BandCache>& cache);
/// It keeps the image's levels in memory, and they stay exact.
TileSource tilesOfImage(Image image);
/// The same with an alpha of 255 in its finest level.
TileSource withOpaqueFinestLevel(TileSource source);
/// The same without its finest levels, so that no side is longer than `max_side`.
TileSource limitSide(TileSource source, std::uint32_t max_side);

}  // namespace myr::streaming
