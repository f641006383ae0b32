#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "core/slot_map.h"
#include "format/asset.h"
#include "gpu/host_heap.h"
#include "render/frames_in_flight.h"
#include "render/pass_cache.h"
#include "render/passes/update/update.h"
#include "scene/scene.h"
#include "streaming/image_streamer.h"
#include "streaming/streamer.h"

namespace myr::render {

struct RendererOptions {
  gpu::Host host;
  std::uint64_t budget_bytes = 0;
  std::uint64_t upload_bytes = 0;
  std::uint32_t max_meshes = 0;
  std::uint32_t max_instances = 0;
  std::uint32_t max_texture_side = 0;
  std::uint32_t max_plant_events = 0;
  streaming::ReadOptions reading;
  bool timed = false;
  streaming::Pool::ErrorSink report;
};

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
  std::uint64_t pose_bytes = 0;
  std::uint64_t state_bytes = 0;
  std::uint64_t lost_touches = 0;
  streaming::PoolStats pool;
  UpdateTimes times;
  bool settled = false;
};

struct ViewReport {
  ViewStats stats;
  std::uint64_t image_bytes = 0;
  std::uint64_t shadow_triangles = 0;
  bool settled = false;
};

struct PickReport {
  PickAnswer answer;
  std::optional<scene::Scene::Found> instance;
};

/// Ties a scene, its streaming and its views to the host's frames. Every function is safe to call from any thread.
class Renderer {
 public:
  explicit Renderer(const RendererOptions& options);

  std::uint64_t loadAsset(std::shared_ptr<const format::Asset> asset);
  std::uint64_t loadPageSource(std::shared_ptr<const format::PageSource> source);
  void unloadAsset(std::uint64_t id);
  streaming::AssetState assetState(std::uint64_t id);

  /// Calls `edit` with the scene, locked.
  template <typename Edit>
  void editScene(const Edit& edit) {
    const std::scoped_lock lock(scene_mutex_);
    edit(scene_);
  }

  /// Readies the shaders for features of layout/view.h that the scene is about to use.
  void addFeatures(std::uint32_t features);
  /// Returns its id in the scene's paint.
  std::uint64_t createTexture(Image image);

  /// Returns the id of a query.
  std::uint64_t castRays(std::span<const layout::QueryRay> rays);
  /// Ends the query if it is ready.
  std::optional<std::vector<RayAnswer>> takeHits(std::uint64_t query);
  void cancelQuery(std::uint64_t query) { queries_.cancel(query); }

  std::uint64_t createShader(const ShaderCode& code);
  void setShaderResources(std::uint64_t id, VkDescriptorSet set);
  void destroyShader(std::uint64_t id);

  std::uint64_t createView(const ViewShape& shape);
  void destroyView(std::uint64_t id);

  /// Records the changes since the last frame, and returns the new frame's number.
  std::uint64_t beginFrame(VkCommandBuffer command_buffer);
  void drawView(VkCommandBuffer command_buffer, std::uint64_t id, ViewSettings settings);
  /// The GPU has finished every frame up to this one.
  void completeFrame(std::uint64_t number);
  void waitForStreaming();

  [[nodiscard]] gpu::Tier tier() const { return device_.tier; }
  /// The size of cluster, in pixels, above which this device's hardware rasteriser is the faster.
  [[nodiscard]] float defaultHardwarePixels() const;
  RendererStats stats();
  ViewReport viewReport(std::uint64_t id);
  PickReport pickReport(std::uint64_t id);

  /// For tests that read back what the GPU chose.
  [[nodiscard]] const SceneBuffers& buffers() const { return buffers_; }

 private:
  /// What the views of a frame need to know of the scene.
  struct Snapshot {
    std::uint32_t instance_count = 0;  ///< Entries of the GPU's table that are written.
    /// These never fall: the GPU may go on walking an asset for a few frames after it is unloaded.
    std::uint32_t tree_depth = 0;
    std::uint32_t features = 0;
  };

  /// Call with the scene's mutex held.
  std::uint64_t load(std::shared_ptr<streaming::PagedAsset> asset, std::span<const scene::MeshFacts> meshes,
                     std::vector<streaming::ImageLoad> images);
  void provideFor(Frame& frame);
  void recordUpdate(VkCommandBuffer command_buffer, Frame& frame);
  void recordQueries(gpu::Commands& commands, RayBatch& batch, InstanceTree& tree);
  void record(VkCommandBuffer command_buffer, const std::shared_ptr<View>& view, const ViewSettings& settings,
              const ViewPasses& passes);
  /// Compiles and allocates all that a draw needs, so that it cannot fail halfway through its commands.
  const ViewPasses& provideFor(View& view, const ViewKind& kind);
  void provideTriangleList(std::uint32_t max_triangles);
  ViewContext prepare(gpu::Commands& commands, Draw& draw, std::uint32_t features);
  void collectScene(const Frame& frame);
  void collectViews(const Frame& frame);
  [[nodiscard]] bool isSettled(const streaming::StreamerStatus& status);

  gpu::Device device_;
  gpu::HostHeap heap_;
  gpu::SetLayout set_layout_;
  gpu::Pipelines pipelines_;
  UpdatePass update_pass_;
  gpu::MappedMemory staging_;
  PassCache passes_;
  Textures textures_;
  Queries queries_;
  std::uint32_t max_plant_events_;
  std::atomic<std::uint32_t> ready_features_ = 0;  ///< Those that addFeatures and castRays have seen to.

  // Held only briefly by a frame, so that changes to the scene do not wait for recording. It is taken last.
  std::mutex scene_mutex_;
  scene::Scene scene_;
  std::map<std::uint64_t, std::uint64_t> slots_by_asset_;
  std::uint64_t asset_slots_ = 0;
  HostShaders shaders_;
  Snapshot next_;

  std::mutex frame_mutex_;
  SceneBuffers buffers_;
  SlotMap<std::shared_ptr<View>> views_{"view"};
  std::optional<InstanceTree> tree_;  ///< This and the next are made for the first rays.
  std::shared_ptr<View> rays_view_;
  FramesInFlight frames_;
  std::optional<streaming::Upload> waiting_upload_;  ///< For a frame that has yet to begin.
  Snapshot current_;
  std::uint64_t uploads_seen_ = 0;
  std::uint64_t last_moved_frame_ = 0;
  bool view_destroyed_ = false;  ///< Since the last frame began; what it needed is needed no more.
  UpdateTimes times_;
  std::exception_ptr failure_;  ///< From which it cannot go on.

  streaming::Streamer streamer_;
  streaming::ImageStreamer images_;
};

}  // namespace myr::render
