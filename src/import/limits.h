// What a model may ask of us. Each is far above what real ones need; docs/models.md lists them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace myr::import {

/// Corners are numbered in 32 bits.
constexpr std::uint64_t kMaxMeshTriangles = std::uint64_t{1} << 30U;
constexpr std::uint64_t kMaxMeshVertices = 3 * kMaxMeshTriangles;
constexpr std::size_t kMaxLineBytes = std::size_t{1} << 24U;
constexpr std::size_t kMaxFbxRecordDepth = 32;
/// A node's scale may depend on that of every ancestor.
constexpr std::size_t kMaxFbxNodeDepth = 1000;
/// The members of a JSON object are searched one by one.
constexpr std::size_t kMaxJsonMembers = 1024;
/// Joints and morph targets times the vertices that they move, over all nodes.
constexpr std::uint64_t kMaxPosingSteps = std::uint64_t{1} << 30U;
constexpr std::size_t kMaxWarnings = 100;

// Compression, and naming one thing many times, let a few bytes stand for any amount. So what a model may unfold to
// grows with the size of its files, from a base that is quick to reach.

/// Of vertices, triangles, keys and nodes.
constexpr std::uint64_t mostUnpackedBytes(std::uint64_t file_bytes) {
  return (std::uint64_t{1} << 28U) + (64 * file_bytes);
}

constexpr std::uint64_t mostTexels(std::uint64_t file_bytes) {
  return std::min((std::uint64_t{1} << 29U) + (256 * file_bytes), std::uint64_t{1} << 36U);
}

}  // namespace myr::import
