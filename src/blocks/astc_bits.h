// How ASTC lays out a block of 4 by 4 texels with a weight for each.
#pragma once

#include "blocks/line_fit.h"

namespace myr::blocks {

/// The values that the ends of lines can take. The room that a block's weights leave decides which applies.
enum class AstcRange : std::uint8_t { k16, k40, k48, k160, k192 };

struct AstcMode {
  int places;  ///< Along a line: 4, 5, 8 or 16.
  AstcRange range;
  bool has_alpha;
};

glm::ivec4 roundToAstcRange(const glm::vec4& end, AstcRange range);

EncodedBlock packAstcFlat(const glm::ivec4& texel);
EncodedBlock packAstcLine(const AstcMode& mode, IndexedLine line);
/// `alone` has the second plane of weights, for `channel`.
EncodedBlock packAstcSplit(const AstcMode& mode, int channel, IndexedLine others, IndexedLine alone);
EncodedBlock packAstcHalves(const AstcMode& mode, std::uint32_t seed, std::array<IndexedLine, 2> lines);

/// A bit for each texel of the second partition of two, for a seed below 1024.
std::uint16_t astcShape(std::uint32_t seed);

}  // namespace myr::blocks
