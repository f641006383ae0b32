#include "import/image_files.h"

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <array>
#include <csetjmp>
#include <cstring>
#include <memory>
#include <new>

#include "core/error.h"
#include "import/images/decoding.h"
#include "import/limits.h"
#include "import/text.h"

namespace myr::import {
namespace {

/// A progressive JPEG has about ten. Each costs a pass over the image, however few bytes it has.
constexpr int kMostJpegScans = 100;

/// libpng's simplified API would apply a file's gamma, which spoils data.
class PngReader {
 public:
  explicit PngReader(ByteSpan bytes)
      : rest_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, onError, [](png_structp, png_const_charp) {})),
        info_(png_create_info_struct(png_)) {}
  PngReader(PngReader&&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Image read(const SizeCheck& check_size) && {
    if (info_ == nullptr) throw std::bad_alloc();
    attempt([&] {
      png_set_read_fn(png_, this, onRead);
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // text and profiles can be bombs
      png_read_info(png_, info_);
      png_set_expand(png_);
      png_set_scale_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
    });
    Image image = images::allocate({png_get_image_width(png_, info_), png_get_image_height(png_, info_)}, check_size);
    std::vector<png_bytep> rows(image.size.y);
    for (std::size_t y = 0; y < rows.size(); ++y) rows[y] = &image.texels[y * image.size.x].r;
    attempt([&] { png_read_image(png_, rows.data()); });
    return image;
  }

 private:
  /// libpng reports an error by jumping out of `calls`, which must therefore own nothing.
  template <typename Calls>
  void attempt(const Calls& calls) {
    // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp)
    if (setjmp(png_jmpbuf(png_)) != 0) fail(ErrorCode::kBadData, "not a valid PNG: {}", message_.data());
    calls();
  }

  static void onError(png_structp png, png_const_charp message) {
    auto& kept = static_cast<PngReader*>(png_get_error_ptr(png))->message_;
    std::string_view(message).copy(kept.data(), kept.size() - 1);
    png_longjmp(png, 1);
  }

  static void onRead(png_structp png, png_bytep bytes, std::size_t count) {
    ByteSpan& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
    if (count > rest.size()) png_error(png, "it is truncated");
    std::memcpy(bytes, rest.data(), count);
    rest = rest.subspan(count);
  }

  ByteSpan rest_;
  std::array<char, 128> message_{};
  png_structp png_;
  png_infop info_;
};

Image decodeJpeg(std::span<const std::uint8_t> bytes, const SizeCheck& check_size) {
  const std::unique_ptr<void, decltype(&tj3Destroy)> owner(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  tjhandle jpeg = owner.get();
  if (jpeg == nullptr) throw std::bad_alloc();
  // Sound files draw warnings about stray bytes, so only the warning that data is missing counts.
  const auto check = [&](int status) {
    const std::string_view message = status == 0 ? "" : tj3GetErrorStr(jpeg);
    checkData(status == 0 ||
                  (tj3GetErrorCode(jpeg) == TJERR_WARNING && message.find("remature end") == std::string_view::npos),
              "not a valid JPEG: {}", message);
  };
  check(tj3Set(jpeg, TJPARAM_SCANLIMIT, kMostJpegScans));
  check(tj3DecompressHeader(jpeg, bytes.data(), bytes.size()));
  Image image = images::allocate(
      glm::max(glm::ivec2(tj3Get(jpeg, TJPARAM_JPEGWIDTH), tj3Get(jpeg, TJPARAM_JPEGHEIGHT)), 0), check_size);
  check(tj3Decompress8(jpeg, bytes.data(), bytes.size(), &image.texels.front().r, 0, TJPF_RGBA));
  return image;
}

Image decodeWebp(std::span<const std::uint8_t> bytes, const SizeCheck& check_size) {
  glm::ivec2 size(0);
  checkData(WebPGetInfo(bytes.data(), bytes.size(), &size.x, &size.y) != 0, "not a valid WebP: its header is corrupt");
  Image image = images::allocate(size, check_size);
  checkData(WebPDecodeRGBAInto(bytes.data(), bytes.size(), &image.texels.front().r,
                               std::span(image.texels).size_bytes(), 4 * size.x) != nullptr,
            "not a valid WebP: it is truncated, corrupt or animated");
  return image;
}

}  // namespace

Image decodeImage(ByteSpan bytes, const SizeCheck& check) {
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  const std::span numbers(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  if (text.starts_with("\x89PNG")) return PngReader(bytes).read(check);
  if (text.starts_with("\xFF\xD8")) return decodeJpeg(numbers, check);
  if (text.starts_with("RIFF")) return decodeWebp(numbers, check);
  if (text.starts_with("BM")) return within("BMP", [&] { return images::decodeBmp(bytes, check); });
  if (text.starts_with("DDS ")) return within("DDS", [&] { return images::decodeDds(bytes, check); });
  if (text.starts_with("\xABKTX 20")) return within("KTX2", [&] { return images::decodeKtx2(bytes, check); });
  if (text.starts_with("\xABKTX 11")) fail(ErrorCode::kUnsupported, "it is KTX 1, and only KTX2 is read");
  if (images::looksLikeTga(bytes)) return within("TGA", [&] { return images::decodeTga(bytes, check); });
  if (text.starts_with("II") || text.starts_with("MM")) {
    return within("TIFF", [&] { return images::decodeTiff(bytes, check); });
  }
  checkData(!text.starts_with(kGitLfsPointer), "it is only a Git LFS pointer: run git lfs pull");
  fail(ErrorCode::kUnsupported, "not a PNG, JPEG, WebP, TGA, BMP, TIFF, DDS or KTX2 image");
}

Image decodeImage(ByteSpan bytes) {
  return decodeImage(bytes, [&](glm::uvec2 size) {
    if (texelCount(size) <= mostTexels(bytes.size())) return;
    fail(ErrorCode::kUnsupported, "it has {} by {} texels, over the limit for {} bytes", size.x, size.y, bytes.size());
  });
}

}  // namespace myr::import
