#include "format/compression.h"

#define XXH_INLINE_ALL
#include <xxhash.h>
#include <zstd.h>

#include "core/error.h"

namespace myr::format {
namespace {

/// Pages are bit-packed, so higher levels take longer and find almost nothing more.
constexpr int kCompressionLevel = 3;

}  // namespace

std::uint64_t checksum(ByteSpan bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

Bytes compress(ByteSpan bytes) {
  Bytes stored(ZSTD_compressBound(bytes.size()));
  const std::size_t size = ZSTD_compress(stored.data(), stored.size(), bytes.data(), bytes.size(), kCompressionLevel);
  if (ZSTD_isError(size) != 0) fail(ErrorCode::kOutOfMemory, "cannot compress: {}", ZSTD_getErrorName(size));
  stored.resize(size);
  stored.shrink_to_fit();
  return stored;
}

void checkStored(ByteSpan stored, std::uint64_t expected_checksum, std::uint64_t size) {
  checkData(checksum(stored) == expected_checksum, "corrupt: the checksum does not match");
  checkData(ZSTD_getFrameContentSize(stored.data(), stored.size()) == size, "corrupt: the size does not match");
}

void decompress(ByteSpan stored, std::span<std::byte> bytes) {
  const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), stored.data(), stored.size());
  checkData(size == bytes.size(), "corrupt: it does not decompress");
}

}  // namespace myr::format
