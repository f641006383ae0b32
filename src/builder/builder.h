#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/source.h"

namespace myr::builder {

/// Rises whenever the same source and options would give other bytes, so that caches can tell.
constexpr std::uint32_t kRevision = 45;

enum class Foliage : std::uint8_t { kDetect, kAll, kNone };

/// Of an impostor.
struct AtlasSize {
  /// An odd count has frames straight above and all round the horizon. That is where upright and level leaves are seen
  /// edge on, which no blend of the frames beside could show.
  std::uint32_t views = 15;
  std::uint32_t side = 512;  ///< Texels; a power of two.

  [[nodiscard]] std::uint32_t frameSide() const { return side / views; }
};

struct BuildOptions {
  std::uint32_t threads = 0;     ///< 0 for one a core.
  double precision = 0.0;        ///< The largest grid step, in metres of the scene; 0 derives it from each mesh.
  std::vector<Foliage> foliage;  ///< For each mesh; those that it does not reach are detected.
  std::size_t block_triangles = std::size_t{1} << 18U;  ///< Of the parts that a large mesh is first built in.
  /// Told how much is done, from 0 to 1, by one thread at a time. Returning false cancels the build.
  std::function<bool(float)> progress = [](float) { return true; };
  WarningSink warn = [](const std::string&) {};
  AtlasSize atlas;
};

/// Builds a source of clean meshes (see import/clean.h), and replaces `path` with the result or leaves it as it was.
void buildAsset(const Source& source, const std::string& path, const BuildOptions& options);

}  // namespace myr::builder
