#pragma once

#include <myriad/builder.h>

#include "core/source.h"

namespace myr::api {

/// Copies, checks and cleans a model that the host describes in arrays.
Source copySource(const MyrSourceDesc& desc);

}  // namespace myr::api
