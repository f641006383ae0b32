#pragma once

#include <myriad/asset.h>

#include <memory>

#include "core/byte_source.h"

namespace myr::api {

std::unique_ptr<ByteSource> wrapReader(const MyrReader* reader);

}  // namespace myr::api
