#pragma once

#include <cstdint>
#include <deque>
#include <list>
#include <memory>
#include <optional>
#include <vector>

#include "gpu/buffer.h"
#include "gpu/pipelines.h"
#include "gpu/timer.h"
#include "render/host_shader.h"
#include "render/queries.h"
#include "render/textures.h"
#include "render/view.h"
#include "scene/change_list.h"
#include "streaming/upload.h"

namespace myr::render {

/// What one draw of a view needs until the GPU has finished it.
struct Draw {
  gpu::DescriptorSet descriptors;
  gpu::Buffer report;
  std::optional<gpu::Timer> timer;
  std::shared_ptr<View> view;  ///< Keeps it alive, even if the host destroys it.
  ViewSettings settings;
  std::uint32_t draw_calls = 0;
  bool is_helper = false;  ///< It is a view's cascades, or rays.
};

struct Frame {
  std::uint64_t number = 0;
  std::uint64_t uploads_seen = 0;
  bool moved = false;  ///< Whether the scene or any view differs from the frame before.
  bool loading_assets = false;
  HostShaders shaders;  ///< Those that instances have. It keeps them alive, even if the host destroys them.
  scene::Changes changes;
  std::optional<streaming::Upload> upload;
  std::optional<gpu::Timer> timer;
  TextureWork textures;
  /// Buffers of the scene, each with a larger one to take its place; and once that has, with the old one.
  std::vector<std::pair<gpu::Buffer*, gpu::Buffer>> growth;
  std::vector<gpu::Buffer> retired;  ///< Replaced during the frame, while earlier draws may still use them.
  gpu::Buffer events;                ///< Of plants, if they take a step.
  std::optional<RayBatch> rays;
  std::list<Draw> draws;
};

/// Frames that the host has begun and not yet completed. Their resources are reused once it has.
class FramesInFlight {
 public:
  FramesInFlight(const gpu::Pipelines& pipelines, std::pmr::memory_resource* change_memory,
                 std::uint32_t request_capacity, bool timed);

  /// Starts the next frame, with no changes and no upload.
  Frame& begin();
  /// Undoes that, if nothing has been put in it.
  void abandonLatest();
  /// Fails unless the latest frame is still in flight.
  void checkOpen() const;
  /// Makes what the next few draws need.
  void reserveDraws(std::size_t count);
  /// Adds a draw to that frame.
  Draw& addDraw(std::shared_ptr<View> view, const ViewSettings& settings, bool is_helper);

  [[nodiscard]] std::uint64_t latestNumber() const { return latest_number_; }
  Frame& latest() { return frames_.back(); }
  /// Null unless the oldest frame's number is at most `number`.
  Frame* oldestUpTo(std::uint64_t number);
  void recycleOldest();

 private:
  void recycle(Frame frame);

  const gpu::Pipelines* pipelines_;
  std::pmr::memory_resource* change_memory_;
  std::uint32_t request_capacity_;
  bool timed_;
  std::uint64_t latest_number_ = 0;
  std::deque<Frame> frames_;
  std::vector<Frame> spare_frames_;  ///< It has room for them all.
  std::list<Draw> spare_draws_;
};

}  // namespace myr::render
