// Every block is a line with eight places. The other mode trades two of those for 0 and 255, and is not tried.
#include "blocks/line_fit.h"

namespace myr::blocks {

EncodedBlock encodeBc4Block(const TexelBlock& block) {
  constexpr int kPlaces = 8;
  // The format numbers the greater end, the lesser, and then what lies between, from the greater down.
  static constexpr std::array<std::uint8_t, kPlaces> kCodes{1, 7, 6, 5, 4, 3, 2, 0};

  const TexelSpread spread = measureSpread(block, kWholeBlock);
  const LineEnds ends = fitEnds(block, spread, findPrincipalAxis(spread.scatter, onlyChannel(0)), kPlaces);
  const IndexedLine line = indexTexels(block, kWholeBlock, onlyChannel(0),
                                       {glm::ivec4(ends[0] + 0.5F), glm::ivec4(ends[1] + 0.5F)}, kPlaces);
  BlockWriter writer;
  writer.put(8, line.ends[1].r);
  writer.put(8, line.ends[0].r);
  // Equal ends pick the other mode, but then every texel is at the first place, whose code means the same in both.
  writer.put(
      48, packPerTexel(perTexel([&](std::size_t i) { return kCodes[static_cast<std::size_t>(line.indices[i])]; }), 3));
  return writer.block();
}

}  // namespace myr::blocks
