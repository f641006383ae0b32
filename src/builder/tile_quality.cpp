#include "builder/tile_quality.h"

#include <tbb/parallel_for.h>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "blocks/bc_decoder.h"
#include "blocks/block_encoder.h"

namespace myr::builder {
namespace {

/// Neither codec looks beyond a block of this side, so a sample can be made of single blocks from all over the image.
constexpr std::uint32_t kSampleBlockSide = 8;
constexpr std::uint32_t kSampleColumns = 16;
constexpr std::uint32_t kMostSampleBlocks = 8 * kSampleColumns * kSampleColumns;

constexpr std::array<float, 12> kColorSteps{2.0F, 2.5F, 3.0F, 3.5F, 4.0F, 5.0F, 6.0F, 7.0F, 8.0F, 9.0F, 10.0F, 11.0F};

/// Losses are mean squared errors in 255ths, or for normals mean angles in degrees.
struct LossLimits {
  float promised;
  float wanted;  ///< Leaves room for the error of the sample.
  float sure;    ///< A sample that loses no more than this shows that the image keeps the promise.
  /// What the tile codec may add, as a factor, where BC7 alone leaves it no room.
  float beyond_bc7;
  /// A mean hides the loss of faint detail and the blocks in a smooth slope, so no image gets a coarser step.
  float coarsest_step;
};
constexpr LossLimits kColorLimits{10.3F, 8.8F, 8.8F, 1.15F, 11.0F};  // 38 and 38.7 dB
constexpr LossLimits kNormalLimits{1.99F, 1.5F, 1.8F, 1.05F, 7.0F};

const LossLimits& limitsOf(ImageUse use) { return use == ImageUse::kNormals ? kNormalLimits : kColorLimits; }

/// Steps past this are only for images that they leave above 42 dB.
constexpr float kCoarseColorStep = 8.0F;
constexpr float kLossWhenCoarse = 4.1F;
/// BC4 is only for images that it alone leaves above 41 dB, or the tile codec would have no room.
constexpr float kLossWhenGrey = 5.2F;

/// Blocks of the image's own grid, as tiles.
std::vector<Image> sampleBlocks(const Image& image) {
  const glm::uvec2 blocks = (image.size + (kSampleBlockSide - 1)) / kSampleBlockSide;
  const std::size_t total = texelCount(blocks);
  const std::size_t count = std::min<std::size_t>(total, kMostSampleBlocks);
  const std::uint32_t columns = count < kSampleColumns ? static_cast<std::uint32_t>(count) : kSampleColumns;
  const std::size_t rows = (count + columns - 1) / columns;

  std::vector<Image> tiles;
  for (std::size_t i = 0; i < rows * columns; ++i) {
    const std::size_t row = i / columns;
    if (i % (std::size_t{columns} * kSampleColumns) == 0) {
      const glm::uvec2 size = glm::uvec2(columns, std::min<std::size_t>(rows - row, kSampleColumns)) * kSampleBlockSide;
      tiles.push_back({.size = size, .texels = std::vector<glm::u8vec4>(texelCount(size))});
    }
    // One from each run of blocks, at a place that the golden ratio keeps from falling in step with a pattern.
    const std::uint64_t jitter = (i * 40503U) % 65536U;
    const std::uint64_t block = count == total ? i % total : ((i * 65536U) + jitter) * total / (count * 65536U);
    const glm::uvec2 from = glm::uvec2(block % blocks.x, block / blocks.x) * kSampleBlockSide;
    const glm::uvec2 to = glm::uvec2(i % columns, row % kSampleColumns) * kSampleBlockSide;
    Image& tile = tiles.back();
    for (std::uint32_t t = 0; t < kSampleBlockSide * kSampleBlockSide; ++t) {
      const glm::uvec2 offset(t % kSampleBlockSide, t / kSampleBlockSide);
      const glm::uvec2 source = glm::min(from + offset, image.size - 1U);
      tile.texels[(std::size_t{to.y + offset.y} * tile.size.x) + to.x + offset.x] =
          image.texels[(std::size_t{source.y} * image.size.x) + source.x];
    }
  }
  return tiles;
}

/// The eigenvectors of a symmetric matrix, by Jacobi's rotations, with the greatest eigenvalue's first.
glm::mat3 eigenvectorsOf(glm::dmat3 matrix) {
  glm::dmat3 vectors(1.0);
  for (int turn = 0; turn < 18; ++turn) {
    const int p = turn % 3;
    const int q = (turn + 1) % 3;
    if (std::abs(matrix[p][q]) < 1e-6) continue;
    const double ratio = (matrix[q][q] - matrix[p][p]) / (2.0 * matrix[p][q]);
    const double tangent = std::copysign(1.0, ratio) / (std::abs(ratio) + std::sqrt((ratio * ratio) + 1.0));
    glm::dmat3 rotation(1.0);
    rotation[p][p] = rotation[q][q] = 1.0 / std::sqrt((tangent * tangent) + 1.0);
    rotation[q][p] = tangent * rotation[p][p];
    rotation[p][q] = -rotation[q][p];
    matrix = glm::transpose(rotation) * matrix * rotation;
    vectors = vectors * rotation;
  }
  std::array<int, 3> order{0, 1, 2};
  std::ranges::stable_sort(order, std::greater{}, [&](int i) { return matrix[i][i]; });
  return glm::dmat3(vectors[order[0]], vectors[order[1]], vectors[order[2]]);
}

/// The Karhunen-Loeve transform of the changes between neighbouring texels.
glm::mat3 findColorAxes(std::span<const Image> sample) {
  glm::dmat3 scatter(0.0);
  const auto add = [&](glm::u8vec4 a, glm::u8vec4 b) {
    const glm::dvec3 change = glm::dvec3(a) - glm::dvec3(b);
    // Bits grow as the logarithm of a change, so a few hard edges should not decide.
    scatter += glm::outerProduct(change, change / (8.0 + glm::length(change)));
  };
  for (const Image& tile : sample) {
    for (std::size_t y = 0; y < tile.size.y; y += 2) {
      for (std::size_t i = y * tile.size.x; i < (y + 1) * tile.size.x; i += 2) {
        add(tile.texels[i], tile.texels[i + 1]);
        add(tile.texels[i], tile.texels[i + tile.size.x]);
      }
    }
  }
  return eigenvectorsOf(scatter);
}

/// A mask's alpha is 0 or 255 but for a thin edge, where coarse steps do not show. In a soft alpha they would be bands.
float chooseAlphaStep(std::span<const Image> sample, bool alpha_matters) {
  std::size_t all = 0;
  std::size_t soft = 0;
  for (const Image& tile : sample) {
    all += tile.texels.size();
    soft += static_cast<std::size_t>(std::ranges::count_if(tile.texels, [](glm::u8vec4 t) { return t.a % 255 != 0; }));
  }
  if (!alpha_matters) return 8.0F;
  return soft * 16 < all ? 4.0F : 2.0F;
}

float texelLoss(glm::u8vec4 source, glm::u8vec4 shown, ImageUse use) {
  const glm::vec3 a = glm::vec3(source) - 127.5F;
  const glm::vec3 b = glm::vec3(shown) - 127.5F;
  if (use != ImageUse::kNormals) return glm::dot(a - b, a - b) / 3.0F;
  // The chord is as good as the arc at angles this small.
  return glm::degrees(glm::distance(glm::normalize(a), glm::normalize(b)));
}

/// What the GPU makes of texels in BC7, in BC4, or in neither.
std::vector<glm::u8vec4> throughBlocks(blocks::BlockFormat format, std::vector<glm::u8vec4> texels, glm::uvec2 size) {
  if (format == blocks::BlockFormat::kNone) return texels;
  const std::size_t block_bytes = blocks::blockBytes(format);
  Bytes encoded(texelCount(size / 4U) * block_bytes);
  blocks::encodeBlocks(format, texels, size, encoded);
  const auto decode = format == blocks::BlockFormat::kBc4 ? blocks::decodeBc4 : blocks::decodeBc7;
  const std::size_t columns = size.x / 4;
  for (std::size_t i = 0; i < texelCount(size / 4U); ++i) {
    const blocks::Block shown = decode(ByteSpan(encoded).subspan(block_bytes * i, block_bytes));
    const std::size_t first = 4 * (((i / columns) * size.x) + (i % columns));
    for (std::size_t t = 0; t < shown.size(); ++t) texels[first + ((t / 4) * size.x) + (t % 4)] = shown[t];
  }
  return texels;
}

/// What the sample loses on its way to the GPU, in the units of LossLimits.
float measureLoss(std::span<const Image> sample, ImageUse use, const format::TileQuality& quality,
                  blocks::BlockFormat format) {
  double sum = 0.0;
  std::size_t count = 0;
  for (const Image& tile : sample) {
    const std::vector<glm::u8vec4> shown =
        throughBlocks(format, format::decodeTile(format::encodeTile(tile, quality), tile.size), tile.size);
    for (std::size_t i = 0; i < shown.size(); ++i) sum += texelLoss(tile.texels[i], shown[i], use);
    count += shown.size();
  }
  return static_cast<float>(sum / static_cast<double>(count));
}

bool isGrey(const Image& image) {
  return std::ranges::all_of(image.texels, [](glm::u8vec4 t) { return t.r == t.g && t.g == t.b && t.a == 255; });
}

/// Each is summed over the tile's own texels.
struct TileLoss {
  double compressed = 0.0;
  double uncompressed = 0.0;
};

TileLoss measureTile(const Image& source, ImageUse use, glm::uvec2 place, ByteSpan stored) {
  const format::TileSpan span(source.size, place);
  const std::vector<glm::u8vec4> decoded = format::padTile(span, format::decodeTile(stored, span.size));
  const std::vector<glm::u8vec4> shown = throughBlocks(blocks::BlockFormat::kBc7, decoded, span.paddedSize());
  const glm::uvec2 corner = place * layout::kTileSide;
  TileLoss loss;
  for (std::size_t y = 0; y < span.own.y; ++y) {
    for (std::size_t x = 0; x < span.own.x; ++x) {
      const glm::u8vec4 texel = source.texels[((corner.y + y) * source.size.x) + corner.x + x];
      const std::size_t padded = ((y + layout::kTileBorder) * span.paddedSize().x) + x + layout::kTileBorder;
      loss.compressed += texelLoss(texel, shown[padded], use);
      loss.uncompressed += texelLoss(texel, decoded[padded], use);
    }
  }
  return loss;
}

}  // namespace

Compression chooseCompression(const Image& image, ImageUse use, bool alpha_matters) {
  using blocks::BlockFormat;
  if (image.texels.empty()) return {};
  const std::vector<Image> sample = sampleBlocks(image);
  format::TileQuality quality{.alpha_step = chooseAlphaStep(sample, alpha_matters),
                              .color_axes = findColorAxes(sample)};
  const auto lossAt = [&](float step, BlockFormat format) {
    quality.color_step = step;
    return measureLoss(sample, use, quality, format);
  };

  const LossLimits& limits = limitsOf(use);
  const bool is_grey = use == ImageUse::kData && isGrey(image) && lossAt(0.0F, BlockFormat::kBc4) <= kLossWhenGrey;
  const BlockFormat format = is_grey ? BlockFormat::kBc4 : BlockFormat::kBc7;
  const float least = lossAt(0.0F, format);
  const float allowed = std::max({limits.wanted, (least + limits.promised) / 2.0F, limits.beyond_bc7 * least});

  const std::span<const float> steps(kColorSteps);
  const auto too_coarse = std::ranges::partition_point(steps.subspan(1), [&](float step) {
    if (step > limits.coarsest_step) return false;
    // Tiles that are spared BC7 must be able to make up for the rest.
    if (allowed > limits.promised && lossAt(step, BlockFormat::kNone) > limits.wanted) return false;
    return lossAt(step, format) <= (step > kCoarseColorStep ? kLossWhenCoarse : allowed);
  });
  const float loss = lossAt(*std::prev(too_coarse), format);
  return {.quality = quality,
          .form = is_grey ? format::TileForm::kGrey : format::TileForm::kCompressed,
          .may_lose_too_much = loss > limits.sure};
}

void spareNoisyTiles(const Image& source, ImageUse use, format::BuiltImage& built) {
  const LossLimits& limits = limitsOf(use);
  const glm::uvec2 across = layout::tilesAcross(source.size);
  std::vector<TileLoss> losses(texelCount(across));
  tbb::parallel_for(std::size_t{0}, losses.size(), [&](std::size_t i) {
    const glm::uvec2 place(i % across.x, i / across.x);
    // That is far more than a coarser level loses where it stands in.
    const double most = limits.wanted * static_cast<double>(texelCount(format::TileSpan(source.size, place).own));
    losses[i] = built.forms[i] == format::TileForm::kNeedless ? TileLoss{most, most}
                                                              : measureTile(source, use, place, built.tiles[i]);
  });

  double excess = -limits.promised * static_cast<double>(source.texels.size());
  for (const TileLoss& loss : losses) excess += loss.compressed;
  const auto gainOf = [&](std::size_t i) { return losses[i].compressed - losses[i].uncompressed; };
  std::vector<std::size_t> order(losses.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, gainOf);
  for (const std::size_t i : order) {
    if (excess <= 0.0 || gainOf(i) <= 0.0) break;
    built.forms[i] = format::TileForm::kUncompressed;
    excess -= gainOf(i);
  }
}

}  // namespace myr::builder
