#pragma once

#include "import/fbx/records.h"
#include "import/job.h"

namespace myr::import::fbx {

struct ParsedFile {
  Record root;
  std::uint32_t version = 0;  ///< Such as 7400.
};

/// Fails unless the records are whole, and of a version that we read. `bytes` must outlive the result.
ParsedFile parseFile(ImportJob& job, ByteSpan bytes);

}  // namespace myr::import::fbx
