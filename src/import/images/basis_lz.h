#pragma once

#include "import/image_files.h"

namespace myr::import::images {

/// The parts of a KTX2 file that its first image of ETC1S blocks is made from.
struct BasisLzImage {
  glm::uvec2 size;
  ByteSpan global_data;
  std::uint32_t image_count;  ///< In the whole file.
  ByteSpan level;
  bool has_second_slice;  ///< That one is grey, and becomes alpha.
};

Image decodeBasisLz(const BasisLzImage& from, const SizeCheck& check);

}  // namespace myr::import::images
