#pragma once

#include <cstdint>
#include <span>

#include "core/file.h"

namespace myr::format {

/// XXH3, 64 bits.
std::uint64_t checksum(ByteSpan bytes);

/// One zstd frame.
Bytes compress(ByteSpan bytes);
/// The same, of `parts` end to end. Each gets an entropy code of its own.
Bytes compressApart(std::span<const Bytes> parts);

/// Fails unless `stored` has the given checksum, and says that it holds `size` bytes. Call before allocating them.
void checkStored(ByteSpan stored, std::uint64_t expected_checksum, std::uint64_t size);

/// Fails unless `stored` fills `bytes` exactly.
void decompress(ByteSpan stored, std::span<std::byte> bytes);

}  // namespace myr::format
