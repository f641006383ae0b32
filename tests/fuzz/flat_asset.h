// Almost any change to a .myr is caught by a checksum, or by zstd. To get past them, the fuzzer changes a flat form:
// the header and the directory, then all that the reader decompresses, in the order that it asks for it.
#pragma once

#include <string>
#include <string_view>

namespace fuzz {

/// Replaces each .myr in the folder with its flat form.
void flattenAssetsIn(const std::string& folder);

/// Opens it, verifies it, and extracts cuts.
void readFlatAsset(std::string_view flat);

}  // namespace fuzz
