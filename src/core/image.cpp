#include "core/image.h"

#include <algorithm>
#include <array>
#include <span>

namespace myr {
namespace {

/// Bytes to the values that are filtered, and back.
class Curve {
 public:
  static constexpr double kSteps = 255.0 * 256.0;

  explicit Curve(double (*to_linear)(double)) {
    for (std::size_t byte = 0; byte < values_.size(); ++byte) {
      values_[byte] = static_cast<float>(to_linear(static_cast<double>(byte) / 255.0) * kSteps);
    }
    std::size_t step = 0;
    for (std::size_t byte = 0; byte < values_.size(); ++byte) {
      // A mean of bytes is often halfway between two. Rounding those to the even one keeps the chain from drifting.
      const double halfway = to_linear((static_cast<double>(byte) + 0.5) / 255.0) * kSteps;
      const double end = std::min(halfway + (byte % 2 == 0 ? 0.25 : -0.25), kSteps);
      for (; static_cast<double>(step) <= end; ++step) bytes_[step] = static_cast<std::uint8_t>(byte);
    }
  }

  [[nodiscard]] float decode(std::uint8_t byte) const { return values_[byte]; }
  [[nodiscard]] std::uint8_t encode(float value) const { return bytes_[static_cast<std::size_t>(value)]; }

 private:
  std::array<float, 256> values_{};
  std::array<std::uint8_t, static_cast<std::size_t>(kSteps) + 1> bytes_{};
};

const Curve& curveOf(ImageKind kind) {
  static const Curve srgb([](double x) { return x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4); });
  static const Curve straight([](double x) { return x; });
  return kind == ImageKind::kColor ? srgb : straight;
}

struct Tap {
  std::size_t texel = 0;
  float weight = 0.0F;
};

/// For each new texel of a row or a column, the old ones under a box around it. The box is never narrower than an old
/// texel, so it averages where the image shrinks, and interpolates where it grows.
std::vector<std::vector<Tap>> planTaps(std::uint32_t from, std::uint32_t to) {
  const double ratio = static_cast<double>(from) / to;
  const double reach = std::max(ratio, 1.0) / 2.0;
  std::vector<std::vector<Tap>> taps(to);
  for (std::uint32_t i = 0; i < to; ++i) {
    const double start = std::max(((i + 0.5) * ratio) - reach, 0.0);
    const double end = std::min<double>(((i + 0.5) * ratio) + reach, from);
    for (auto texel = static_cast<std::uint32_t>(start); texel < end; ++texel) {
      const double overlap = std::min(end, texel + 1.0) - std::max<double>(start, texel);
      taps[i].push_back({.texel = texel, .weight = static_cast<float>(overlap / (end - start))});
    }
  }
  return taps;
}

}  // namespace

glm::vec4 decodeTexel(glm::u8vec4 texel, ImageKind kind) {
  const Curve& color = curveOf(kind);
  return {glm::vec3(color.decode(texel.r), color.decode(texel.g), color.decode(texel.b)) / float{Curve::kSteps},
          static_cast<float>(texel.a) / 255.0F};
}

glm::u8vec4 encodeTexel(const glm::vec4& values, ImageKind kind) {
  const Curve& color = curveOf(kind);
  const auto steps = [&](int i) { return std::fmin(std::fmax(values[i], 0.0F), 1.0F) * float{Curve::kSteps}; };
  return {color.encode(steps(0)), color.encode(steps(1)), color.encode(steps(2)),
          curveOf(ImageKind::kData).encode(steps(3))};
}

Image resample(const Image& image, glm::uvec2 size) {
  const Curve& color = curveOf(image.kind);
  const Curve& alpha = curveOf(ImageKind::kData);
  const std::vector<std::vector<Tap>> columns = planTaps(image.size.x, size.x);
  Image result{.size = size, .kind = image.kind};
  result.texels.reserve(texelCount(size));
  std::vector<glm::vec4> row(image.size.x);
  for (const std::vector<Tap>& rows : planTaps(image.size.y, size.y)) {
    std::ranges::fill(row, glm::vec4(0.0F));
    for (const Tap& tap : rows) {
      const auto texels = std::span(image.texels).subspan(tap.texel * row.size());
      for (std::size_t x = 0; x < row.size(); ++x) {
        const glm::u8vec4 t = texels[x];
        row[x] += tap.weight * glm::vec4(color.decode(t.r), color.decode(t.g), color.decode(t.b), alpha.decode(t.a));
      }
    }
    for (const std::vector<Tap>& taps : columns) {
      glm::vec4 sum(0.0F);
      for (const Tap& tap : taps) sum += tap.weight * row[tap.texel];
      result.texels.emplace_back(color.encode(sum.r), color.encode(sum.g), color.encode(sum.b), alpha.encode(sum.a));
    }
  }
  return result;
}

std::vector<Image> makeMipChain(Image image) {
  std::vector<Image> levels;
  levels.push_back(std::move(image));
  while (levels.back().size != glm::uvec2(1)) {
    levels.push_back(resample(levels.back(), levelSize(levels.back().size, 1)));
  }
  return levels;
}

}  // namespace myr
