// What the decoders of images share. Each takes a whole file, and gives an image of colour.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "core/error.h"
#include "import/image_files.h"

namespace myr::import::images {

Image decodeBmp(ByteSpan bytes, const SizeCheck& check);
Image decodeDds(ByteSpan bytes, const SizeCheck& check);
Image decodeKtx2(ByteSpan bytes, const SizeCheck& check);
Image decodeTga(ByteSpan bytes, const SizeCheck& check);
Image decodeTiff(ByteSpan bytes, const SizeCheck& check);

/// A TGA has no signature, so this asks whether its header makes sense.
bool looksLikeTga(ByteSpan bytes);

/// Fails unless an image may have that size.
void checkSides(glm::uvec2 size);
/// Checks that, and then asks `check`.
Image allocate(glm::uvec2 size, const SizeCheck& check);

/// Fails if they are not all there.
inline ByteSpan slice(ByteSpan bytes, std::uint64_t offset, std::uint64_t count) {
  checkData(offset <= bytes.size() && count <= bytes.size() - offset, "it is truncated");
  return bytes.subspan(offset, count);
}

/// Little-endian.
template <typename T>
T numberAt(ByteSpan bytes, std::uint64_t offset) {
  T number{};
  std::memcpy(&number, slice(bytes, offset, sizeof number).data(), sizeof number);
  return number;
}

/// Texels of up to 32 bits, whose channels are runs of those.
class BitFields {
 public:
  /// For red, green, blue and alpha. A channel with no bits is 0, or 255 for alpha.
  BitFields(const glm::uvec4& masks, std::uint32_t bits);

  [[nodiscard]] std::size_t texelBytes() const { return bytes_; }
  /// `row` must hold that texel.
  [[nodiscard]] glm::u8vec4 at(ByteSpan row, std::size_t index) const;

 private:
  glm::uvec4 masks_;
  glm::vec4 scales_{0.0F};
  std::size_t bytes_;
};

/// How a channel is stored that has bytes of its own.
enum class Sample : std::uint8_t { kByte, kShort, kHalf, kFloat };

constexpr std::size_t sizeOf(Sample sample) {
  constexpr std::array<std::size_t, 4> kSizes{1, 2, 2, 4};
  return kSizes[static_cast<std::size_t>(sample)];
}

/// Rounded to 8 bits; floats are clamped to the range from 0 to 1. `samples` must hold that one.
std::uint8_t sampleAt(ByteSpan samples, std::size_t index, Sample sample);

/// Many programs leave zeros in a fourth channel that they do not use.
void makeOpaqueIfAllClear(Image& image);
/// For colours that were multiplied by their alpha.
void divideByAlpha(Image& image);
void flip(Image& image, bool left_to_right, bool top_to_bottom);

}  // namespace myr::import::images
