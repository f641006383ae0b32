#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <optional>

#include "render/compile_queue.h"
#include "render/frame_loop.h"
#include "render/instance_tables/instance_tables.h"
#include "render/light/environments.h"
#include "render/light/lights.h"
#include "render/motion/motion.h"
#include "render/plants/plants.h"
#include "render/rays/rays.h"
#include "render/textures/textures.h"

namespace myr::render {

struct RendererOptions {
  gpu::Host host;
  std::uint64_t budget_bytes = 0;
  std::uint64_t texture_budget_bytes = 0;
  std::uint64_t light_map_budget_bytes = 0;
  std::uint32_t max_meshes = 0;
  std::uint32_t max_instances = 0;
  std::uint32_t max_plant_events = 0;
  bool timed = false;
  StreamingOptions streaming;
};

struct ViewReport {
  ViewStats stats;
  std::uint64_t image_bytes = 0;
  bool settled = false;
};

struct PickReport {
  PickAnswer answer;
  std::optional<scene::Scene::Found> instance;
};

/// As MyrCompileDesc.
struct CompileRequest {
  layout::SceneFeatures scene{};
  layout::ViewFeatures options{};
  bool rays = false;
  std::vector<ViewShape> views;
  std::uint32_t threads = 1;
};

/// The features that plug into a frame.
struct Modules {
  Modules(Context& context, GpuScene& scene, const RendererOptions& options);

  Textures textures;
  Poses poses;
  Motion motion;
  Worlds worlds;
  InstanceTables instance_tables;
  Environments environments;
  Lights lights;
  Plants plants;
  Feedback feedback;
  Rays rays;
  std::array<Module*, 10> in_order{&textures,     &motion, &poses,  &worlds,   &instance_tables,
                                   &environments, &lights, &plants, &feedback, &rays};
};

/// Owns the parts of the renderer, and takes the locks around them. Every function is safe to call from any thread.
class Renderer {
 public:
  explicit Renderer(const RendererOptions& options);

  Environments& environments() { return modules_.environments; }
  Lights& lights() { return modules_.lights; }
  Assets& assets() { return assets_; }
  /// `source` is an asset or a page source.
  template <typename Source>
  std::uint64_t load(std::shared_ptr<const Source> source) {
    addFeatures(featuresOf(*source));
    return assets_.load(std::move(source));
  }

  /// Calls `edit` with the scene, locked.
  template <typename Edit>
  void editScene(const Edit& edit) {
    const std::scoped_lock lock(shared_.mutex);
    edit(shared_.scene);
  }

  /// Readies the shaders for features that the scene is about to use.
  void addFeatures(layout::SceneFeatures features);
  /// The same in the background, and for more.
  void compileAhead(const CompileRequest& request);
  /// Returns its id in the scene's paint.
  std::uint64_t createTexture(Image image);

  /// Returns the id of a query.
  std::uint64_t castRays(std::span<const layout::QueryRay> rays);
  /// Ends the query if it is ready.
  std::optional<std::vector<RayAnswer>> takeHits(std::uint64_t query);
  void cancelQuery(std::uint64_t query) { modules_.rays.queries().cancel(query); }

  std::uint64_t createShader(const ShaderCode& code);
  void setShaderResources(std::uint64_t id, VkDescriptorSet set);
  void destroyShader(std::uint64_t id);

  std::uint64_t createView(const ViewShape& shape);
  void destroyView(std::uint64_t id);
  ViewShape shapeOfView(std::uint64_t id);

  std::uint64_t beginFrame(VkCommandBuffer command_buffer);
  void drawView(VkCommandBuffer command_buffer, std::uint64_t id, DrawSettings settings);
  void completeFrame(std::uint64_t number);
  void waitForStreaming();

  [[nodiscard]] const gpu::Device& device() const { return context_.device; }
  RendererStats stats();
  ViewReport viewReport(std::uint64_t id);
  PickReport pickReport(std::uint64_t id);

  /// For tests that read back what the GPU chose.
  [[nodiscard]] const GpuScene& gpuScene() const { return gpu_scene_; }
  [[nodiscard]] const WorkLists& workLists() const { return views_.workLists(); }

 private:
  void addUses(const Uses& uses);

  Context context_;
  GpuScene gpu_scene_;
  Modules modules_;
  SharedScene shared_;
  PassCache passes_;
  Views views_;
  Assets assets_;  ///< After all that its threads use.
  FrameLoop frames_;
  std::mutex frame_mutex_;      ///< Guards the GPU's scene, the modules, the views and the frames.
  CompileQueue compile_queue_;  ///< After all that its jobs use.
};

}  // namespace myr::render
