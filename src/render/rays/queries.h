#pragma once

#include <cstdint>
#include <memory_resource>
#include <mutex>
#include <optional>
#include <vector>

#include "core/slot_map.h"
#include "gpu/memory.h"
#include "layout/rays.h"
#include "scene/scene.h"

namespace myr::render {

struct RayAnswer {
  layout::QueryRay ray{};
  layout::QueryHit hit{};
  std::uint64_t instance = 0;
  std::uint64_t user_data = 0;
  std::uint32_t joint = kNone;
  bool is_final = false;
};

/// The rays that one frame casts, in memory that the GPU reads and writes.
struct RayBatch {
  explicit RayBatch(std::pmr::memory_resource* memory) : rays(memory), hits(memory) {}

  struct Owner {
    std::uint64_t query = 0;
    std::uint32_t ray = 0;
  };

  std::pmr::vector<layout::QueryRay> rays;
  std::pmr::vector<layout::QueryHit> hits;
  std::vector<Owner> owners;
  gpu::Tracked hit_memory;
  std::size_t query_count = 0;
  bool has_precise = false;
};

/// Queries by id, from when they are asked until their hits are taken. A precise ray is cast in every frame until it
/// has met no missing page, which also keeps its pages wanted. Any thread may use this.
class Queries {
 public:
  /// Precise rays wait for the assets that are loading, up to the one with `latest_serial`.
  std::uint64_t add(std::span<const layout::QueryRay> rays, std::uint32_t latest_serial);
  void cancel(std::uint64_t id);
  /// Ends the query if it is ready.
  std::optional<std::vector<RayAnswer>> take(std::uint64_t id);

  /// Call as each frame begins. Returns true if it may have rays to cast.
  bool beginFrame(std::uint64_t frame);
  /// What to cast. It is gathered again in the next frame unless that is confirmed.
  RayBatch gather(std::uint32_t oldest_loading, std::pmr::memory_resource* memory);
  void confirm(const RayBatch& batch);
  /// Takes in the hits of the frame that applied this batch of changes.
  void answer(const RayBatch& cast, std::uint32_t changes, scene::Scene& scene);
  /// Streaming has nothing more to give the precise rays of this frame. Queries that have stood still since then end.
  void giveUp(std::uint64_t starved_frame);

 private:
  struct Query {
    std::vector<RayAnswer> answers;
    std::uint64_t steady_frame = 0;  ///< The first since it, or a precise one before it, changed.
    std::size_t open = 0;            ///< Answers that are not final.
    std::uint32_t latest_serial = 0;
  };

  /// A query has got further or ended, and so may have left room for those that follow it.
  void unsettleFrom(std::uint64_t id);

  std::mutex mutex_;
  SlotMap<Query> queries_{"query"};
  std::vector<std::uint64_t> casting_;  ///< Oldest first. Some may have ended.
  std::uint64_t latest_frame_ = 0;
};

}  // namespace myr::render
