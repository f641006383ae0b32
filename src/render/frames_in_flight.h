#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "gpu/timer.h"
#include "layout/features.h"
#include "render/context.h"
#include "render/host_shader.h"
#include "render/light/light_tree.h"
#include "scene/change_list.h"
#include "streaming/textures/tile_upload.h"

namespace myr::render {

/// Far more than any engine keeps in flight: a host that gets here has forgotten to complete its frames.
constexpr std::uint32_t kMaxFrames = 16;

/// Something for each frame in flight, by its slot. Only as many are used as the host keeps in flight.
template <typename T>
using PerFrame = std::array<T, kMaxFrames>;

struct Frame {
  /// Has a buffer of the scene replaced by one of `least` and `more` bytes, with its contents, if it has under `least`.
  void grow(const gpu::Device& device, gpu::Buffer& buffer, std::uint64_t least, std::uint64_t more, const char* name);
  [[nodiscard]] bool has(layout::SceneFeatures any) const { return hasAny(features, any); }

  std::uint32_t slot = 0;
  std::uint64_t number = 0;
  std::uint64_t uploads_seen = 0;
  std::uint64_t scene_version = 0;  ///< It rises whenever a still camera could see a change.
  bool moved = false;               ///< Whether the scene or any view differs from the frame before.
  std::uint64_t last_moved = 0;     ///< The latest earlier frame in which anything did.
  bool relit = false;               ///< Whether any light differs from the frame before.
  bool is_converging = false;       ///< Whether any view has yet to finish its temporal anti-aliasing.
  std::uint64_t tile_uploads_seen = 0;
  CastingLights casting_lights;
  bool loading_assets = false;
  std::uint32_t oldest_loading = 0;  ///< As Streamer::oldestLoading.

  layout::SceneFeatures features{};
  std::uint32_t instance_count = 0;  ///< Entries of the GPU's table that are written.
  std::uint32_t tree_depth = 0;      ///< The most of any mesh that has been loaded.
  HostShaders shaders;  ///< Those that instances have. It keeps them alive, even if the host destroys them.
  scene::Changes changes;
  std::optional<streaming::Upload> upload;
  std::shared_ptr<const streaming::TileUpload> tiles;

  std::optional<gpu::Timer> timer;
  /// Buffers of the scene, each with a larger one to take its place; and once that has, with the old one.
  std::vector<std::pair<gpu::Buffer*, gpu::Buffer>> growth;
  std::vector<gpu::Buffer> retired;  ///< Replaced during the frame, while earlier draws may still use them.
};

/// Frames that the host has begun and not yet completed. Their resources are reused once it has.
class FramesInFlight {
 public:
  explicit FramesInFlight(Context& context);

  /// Starts the next frame, with no changes and no upload.
  Frame& begin();
  /// Undoes that, if nothing has been put in it.
  void abandonLatest();
  /// Fails unless the latest frame is still in flight.
  Frame& latest();
  [[nodiscard]] std::uint64_t latestNumber() const { return latest_number_; }
  /// The latest frame in flight in which anything moved; or else 0.
  [[nodiscard]] std::uint64_t lastMoved() const;
  /// Null unless the oldest frame's number is at most `number`.
  Frame* oldestUpTo(std::uint64_t number);
  void recycleOldest();

 private:
  void recycle(Frame frame);

  Context* context_;
  std::uint64_t latest_number_ = 0;
  std::uint32_t slots_ = 0;
  std::deque<Frame> frames_;
  std::vector<Frame> spare_frames_;  ///< It has room for them all.
};

}  // namespace myr::render
