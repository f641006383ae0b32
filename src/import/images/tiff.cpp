// The first image of a TIFF, through libtiff.
#include <tiffio.h>

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <memory>
#include <new>
#include <optional>

#include "import/images/decoding.h"

namespace myr::import::images {
namespace {

constexpr std::uint32_t kMostChannels = 8;
/// For libtiff's own buffers.
constexpr tmsize_t kMostTiffBytes = tmsize_t{1} << 30U;

class TiffFile {
 public:
  explicit TiffFile(ByteSpan bytes) : bytes_(bytes) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    TIFFOpenOptionsSetMaxCumulatedMemAlloc(options.get(), kMostTiffBytes);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), onError, this);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    tiff_.reset(TIFFClientOpenExt(
        "", "rm", this, onRead, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; }, onSeek,
        [](thandle_t) { return 0; }, [](thandle_t file) { return toff_t{self(file).bytes_.size()}; }, nullptr, nullptr,
        options.get()));
    check(tiff_ != nullptr);
  }
  TiffFile(TiffFile&&) = delete;

  [[nodiscard]] TIFF* get() const { return tiff_.get(); }

  /// Fails with what libtiff last said.
  void check(bool succeeded) const {
    checkData(succeeded, "it is truncated, corrupt or of a rare kind: {}", message_.data());
  }

  /// Zero if the file has none, and there is no default.
  template <typename T>
  [[nodiscard]] T field(std::uint32_t tag) const {
    T value = 0;
    TIFFGetFieldDefaulted(get(), tag, &value);
    return value;
  }

 private:
  static TiffFile& self(void* file) { return *static_cast<TiffFile*>(file); }

  [[gnu::format(printf, 4, 0)]] static int onError(TIFF* /*tiff*/, void* file, const char* /*module*/,
                                                   const char* format, va_list arguments) {
    auto& message = self(file).message_;
    static_cast<void>(std::vsnprintf(message.data(), message.size(), format, arguments));
    return 1;
  }

  static tmsize_t onRead(thandle_t handle, void* to, tmsize_t wanted) {
    TiffFile& file = self(handle);
    const ByteSpan rest = file.bytes_.subspan(std::min<toff_t>(file.position_, file.bytes_.size()));
    const ByteSpan read = rest.first(std::min(rest.size(), static_cast<std::size_t>(wanted)));
    std::ranges::copy(read, static_cast<std::byte*>(to));
    file.position_ += read.size();
    return std::ssize(read);
  }

  static toff_t onSeek(thandle_t handle, toff_t offset, int from) {
    TiffFile& file = self(handle);
    if (from != SEEK_CUR) file.position_ = from == SEEK_END ? file.bytes_.size() : 0;
    return file.position_ += offset;
  }

  ByteSpan bytes_;
  toff_t position_ = 0;
  std::array<char, 160> message_{};
  std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

/// How the texels lie in the file. A piece is a strip or a tile.
struct TiffLayout {
  explicit TiffLayout(const TiffFile& file)
      : size(file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH), file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH)),
        is_tiled(TIFFIsTiled(file.get()) != 0),
        piece(is_tiled ? file.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : size.x,
              is_tiled ? file.field<std::uint32_t>(TIFFTAG_TILELENGTH)
                       : std::min(file.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), size.y)),
        channels(file.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL)),
        planes(file.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? channels : 1),
        model(file.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC)) {
    checkSides(size);
    checkData(channels > 0 && channels <= kMostChannels, "it has {} channels; the limit is {}", channels,
              kMostChannels);
    constexpr std::uint32_t kUsualTile = 1024;
    checkData(piece.x > 0 && piece.y > 0 && glm::all(glm::lessThanEqual(piece, glm::max(2U * size, kUsualTile))),
              "its tiles cannot have {} by {} texels", piece.x, piece.y);
    std::uint16_t count = 0;
    const std::uint16_t* kinds = nullptr;
    TIFFGetField(file.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
    if (count > 0) first_extra = *kinds;
  }

  [[nodiscard]] std::uint32_t colors() const { return model == PHOTOMETRIC_RGB ? 3 : 1; }

  glm::uvec2 size;
  bool is_tiled;
  glm::uvec2 piece;
  std::uint32_t channels;
  std::uint32_t planes;
  std::uint32_t model;
  std::optional<std::uint16_t> first_extra;  ///< The meaning of the channel that follows the colours.
};

/// Nothing unless it is grey or RGB, in whole bytes.
std::optional<Sample> plainSampleOf(const TiffFile& file, const TiffLayout& layout) {
  if (layout.model != PHOTOMETRIC_RGB && layout.model != PHOTOMETRIC_MINISBLACK) return std::nullopt;
  checkData(layout.channels >= layout.colors(), "it has too few channels");
  const auto bits = file.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
  const auto format = file.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
  if (format == SAMPLEFORMAT_IEEEFP && (bits == 16 || bits == 32)) return bits == 16 ? Sample::kHalf : Sample::kFloat;
  if (format != SAMPLEFORMAT_UINT && format != SAMPLEFORMAT_VOID) {
    fail(ErrorCode::kUnsupported, "samples of format {} with {} bits are not read", format, bits);
  }
  if (bits == 8 || bits == 16) return bits == 8 ? Sample::kByte : Sample::kShort;
  return std::nullopt;
}

