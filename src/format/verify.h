#pragma once

#include "format/asset.h"

namespace myr::format {

/// Reads and decodes every page, and fails at the first that is corrupt or disagrees with the tables.
void verifyAsset(const Asset& asset);

}  // namespace myr::format
