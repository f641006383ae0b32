#include "format/compression.h"

#define XXH_INLINE_ALL
#include <xxhash.h>
#include <zstd.h>

#include <memory>

#include "core/error.h"

namespace myr::format {
namespace {

/// What is stored has few long repeats, so higher levels take longer and find almost nothing more.
constexpr int kCompressionLevel = 3;
/// Small numbers repeat by chance, and such a match costs more than it saves.
constexpr int kLeastMatch = 7;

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

Bytes compressApart(std::span<const Bytes> parts) {
  const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!context) fail(ErrorCode::kOutOfMemory, "cannot compress: out of memory");
  std::size_t size = 0;
  std::size_t bound = 0;
  for (const Bytes& part : parts) {
    size += part.size();
    bound += ZSTD_compressBound(part.size());
  }
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, kCompressionLevel);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_minMatch, kLeastMatch);
  ZSTD_CCtx_setPledgedSrcSize(context.get(), size);
  Bytes stored(bound);
  ZSTD_outBuffer output{stored.data(), stored.size(), 0};
  for (const Bytes& part : parts) {
    ZSTD_inBuffer input{part.data(), part.size(), 0};
    const std::size_t left =
        ZSTD_compressStream2(context.get(), &output, &input, &part == &parts.back() ? ZSTD_e_end : ZSTD_e_flush);
    if (left != 0) fail(ErrorCode::kOutOfMemory, "cannot compress: {}", ZSTD_getErrorName(left));
  }
  stored.resize(output.pos);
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
