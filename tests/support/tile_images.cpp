#include "support/tile_images.h"

#include <glm/trigonometric.hpp>

#include <random>

#include "support/block_decoders.h"

namespace test {
namespace {

/// From -1 to 1. The standard's distributions differ between libraries.
float drawGrain(std::mt19937& random) { return (static_cast<float>(random() % 2001) / 1000.0F) - 1.0F; }

/// From -1 to 1.
float rippleAt(glm::uvec2 at, float frequency) {
  const glm::vec2 p = glm::vec2(at) * frequency;
  return std::sin(p.x + (2.0F * std::sin(0.7F * p.y))) * std::cos(p.y + std::sin(0.4F * p.x));
}

}  // namespace

myr::Image makeStatic(glm::uvec2 size) {
  std::mt19937 random(size.x);
  return paintImage(size, [&](glm::uvec2) {
    return (glm::uvec4(static_cast<std::uint32_t>(random())) >> glm::uvec4(0, 8, 16, 24)) & 255U;
  });
}

myr::Image makeStone(glm::uvec2 size, float grain) {
  std::mt19937 random(size.x);
  return paintImage(size, [&](glm::uvec2 at) {
    const float light = (40.0F * rippleAt(at, 0.05F)) + (15.0F * rippleAt(at, 0.4F)) + (grain * drawGrain(random));
    const glm::vec3 hue = rippleAt(at, 0.11F) > 0.5F ? glm::vec3(110, 130, 80) : glm::vec3(140, 125, 105);
    return glm::vec4(hue + light, 255.0F);
  });
}

myr::Image makeLeaves(glm::uvec2 size) {
  const myr::Image stone = makeStone(size);
  return paintImage(
      size, [&](glm::uvec2 at) { return glm::vec4(glm::vec3(texelAt(stone, at)), 1500.0F * rippleAt(at, 0.13F)); });
}

myr::Image makeBumps(glm::uvec2 size, float grain) {
  std::mt19937 random(size.x);
  return paintImage(size, [&](glm::uvec2 at) {
    const float x = (0.5F * rippleAt(at, 0.2F)) + (grain * drawGrain(random));
    const float y = (0.5F * rippleAt({at.y, at.x}, 0.17F)) + (grain * drawGrain(random));
    return glm::vec4((glm::normalize(glm::vec3(x, y, 1.0F)) * 127.5F) + 128.0F, 255.0F);
  });
}

myr::Image throughBlocks(myr::blocks::BlockFormat format, const myr::Image& image) {
  const std::size_t block_bytes = myr::blocks::blockBytes(format);
  myr::Bytes bytes(image.texels.size() / 16 * block_bytes);
  myr::blocks::encodeBlocks(format, image.texels, image.size, bytes);
  std::vector<myr::blocks::Block> blocks;
  for (std::size_t i = 0; i < bytes.size(); i += block_bytes)
    blocks.push_back(decodeGpuBlock(format, myr::ByteSpan(bytes).subspan(i, block_bytes)));
  return paintImage(image.size, [&](glm::uvec2 at) {
    return blocks[((at.y / 4) * (image.size.x / 4)) + (at.x / 4)][(4 * (at.y % 4)) + (at.x % 4)];
  });
}

double colorPsnr(const myr::Image& source, const myr::Image& shown) {
  double sum = 0.0;
  for (std::size_t i = 0; i < source.texels.size(); ++i) {
    const glm::dvec3 miss = glm::dvec3(source.texels[i]) - glm::dvec3(shown.texels[i]);
    sum += glm::dot(miss, miss);
  }
  return 10.0 * std::log10(255.0 * 255.0 * 3.0 * static_cast<double>(source.texels.size()) / std::max(sum, 1e-9));
}

double meanNormalError(const myr::Image& source, const myr::Image& shown) {
  const auto normal = [](glm::u8vec4 texel) { return glm::normalize(glm::dvec3(texel) - 127.5); };
  double sum = 0.0;
  for (std::size_t i = 0; i < source.texels.size(); ++i) {
    sum += std::acos(std::min(glm::dot(normal(source.texels[i]), normal(shown.texels[i])), 1.0));
  }
  return glm::degrees(sum / static_cast<double>(source.texels.size()));
}

}  // namespace test
