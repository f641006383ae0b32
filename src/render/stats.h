#pragma once

#include <cstdint>

#include "streaming/textures/tile_pool.h"

namespace myr::render {

/// Of what begins a frame, on the GPU.
struct UpdateTimes {
  double update_ms = 0.0;  ///< All of it.
  double plants_ms = 0.0;
  double rays_ms = 0.0;
};

struct RendererStats {
  std::uint64_t instances = 0;
  std::uint64_t scene_triangles = 0;
  std::uint64_t geometry_bytes = 0;
  std::uint64_t texture_bytes = 0;
  std::uint64_t texture_budget_bytes = 0;
  std::uint64_t pose_bytes = 0;
  std::uint64_t state_bytes = 0;
  std::uint64_t lost_touches = 0;
  std::uint64_t compiled_in_calls = 0;
  std::uint64_t compile_jobs = 0;
  streaming::PoolStats pool;
  streaming::TileStats tiles;
  UpdateTimes times;
  bool settled = false;
};

}  // namespace myr::render
