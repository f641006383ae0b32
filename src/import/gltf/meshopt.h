#pragma once

#include "core/file.h"
#include "import/gltf/json.h"
#include "import/job.h"

namespace myr::import::gltf {

/// Decodes a view, given its EXT_meshopt_compression object.
Bytes decodeMeshopt(ImportJob& job, const Json& compression, ByteSpan encoded);

}  // namespace myr::import::gltf
