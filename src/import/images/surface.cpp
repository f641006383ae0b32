#include "import/images/surface.h"

namespace myr::import::images {
namespace {

std::size_t bytesOfSurface(const Compressed& coding, glm::uvec2 size) {
  return texelCount(sizeInBlocks(size)) * coding.block_bytes;
}

template <typename Texels>
std::size_t bytesOfSurface(const Texels& coding, glm::uvec2 size) {
  return texelCount(size) * coding.texelBytes();
}

void fillSurface(const Compressed& coding, ByteSpan bytes, Image& image) {
  std::size_t count = 0;
  layBlocks(image, [&] { return coding.decode(bytes.subspan(count++ * coding.block_bytes, coding.block_bytes)); });
}

template <typename Texels>
void fillSurface(const Texels& coding, ByteSpan bytes, Image& image) {
  for (std::size_t i = 0; i < image.texels.size(); ++i) image.texels[i] = coding.at(bytes, i);
}

}  // namespace

glm::u8vec4 Samples::at(ByteSpan texels, std::size_t index) const {
  glm::u8vec4 texel(255);
  for (std::size_t i = 0; i < channels; ++i)
    texel[static_cast<int>(i)] = sampleAt(texels, (index * channels) + i, sample);
  if (channels == 1) return {texel.r, texel.r, texel.r, 255};
  return channels == 2 ? blocks::withNormalZ(texel) : texel;
}

std::size_t surfaceBytes(const Coding& coding, glm::uvec2 size) {
  return std::visit([&](const auto& each) { return bytesOfSurface(each, size); }, coding);
}

Image decodeSurface(const Coding& coding, ByteSpan bytes, glm::uvec2 size, const SizeCheck& check) {
  slice(bytes, 0, surfaceBytes(coding, size));
  Image image = allocate(size, check);
  std::visit([&](const auto& each) { fillSurface(each, bytes, image); }, coding);
  return image;
}

}  // namespace myr::import::images
