// Which numbers a lossy tile holds, in what order and in which contexts. A Coder is a SymbolWriter or a SymbolReader.
#pragma once

#include <algorithm>
#include <span>

#include "format/image_codec.h"
#include "format/tile_dct.h"
#include "format/tile_symbols.h"

namespace myr::format {

constexpr std::uint32_t kActivities = 10;

/// Grades a sum of the magnitudes around a number, from 0 to 255, into one of kActivities.
constexpr auto kActivityOf = [] {
  constexpr std::array<std::size_t, kActivities - 1> kLeast{1, 3, 5, 8, 12, 18, 28, 46, 84};
  std::array<std::uint8_t, 256> grades{};
  for (std::size_t sum = 0; sum < grades.size(); ++sum) {
    grades[sum] = static_cast<std::uint8_t>(std::ranges::upper_bound(kLeast, sum) - kLeast.begin());
  }
  return grades;
}();

inline std::uint32_t activityOf(int sum) { return kActivityOf[static_cast<std::size_t>(std::min(sum, 255))]; }

// Where each kind of context starts.
constexpr std::uint32_t kMeanContexts = 0;
constexpr std::uint32_t kDiagonalContexts = kMeanContexts + (3 * kActivities / 2);
constexpr std::uint32_t kLevelContexts = kDiagonalContexts + (3 * 5);
constexpr std::uint32_t kAlphaBlockContexts = kLevelContexts + (3 * 3 * kActivities);
constexpr std::uint32_t kAlphaContexts = kAlphaBlockContexts + 3;
constexpr std::uint32_t kTileContexts = kAlphaContexts + kActivities;

/// The blocks' mean colours, as what image_codec.h leaves of an image `columns` wide.
template <typename Coder>
void codeMeans(Coder& coder, Residuals& residuals, std::size_t columns) {
  const std::size_t count = residuals.planes.size() / 4;
  coder.prepare();
  residuals.less_green = coder.bits(3, residuals.less_green & 7U);
  for (std::uint32_t channel = 0; channel < 3; ++channel) {
    const auto plane = std::span(residuals.planes).subspan(channel * count, count);
    const auto magnitude = [&](std::size_t i) { return i == 0 ? 0 : std::abs(static_cast<std::int8_t>(plane[i])); };
    plane[0] = static_cast<std::uint8_t>(coder.bits(8, plane[0]));
    for (std::size_t i = 1; i < count; ++i) {
      const int around = magnitude(i - 1) + magnitude(i < columns ? i - 1 : i - columns);
      const std::uint32_t context = kMeanContexts + (((channel * kActivities) + activityOf(2 * around)) / 2);
      coder.prepare();
      plane[i] = static_cast<std::uint8_t>(coder.signedNumber(context, static_cast<std::int8_t>(plane[i])));
    }
  }
}

/// Codes the coefficients of a tile's blocks, in rows from the top.
class LevelModel {
 public:
  explicit LevelModel(std::size_t columns) : latest_(columns) {}

  /// A reader needs `planes` to be zero.
  template <typename Coder>
  void codeBlock(Coder& coder, glm::uvec2 block, DctPlanes& planes) {
    // At the tile's edge, the one neighbour stands in for the other.
    const Traces& left = latest_[block.x > 0 ? block.x - 1 : 0];
    const Traces& above = block.y > 0 ? latest_[block.x] : left;
    Traces traces{};
    coder.prepare();
    for (std::uint32_t axis = 0; axis < planes.size(); ++axis) {
      const Trace& earlier = traces[axis > 0 ? axis - 1 : 0];
      const int guess = (left[axis].last_diagonal + above[axis].last_diagonal + 1) / 2;
      const bool after_nothing = axis > 0 && earlier.last_diagonal == 0;
      const std::uint32_t context = after_nothing ? 0 : 1 + std::min<std::uint32_t>(activityOf(guess), 3);
      DctPlane& plane = planes[axis];
      plane.last_diagonal =
          codeNear(coder, kDiagonalContexts + (5 * axis) + context, after_nothing ? 0 : guess, plane.last_diagonal);
      if (plane.last_diagonal == 0) continue;

      Magnitudes outside;
      for (std::size_t i = 0; i < kDctTexels; ++i) {
        outside[i] =
            static_cast<std::uint8_t>(left[axis].magnitudes[i] + above[axis].magnitudes[i] + earlier.magnitudes[i]);
      }
      traces[axis] = codeLevels(coder, kLevelContexts + (3 * kActivities * axis), outside, plane);
    }
    latest_[block.x] = traces;
  }

