#pragma once

#include <string_view>

#include "import/job.h"

namespace myr::import::gltf {

/// The bytes of a base64 data URI, or of a percent-encoded relative path. Any other scheme is refused.
Bytes readUri(ImportJob& job, std::string_view uri);

}  // namespace myr::import::gltf
