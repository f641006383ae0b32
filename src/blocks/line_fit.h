// BC7 and ASTC both store texels as places on lines through colour space. This finds the lines: along the principal
// axis of the texels, with ends by least squares.
#pragma once

#include "blocks/block.h"

namespace myr::blocks {

/// All bits set for the texels that belong, and none for the rest.
using TexelSubset = PerTexel;

constexpr TexelSubset subsetOfBits(std::uint32_t bits) {
  TexelSubset subset{};
  for (std::size_t i = 0; i < kBlockTexels; ++i)
    subset[i] = static_cast<std::int16_t>(((bits >> i) & 1U) != 0 ? -1 : 0);
  return subset;
}

constexpr TexelSubset kWholeBlock = subsetOfBits(0xFFFF);

/// A bit for each of red, green, blue and alpha, from the lowest up.
using ChannelSet = std::uint32_t;
constexpr ChannelSet kColorChannels = 7;
constexpr ChannelSet kEveryChannel = 15;
constexpr int kAlphaChannel = 3;
constexpr ChannelSet onlyChannel(int channel) { return 1U << static_cast<std::uint32_t>(channel); }

struct TexelSpread {
  TexelSubset subset;
  float count;
  glm::vec4 mean;
  glm::mat4 scatter;  ///< The covariance times the count.
};

TexelSpread measureSpread(const TexelBlock& block, const TexelSubset& subset);

struct PrincipalAxis {
  /// About the squared error of a line with so many evenly spaced places, if its ends are exact.
  [[nodiscard]] float expectedError(int places) const {
    return across + (0.6F * along / static_cast<float>(places * places));
  }

  ChannelSet channels = 0;
  glm::vec4 direction{0.0F};  ///< Of unit length, or zero if the texels are all the same.
  float along = 0.0F;         ///< The scatter along it.
  float across = 0.0F;        ///< The rest of the scatter.
};

PrincipalAxis findPrincipalAxis(const glm::mat4& scatter, ChannelSet channels);

/// From 0 to 255. In a single channel, the first is the lesser.
using LineEnds = std::array<glm::vec4, 2>;
/// The same, at values that a format can store.
using StoredEnds = std::array<glm::ivec4, 2>;

/// A line of alpha alone ends at 0 and at 255 where the block has those, so that they stay exact.
LineEnds fitEnds(const TexelBlock& block, const TexelSpread& spread, const PrincipalAxis& axis, int places);

/// Whether alpha must have indices of its own: for its 0 and 255 to stay exact, or for colour not to move a mask's
/// edge.
bool needsAlphaApart(const TexelBlock& block);

struct IndexedLine {
  /// Swaps the ends, and leaves the texels as they are.
  void reverse();
  [[nodiscard]] std::uint32_t indexBits() const {
    return static_cast<std::uint32_t>(std::bit_width(static_cast<std::uint32_t>(places - 1)));
  }

  StoredEnds ends;
  int places;
  TexelSubset subset;
  PerTexel indices;  ///< Zero outside the subset.
  int error;
};

/// Gives each texel of the subset the nearest place between the ends.
IndexedLine indexTexels(const TexelBlock& block, const TexelSubset& subset, ChannelSet channels, const StoredEnds& ends,
                        int places);

/// One channel with indices of its own, and the line through the others.
struct ChannelSplit {
  int channel = 0;
  PrincipalAxis alone;
  PrincipalAxis others;
};

ChannelSplit splitChannel(const TexelSpread& spread, int channel);
/// The channel that strays most from what the others say of it.
int findLoneChannel(const TexelSpread& spread, const PrincipalAxis& axis);

/// The ways in which a format can cut a block in two.
class PartitionTable {
 public:
  static constexpr std::size_t kCount = 64;

  /// Each has a bit for every texel of its second subset.
  explicit PartitionTable(const std::array<std::uint16_t, kCount>& shapes);

  struct Choice {
    std::size_t number = 0;
    std::array<TexelSpread, 2> spreads;
    std::array<PrincipalAxis, 2> axes;
  };

  /// The partition whose two lines should fit the block's colours best. `axis` is that of the whole block.
  [[nodiscard]] Choice choose(const TexelBlock& block, const TexelSpread& whole, const PrincipalAxis& axis) const;

 private:
  [[nodiscard]] std::size_t bestNumber(const TexelBlock& block, const TexelSpread& spread,
                                       const PrincipalAxis& axis) const;

  std::array<TexelSubset, kCount> subsets_{};
  std::array<std::array<std::int16_t, kCount>, kBlockTexels> by_texel_{};  ///< The same, transposed.
  std::array<float, kCount> first_shares_{};  ///< One over the number of texels in a subset.
  std::array<float, kCount> second_shares_{};
};

}  // namespace myr::blocks