 private:
  /// Each is at most kGreatestMagnitude, so that eight add up within a byte.
  using Magnitudes = std::array<std::uint8_t, kDctTexels>;
  static constexpr int kGreatestMagnitude = 31;

  /// What later blocks need to know of a plane.
  struct Trace {
    Magnitudes magnitudes;
    int last_diagonal;
  };
  using Traces = std::array<Trace, 3>;

  /// A last diagonal, by its rank in the order: guess, guess + 1, guess - 1, guess + 2, and so on.
  template <typename Coder>
  static int codeNear(Coder& coder, std::uint32_t context, int guess, int diagonal) {
    const int room = std::min(guess, kLastDiagonal - guess);
    const int distance = std::abs(diagonal - guess);
    const int alternating = (2 * distance) - (diagonal > guess ? 1 : 0);
    const int rank = coder.number(context, distance > room ? room + distance : alternating);
    checkData(rank <= kLastDiagonal, "corrupt: a block of the tile has too many coefficients");
    if (rank > 2 * room) return guess == room ? rank : kLastDiagonal - rank;
    return rank % 2 == 0 ? guess - (rank / 2) : guess + ((rank + 1) / 2);
  }

  /// A coefficient, and the three before it that tell how large it may be.
  struct Place {
    std::uint8_t at;
    std::uint8_t diagonal;
    std::array<std::uint8_t, 3> before;
  };
  static constexpr auto kScan = [] {
    std::array<Place, kDctTexels - 1> scan{};
    std::size_t count = 0;
    const auto at = [](int u, int v) { return static_cast<std::uint8_t>((8 * std::max(v, 0)) + std::max(u, 0)); };
    for (int diagonal = 1; diagonal <= kLastDiagonal; ++diagonal) {
      for (int v = std::max(diagonal - 7, 0); v <= std::min(diagonal, 7); ++v) {
        const int u = diagonal - v;
        scan[count++] = {at(u, v),
                         static_cast<std::uint8_t>(diagonal),
                         {u > 0 ? at(u - 1, v) : at(0, v - 1), v > 0 ? at(u, v - 1) : at(u - 2, 0), at(u - 1, v - 1)}};
      }
    }
    return scan;
  }();
  /// For each last diagonal, how much of the scan is coded.
  static constexpr std::array<std::uint8_t, kLastDiagonal + 1> kScanLengths{0,  2,  5,  9,  14, 20, 27, 35,
                                                                            42, 48, 53, 57, 60, 62, 63};
  /// By how many diagonals are still to come.
  static constexpr std::array<std::uint8_t, kLastDiagonal> kBands{0, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2};

  template <typename Coder>
  static Trace codeLevels(Coder& shared, std::uint32_t contexts, const Magnitudes& outside, DctPlane& plane) {
    std::conditional_t<Coder::kReads, Coder, Coder&> coder = shared;
    Trace trace{.magnitudes = {}, .last_diagonal = plane.last_diagonal};
    Magnitudes& inside = trace.magnitudes;
    inside[0] = static_cast<std::uint8_t>(std::min((outside[1] + outside[8] + 2) / 4, kGreatestMagnitude));
    const auto last = static_cast<std::size_t>(plane.last_diagonal);
    for (const Place& place : std::span(kScan).first(kScanLengths[last])) {
      const auto around = static_cast<std::uint8_t>((2 * (inside[place.before[0]] + inside[place.before[1]])) +
                                                    inside[place.before[2]] + outside[place.at]);
      const std::uint32_t context = contexts + (kActivities * kBands[last - place.diagonal]) + kActivityOf[around];
      const int level = coder.signedNumber(context, plane.levels[place.at]);
      plane.levels[place.at] = static_cast<std::int16_t>(level);
      inside[place.at] = static_cast<std::uint8_t>(std::min(std::abs(level), kGreatestMagnitude));
    }
    if constexpr (Coder::kReads) shared = coder;
    return trace;
  }

