#pragma once

#include <cstddef>
#include <functional>

namespace myr::import {

/// Calls `work` for ranges that together make up 0 to `count`, on the threads of the caller's arena.
void forRanges(std::size_t count, const std::function<void(std::size_t begin, std::size_t end)>& work);

}  // namespace myr::import
