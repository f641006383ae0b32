#include "import/images/decoding.h"

#include <glm/gtc/packing.hpp>

#include <algorithm>

namespace myr::import::images {
namespace {

std::uint8_t toByte(float share) {
  return static_cast<std::uint8_t>(std::lround(std::fmin(std::fmax(share, 0.0F), 1.0F) * 255.0F));
}

}  // namespace

void checkSides(glm::uvec2 size) {
  checkData(size.x > 0 && size.y > 0, "it has no texels");
  if (size.x > kMaxImageSide || size.y > kMaxImageSide) {
    fail(ErrorCode::kUnsupported, "it has {} by {} texels; the limit is {} a side", size.x, size.y, kMaxImageSide);
  }
}

Image allocate(glm::uvec2 size, const SizeCheck& check) {
  checkSides(size);
  check(size);
  return {.size = size, .texels = std::vector<glm::u8vec4>(texelCount(size))};
}

BitFields::BitFields(const glm::uvec4& masks, std::uint32_t bits) : masks_(masks), bytes_((std::size_t{bits} + 7) / 8) {
  checkData(bits >= 8 && bits <= 32, "a texel cannot have {} bits", bits);
  for (int i = 0; i < 4; ++i) scales_[i] = masks[i] == 0 ? 0.0F : 255.0F / static_cast<float>(masks[i]);
}

glm::u8vec4 BitFields::at(ByteSpan row, std::size_t index) const {
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < bytes_; ++i) bits |= std::to_integer<std::uint32_t>(row[(index * bytes_) + i]) << (8 * i);
  glm::u8vec4 texel((glm::vec4(masks_ & bits) * scales_) + 0.5F);
  if (masks_.a == 0) texel.a = 255;
  return texel;
}

std::uint8_t sampleAt(ByteSpan samples, std::size_t index, Sample sample) {
  switch (sample) {
    case Sample::kByte:
      return std::to_integer<std::uint8_t>(samples[index]);
    case Sample::kShort:
      return static_cast<std::uint8_t>((numberAt<std::uint16_t>(samples, 2 * index) + 128) / 257);
    case Sample::kHalf:
      return toByte(glm::unpackHalf1x16(numberAt<std::uint16_t>(samples, 2 * index)));
    case Sample::kFloat:
      break;
  }
  return toByte(numberAt<float>(samples, 4 * index));
}

void makeOpaqueIfAllClear(Image& image) {
  if (std::ranges::any_of(image.texels, [](glm::u8vec4 texel) { return texel.a > 0; })) return;
  for (glm::u8vec4& texel : image.texels) texel.a = 255;
}

void divideByAlpha(Image& image) {
  for (glm::u8vec4& texel : image.texels) {
    const unsigned alpha = texel.a;
    if (alpha > 0) texel = {glm::min(((glm::uvec3(texel) * 255U) + (alpha / 2)) / alpha, 255U), alpha};
  }
}

void flip(Image& image, bool left_to_right, bool top_to_bottom) {
  const auto row = [&](std::size_t y) { return std::span(image.texels).subspan(y * image.size.x, image.size.x); };
  for (std::size_t y = 0; left_to_right && y < image.size.y; ++y) std::ranges::reverse(row(y));
  for (std::size_t y = 0; top_to_bottom && y < image.size.y / 2; ++y) {
    std::ranges::swap_ranges(row(y), row(image.size.y - 1 - y));
  }
}

}  // namespace myr::import::images