  std::vector<Traces> latest_;  ///< For each column of blocks.
};

/// Alpha as rungs of a ladder, each predicted as image_codec.h does. It is coded without further loss, because the
/// ringing of a transform would fray a mask.
class AlphaModel {
 public:
  /// The rungs run from 0 to `top`.
  AlphaModel(glm::uvec2 size, int top) : size_(size), count_(top + 1), rungs_(texelCount(size + 1U)) {}

  std::uint8_t& at(std::uint32_t x, std::uint32_t y) { return rungs_[((y + 1) * std::size_t{size_.x + 1}) + x + 1]; }

  template <typename Coder>
  void code(Coder& coder) {
    const glm::uvec2 blocks = (size_ + (kDctSide - 1)) / kDctSide;
    std::vector<std::uint32_t> surprising(blocks.x + 1);  // for the latest block of each column
    for (std::uint32_t y = 0; y < blocks.y; ++y) {
      for (std::uint32_t x = 0; x < blocks.x; ++x) {
        coder.prepare();
        surprising[x + 1] = codeBlock(coder, {x, y}, surprising[x] + surprising[x + 1]) ? 1 : 0;
      }
    }
  }

 private:
  /// Calls `visit` with each rung of a block, its prediction, and how much its neighbours differ.
  template <typename Visit>
  void scanBlock(glm::uvec2 block, const Visit& visit) {
    const glm::uvec2 first = block * kDctSide;
    const glm::uvec2 end = glm::min(first + kDctSide, size_);
    for (std::uint32_t y = first.y; y < end.y; ++y) {
      std::uint8_t* rung = &at(first.x, y);
      const std::uint8_t* over = rung - size_.x - 1;
      for (std::uint32_t x = first.x; x < end.x; ++x, ++rung, ++over) {
        const int left = rung[-1];
        const int above = *over;
        const int corner = over[-1];
        visit(*rung, std::min(std::max(left + above - corner, std::min(left, above)), std::max(left, above)),
              std::abs(left - corner) + std::abs(above - corner));
      }
    }
  }

  /// Returns whether any rung differs from its prediction.
  template <typename Coder>
  bool codeBlock(Coder& coder, glm::uvec2 block, std::uint32_t surprising_neighbours) {
    int surprises = 0;  // NOLINT(misc-const-correctness): only a writer changes it
    if constexpr (!Coder::kReads) scanBlock(block, [&](int rung, int guess, int) { surprises |= rung ^ guess; });
    // The usual answer is coded as zero, which every distribution favours.
    const int usual = surprising_neighbours > 0 ? 1 : 0;
    if (coder.number(kAlphaBlockContexts + surprising_neighbours, (surprises != 0 ? 1 : 0) ^ usual) == usual) {
      if constexpr (Coder::kReads) {
        scanBlock(block, [](std::uint8_t& rung, int guess, int) { rung = static_cast<std::uint8_t>(guess); });
      }
      return false;
    }
    scanBlock(block, [&](std::uint8_t& rung, int guess, int change) {
      const int ahead = wrapRung(rung - guess);
      const int step =
          coder.signedNumber(kAlphaContexts + activityOf(change), 2 * ahead > count_ ? ahead - count_ : ahead);
      rung = static_cast<std::uint8_t>(wrapRung(guess + step));
    });
    return true;
  }

  /// The ladder is a ring, so the jump between clear and opaque is a step of one.
  [[nodiscard]] int wrapRung(int rung) const {
    const int raised = rung < 0 ? rung + count_ : rung;
    return raised >= count_ ? raised - count_ : raised;
  }

  glm::uvec2 size_;
  int count_;
  std::vector<std::uint8_t> rungs_;  ///< With a row of zeros above, and a column of them on the left.
};

}  // namespace myr::format