/// Copies one channel of a piece, whose first texel is at `corner` of the image.
void copyChannel(ByteSpan piece, Sample sample, const TiffLayout& layout, std::uint32_t channel, glm::uvec2 corner,
                 Image& image) {
  const std::size_t stride = layout.channels / layout.planes;
  const glm::uvec2 extent = glm::min(layout.piece, layout.size - corner);
  const int to = channel < layout.colors() ? static_cast<int>(channel) : 3;
  for (std::size_t y = 0; y < extent.y; ++y) {
    const auto row = std::span(image.texels).subspan(((corner.y + y) * image.size.x) + corner.x, extent.x);
    for (std::size_t x = 0; x < row.size(); ++x) {
      row[x][to] = sampleAt(piece, (((y * layout.piece.x) + x) * stride) + (channel % stride), sample);
    }
  }
}

/// libtiff's own conversion reads no floats, and multiplies colours by their alpha, which loses those under it.
void readPlain(const TiffFile& file, const TiffLayout& layout, Sample sample, Image& image) {
  const std::size_t row_bytes = std::size_t{layout.piece.x} * (layout.channels / layout.planes) * sizeOf(sample);
  const std::size_t piece_bytes = row_bytes * layout.piece.y;
  if (piece_bytes > std::size_t{2} * kMostTiffBytes)
    fail(ErrorCode::kUnsupported, "a strip or tile of it is over 2 GiB");
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): left unfilled, so that a corrupt file costs no memory
  const auto piece = std::make_unique_for_overwrite<std::byte[]>(piece_bytes);
  const std::uint32_t used = std::min(layout.channels, layout.colors() + 1);
  const auto read = [&](glm::uvec2 corner, std::uint16_t plane) {
    const auto wanted = static_cast<tmsize_t>(row_bytes * std::min(layout.piece.y, layout.size.y - corner.y));
    TIFF* tiff = file.get();
    file.check(
        wanted ==
        (layout.is_tiled
             ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, corner.x, corner.y, 0, plane), piece.get(), wanted)
             : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, corner.y, plane), piece.get(), wanted)));
  };
  for (glm::uvec2 corner(0); corner.y < layout.size.y; corner.y += layout.piece.y) {
    for (corner.x = 0; corner.x < layout.size.x; corner.x += layout.piece.x) {
      for (std::uint32_t channel = 0; channel < used; ++channel) {
        if (channel < layout.planes) read(corner, static_cast<std::uint16_t>(channel));
        copyChannel({piece.get(), piece_bytes}, sample, layout, channel, corner, image);
      }
    }
  }
  for (glm::u8vec4& texel : image.texels) {
    if (layout.colors() == 1) texel.g = texel.b = texel.r;
    if (used == layout.colors()) texel.a = 255;
  }
}

/// Rows are the file's until this turns them as its Orientation says.
void turnUpright(Image& image, std::uint32_t orientation) {
  if (orientation >= ORIENTATION_LEFTTOP) {
    const Image stored = image;
    image.size = {stored.size.y, stored.size.x};
    for (std::size_t i = 0; i < image.texels.size(); ++i) {
      image.texels[i] = stored.texels[((i % image.size.x) * stored.size.x) + (i / image.size.x)];
    }
  }
  const std::uint32_t corner = (orientation - 1) % 4;  // of the first texel, clockwise from the top left
  flip(image, corner == 1 || corner == 2, corner >= 2);
}

}  // namespace

Image decodeTiff(ByteSpan bytes, const SizeCheck& check) {
  const TiffFile file(bytes);
  const TiffLayout layout(file);
  const std::uint32_t pieces = layout.is_tiled ? TIFFNumberOfTiles(file.get()) : TIFFNumberOfStrips(file.get());
  checkData(pieces <= bytes.size(), "it is truncated");
  for (std::uint32_t i = 0; i < pieces; ++i) {
    slice(bytes, TIFFGetStrileOffset(file.get(), i), TIFFGetStrileByteCount(file.get(), i));
  }

  const std::optional<Sample> sample = plainSampleOf(file, layout);
  const auto orientation = file.field<std::uint16_t>(TIFFTAG_ORIENTATION);
  Image image = allocate(layout.size, check);
  if (sample) {
    readPlain(file, layout, *sample, image);
  } else {
    file.check(TIFFReadRGBAImageOriented(file.get(), layout.size.x, layout.size.y,
                                         reinterpret_cast<std::uint32_t*>(image.texels.data()), orientation, 1) != 0);
  }
  if (layout.first_extra == EXTRASAMPLE_ASSOCALPHA) divideByAlpha(image);
  makeOpaqueIfAllClear(image);
  turnUpright(image, orientation);
  return image;
}

}  // namespace myr::import::images
