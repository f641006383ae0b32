// A page as it lies in a file. What the GPU reads has fields of fixed width, which zstd cannot shrink; so it is stored
// as differences from predictions, in planes of like bytes. docs/format.md specifies them.
#pragma once

#include <vector>

#include "core/file.h"
#include "format/page.h"
#include "format/streams.h"

namespace myr::format {

/// The page must be from encodePage.
std::vector<Bytes> splitIntoPlanes(const Page& page);

/// Gives back the same words from the planes, end to end. Any other bytes fail, or give words that are yet to be
/// checked.
Words joinPlanes(ByteSpan planes, std::uint32_t cluster_count);

/// Decompresses a page that is stored either way. Its words are yet to be checked.
Words unpackPage(ByteSpan stored, const GroupRecord& record);

}  // namespace myr::format
