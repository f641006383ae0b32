// Keeps `precise` arithmetic exact, and fast, where shaders are translated to Metal. docs/platforms.md has the sources.
//
// SPIRV-Cross turns each precise sum, difference and product into a call that is marked `optnone`, since Metal's fast
// maths would otherwise rearrange it. A fused multiply-add gives the same bits as each of them, and is translated as
// it is. MoltenVK turns fast maths off for a shader that asks to keep signed zeros, infinities and NaNs.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace myr::gpu {

/// Makes both changes to a valid module of SPIR-V 1.4 or later. One with nothing precise stays as it is.
std::vector<std::uint32_t> adaptToMetal(std::span<const std::uint32_t> code);

}  // namespace myr::gpu
