#include "format/image_reader.h"

#include <algorithm>
#include <atomic>
#include <future>

#include "core/error.h"
#include "format/compression.h"
#include "format/image_codec.h"
#include "format/tile_codec.h"

namespace myr::format {
namespace {

std::vector<glm::u8vec4> decodeBand(const ImagePageRecord& record, std::span<const ImagePiece> pieces,
                                    ByteSpan stored) {
  const std::size_t size = pageTexels(pieces) * sizeof(glm::u8vec4);
  checkStored(stored, record.checksum, size);
  Residuals residuals{.planes = std::vector<std::uint8_t>(size), .less_green = record.less_green};
  decompress(stored, std::as_writable_bytes(std::span(residuals.planes)));
  return decodeImagePage(std::move(residuals), pieces);
}

/// The bands that one tile of an image of format 1 is put together from.
class BandedTile {
 public:
  struct Band {
    std::uint32_t page = 0;
    BandCache::Texels texels;  ///< If it was in the cache.
    ReadResult read;
  };

  BandedTile(const StoredImage& image, const TileKey& tile, std::shared_ptr<BandCache> cache)
      : image_(&image),
        level_(tile.level),
        level_size_(levelSize(image.size, tile.level)),
        span_(level_size_, tile.place),
        plan_(planImagePages(image.size)),
        cache_(std::move(cache)) {
    for (std::uint32_t page = 0; page < plan_.size(); ++page) {
      bool is_needed = false;
      forEachRow(page, [&](std::uint32_t /*row*/, std::size_t /*texel*/) { is_needed = true; });
      if (is_needed) bands.push_back({page, cache_->find(keyOf(page))});
    }
  }

  std::vector<glm::u8vec4> assemble() {
    std::vector<glm::u8vec4> tile(texelCount(span_.size));
    for (Band& band : bands) {
      if (!band.texels) band.texels = cache_->find(keyOf(band.page));  // another worker may have decoded it since
      if (!band.texels) {
        band.texels = std::make_shared<std::vector<glm::u8vec4>>(
            decodeBand(image_->pages[band.page], plan_[band.page], std::move(band.read).take()));
        cache_->add(keyOf(band.page), band.texels);
      }
      forEachRow(band.page, [&](std::uint32_t row, std::size_t texel) {
        for (std::uint32_t x = 0; x < span_.size.x; ++x)
          tile[(row * span_.size.x) + x] = (*band.texels)[texel + ((span_.first.x + x) % level_size_.x)];
      });
    }
    return tile;
  }

  std::vector<Band> bands;

 private:
  [[nodiscard]] BandCache::Key keyOf(std::uint32_t page) const {
    return {image_->pages[page].checksum, image_->size.x, image_->size.y, page, image_->pages[page].less_green};
  }

  /// Calls `visit` with each row of the tile that a page has, and the texel of the page at which that row starts.
  template <typename Visit>
  void forEachRow(std::uint32_t page, const Visit& visit) const {
    std::size_t first = 0;
    for (const ImagePiece& piece : plan_[page]) {
      for (std::uint32_t row = 0; piece.level == level_ && row < span_.size.y; ++row) {
        const std::uint32_t in_piece = ((span_.first.y + row) % level_size_.y) - piece.first_row;
        if (in_piece < piece.size.y) visit(row, first + (std::size_t{in_piece} * piece.size.x));
      }
      first += texelCount(piece.size);
    }
  }

