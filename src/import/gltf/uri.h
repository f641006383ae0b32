#pragma once

#include <string_view>

#include "import/job.h"

namespace myr::import::gltf {

/// The bytes of a base64 data URI, or of a percent-encoded relative path. Any other scheme is refused.
Bytes readUri(ImportJob& job, std::string_view uri);
/// The same, but the tail of a path or of a `file:` URI will do. That would be too bold with a buffer, which may then
/// be another model's.
Bytes readImageUri(ImportJob& job, std::string_view uri);
/// See ImportJob::mention.
void mentionUri(ImportJob& job, std::string_view uri);

}  // namespace myr::import::gltf
