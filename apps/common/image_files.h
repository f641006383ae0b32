// Pixels to the bytes of a file. Each takes rows from the top, with the channels of a pixel side by side, and finds how
// many there are from the sizes.
#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace app {

/// The numbers of some vectors, in one run.
template <glm::length_t N, typename T>
std::span<const T> channelsOf(const std::vector<glm::vec<N, T>>& pixels) {
  return {reinterpret_cast<const T*>(pixels.data()), pixels.size() * N};
}

/// Grey, RGB or RGBA, in sRGB.
std::string encodePng(glm::uvec2 size, std::span<const std::uint8_t> channels);
/// Grey, whose values are kept as they are.
std::string encodePng(glm::uvec2 size, std::span<const std::uint16_t> grey);

/// A Portable Float Map, of one channel or three.
std::string encodePfm(glm::uvec2 size, std::span<const float> channels);

/// One channel is named Z, as depth is. More are R, G, B and A. Nothing is rounded.
std::string encodeExr(glm::uvec2 size, std::span<const float> channels);
/// One channel of whole numbers, named Y.
std::string encodeExr(glm::uvec2 size, std::span<const std::uint32_t> numbers);

}  // namespace app
