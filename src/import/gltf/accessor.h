#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "import/gltf/document.h"

namespace myr::import::gltf {

/// The values of an accessor, whatever their stored type.
struct Floats {
  std::vector<float> values;
  std::size_t width = 1;

  [[nodiscard]] std::size_t size() const { return values.size() / width; }

  /// Components that the accessor lacks are 1, which is right for a colour's alpha.
  template <glm::length_t N>
  [[nodiscard]] std::vector<glm::vec<N, float>> as() const {
    std::vector<glm::vec<N, float>> vectors(size(), glm::vec<N, float>(1.0F));
    for (std::size_t i = 0; i < vectors.size(); ++i) {
      std::copy_n(&values[i * width], std::min<std::size_t>(width, N), &vectors[i].x);
    }
    return vectors;
  }
};

/// Items of an accessor, rising and each once; or else all of them.
using Picks = std::optional<std::span<const std::uint32_t>>;

/// Reads the accessor that `index` names: interleaved, normalised or sparse. It must have at least `least_width`
/// components.
Floats readFloats(Document& document, const Json& index, std::size_t least_width, const Picks& picks = {});
std::vector<std::uint32_t> readIndices(Document& document, const Json& index);

/// What a stored value of the accessor must be divided by: 1 unless it is normalised.
float normalizationOf(const Json& accessor);

}  // namespace myr::import::gltf
