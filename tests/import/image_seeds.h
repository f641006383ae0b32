#pragma once

#include <cstdlib>
#include <fstream>
#include <string>

#include "core/formatted.h"

namespace test {

/// tools/fuzz.sh starts from the files that the tests of images pass here.
inline void keepAsImageSeed(const std::string& bytes) {
  if (const char* seeds = std::getenv("MYRIAD_IMAGE_SEEDS")) {  // NOLINT(concurrency-mt-unsafe): nothing sets it
    std::ofstream(myr::formatted("{}/{}", seeds, std::hash<std::string>{}(bytes)), std::ios::binary) << bytes;
  }
}

}  // namespace test
