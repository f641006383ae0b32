#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/byte_source.h"
#include "format/band_cache.h"
#include "format/records.h"
#include "format/tiles.h"

namespace myr::format {

struct StoredImage {
  [[nodiscard]] TileForm formOf(const TileKey& tile) const;

  std::string name;
  glm::uvec2 size{0};
  ImageKind kind = ImageKind::kColor;
  glm::u8vec4 mean{0};    ///< Its level of one texel.
  bool is_exact = false;  ///< It has lost nothing, and must lose nothing on the GPU.
  bool is_banded = false;
  std::vector<ImagePageRecord> pages;  ///< Its tiles, as listTiles has them; or its bands, as planImagePages has them.
};

/// Reads one image of an open file by its tiles, whichever format it has. Safe to use from many threads.
class ImageReader {
 public:
  /// Decodes what has been read, or fails with the cause. It needs the file's tables, like this reader.
  using Decode = std::function<std::vector<glm::u8vec4>()>;

  /// `title` names the image and its file. The rest must outlive this.
  ImageReader(const ByteSource& file, std::uint64_t pages_offset, const StoredImage& image, std::string title)
      : file_(&file), pages_offset_(pages_offset), image_(&image), title_(std::move(title)) {}

  /// Calls `done` once, now or later and on any thread, unless this fails at once.
  void startTile(const TileKey& tile, const std::shared_ptr<BandCache>& cache, std::function<void(Decode)> done) const;
  [[nodiscard]] std::string nameOf(const TileKey& tile) const;

  /// These two wait for their reads, and name the file in their errors.
  [[nodiscard]] Image readLevel(std::uint32_t level) const;
  void verify() const;

 private:
  void startPage(std::uint32_t page, ByteSource::Done done) const;
  void startBands(const TileKey& tile, const std::shared_ptr<BandCache>& cache, std::function<void(Decode)> done) const;
  [[nodiscard]] std::vector<glm::u8vec4> readTile(const TileKey& tile, const std::shared_ptr<BandCache>& cache) const;

  const ByteSource* file_;
  std::uint64_t pages_offset_;
  const StoredImage* image_;
  std::string title_;
};

}  // namespace myr::format
