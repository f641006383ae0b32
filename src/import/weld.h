#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/file.h"
#include "core/source.h"

namespace myr::import {

/// For each of `count` rows, the first that has the same bytes in all `columns`. A column is an array of `count`
/// values, each a whole number of 32-bit words.
std::vector<std::uint32_t> findFirstEqual(std::span<const ByteSpan> columns, std::size_t count);

/// Merges vertices that are equal in every attribute, drops those that are not used, and numbers the rest in the order
/// of their first use.
void weld(TriangleMesh& mesh);

}  // namespace myr::import
