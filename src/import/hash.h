#pragma once

#include <cstdint>
#include <cstring>

#include "core/file.h"

namespace myr::import {

/// For the few 32-bit words of a vertex. `hash` is that of what came before them.
inline std::uint64_t hashBytes(ByteSpan words, std::uint64_t hash = 0) {
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  for (std::uint32_t word = 0; !words.empty(); words = words.subspan(sizeof word)) {
    std::memcpy(&word, words.data(), sizeof word);
    hash = (hash ^ word) * kGoldenRatio;
    hash ^= hash >> 32U;
  }
  return hash;
}

}  // namespace myr::import