  const StoredImage* image_;
  std::uint32_t level_;
  glm::uvec2 level_size_;
  TileSpan span_;
  std::vector<std::vector<ImagePiece>> plan_;
  std::shared_ptr<BandCache> cache_;
};

}  // namespace

TileForm StoredImage::formOf(const TileKey& tile) const {
  const TileForm form = is_banded ? TileForm::kCompressed : static_cast<TileForm>(pages[tileNumber(size, tile)].form);
  return is_exact && form != TileForm::kNeedless ? TileForm::kUncompressed : form;
}

std::string ImageReader::nameOf(const TileKey& tile) const {
  return formatted("{}, level {}, tile {},{}", title_, tile.level, tile.place.x, tile.place.y);
}

void ImageReader::startPage(std::uint32_t page, ByteSource::Done done) const {
  const ImagePageRecord& record = image_->pages[page];
  checkData(record.offset < file_->size(), "it lies past the end of the file");
  file_->startRead(pages_offset_ + record.offset, record.stored_size, std::move(done));
}

void ImageReader::startTile(const TileKey& tile, const std::shared_ptr<BandCache>& cache,
                            std::function<void(Decode)> done) const {
  if (image_->is_banded) {
    startBands(tile, cache, std::move(done));
    return;
  }
  const std::uint32_t page = tileNumber(image_->size, tile);
  startPage(page, [done = std::move(done), expected = image_->pages[page].checksum,
                   size = TileSpan(levelSize(image_->size, tile.level), tile.place).size](ReadResult read) {
    done([expected, size, read = std::move(read)]() mutable {
      const Bytes stored = std::move(read).take();
      checkData(checksum(stored) == expected, "corrupt: its checksum does not match");
      return decodeTile(stored, size);
    });
  });
}

void ImageReader::startBands(const TileKey& tile, const std::shared_ptr<BandCache>& cache,
                             std::function<void(Decode)> done) const {
  const auto banded = std::make_shared<BandedTile>(*image_, tile, cache);
  const auto unread = std::make_shared<std::atomic<std::size_t>>(banded->bands.size());
  const auto arrive = [banded, unread, done = std::move(done)] {
    if (--*unread == 0) done([banded] { return banded->assemble(); });
  };
  for (BandedTile::Band& band : banded->bands) {
    if (band.texels) {
      arrive();
      continue;
    }
    startPage(band.page, [&band, arrive](ReadResult read) {
      band.read = std::move(read);
      arrive();
    });
  }
}

std::vector<glm::u8vec4> ImageReader::readTile(const TileKey& tile, const std::shared_ptr<BandCache>& cache) const {
  return within(nameOf(tile), [&] {
    const auto promise = std::make_shared<std::promise<Decode>>();
    std::future<Decode> decode = promise->get_future();
    startTile(tile, cache, [promise](Decode ready) { promise->set_value(std::move(ready)); });
    return decode.get()();
  });
}

Image ImageReader::readLevel(std::uint32_t level) const {
  const glm::uvec2 size = levelSize(image_->size, level);
  Image whole{.size = size, .kind = image_->kind, .texels = std::vector(texelCount(size), image_->mean)};
  const auto cache = std::make_shared<BandCache>();
  for (const TileKey& tile : listTiles(image_->size)) {
    if (tile.level != level) continue;
    const TileSpan span(size, tile.place);
    const std::vector<glm::u8vec4> stored = readTile(tile, cache);
    const glm::uvec2 corner = tile.place * layout::kTileSide;
    for (std::size_t y = 0; y < span.own.y; ++y) {
      std::copy_n(&stored[((y + span.border.y) * span.size.x) + span.border.x], span.own.x,
                  &whole.texels[((corner.y + y) * size.x) + corner.x]);
    }
  }
  return whole;
}

void ImageReader::verify() const {
  const auto cache = std::make_shared<BandCache>();
  for (const TileKey& tile : listTiles(image_->size)) static_cast<void>(readTile(tile, cache));
  if (!image_->is_banded) return;
  // Format 1 has the last level in its first band too.
  within(title_, [&] {
    const ImagePageRecord& record = image_->pages.front();
    checkData(record.offset < file_->size(), "it lies past the end of the file");
    const Bytes stored = file_->read(pages_offset_ + record.offset, record.stored_size);
    checkData(decodeBand(record, planImagePages(image_->size).front(), stored).front() == image_->mean,
              "it disagrees with the image's mean");
  });
}

}  // namespace myr::format
