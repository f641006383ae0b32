#include "render/renderer.h"

#include <utility>

namespace myr::render {

Modules::Modules(Context& context, GpuScene& scene, const RendererOptions& options)
    : textures(context, scene, options.texture_budget_bytes),
      poses(context, scene),
      motion(context, scene, poses),
      worlds(context, scene),
      instance_tables(context),
      environments(context, scene),
      lights(context, scene),
      plants(context, scene, options.max_plant_events),
      feedback(context, scene),
      rays(context, scene, feedback) {}

Renderer::Renderer(const RendererOptions& options)
    : context_(options.host, options.timed),
      gpu_scene_(context_, MemoryPlan(options.budget_bytes, options.max_meshes, options.max_instances)),
      modules_(context_, gpu_scene_, options),
      shared_(context_, options.max_meshes, options.max_instances),
      passes_(context_.pipelines),
      views_(context_, gpu_scene_, passes_, modules_.worlds, modules_.feedback, options.light_map_budget_bytes),
      assets_(context_, gpu_scene_.plan, shared_, modules_.textures, options.streaming),
      frames_({&context_, &shared_, &gpu_scene_, modules_.in_order, &modules_.feedback, &modules_.textures, &assets_,
               &views_}),
      compile_queue_(options.streaming.reading.tasks) {}

void Renderer::addFeatures(layout::SceneFeatures features) {
  if ((shared_.features.load() & features) != features) addUses({.scene = features});
}

void Renderer::addUses(const Uses& uses) {
  const layout::SceneFeatures all = passes_.add(uses);
  for (Module* module : modules_.in_order) module->compile(all);
  const std::scoped_lock lock(shared_.mutex);
  shared_.features = shared_.features.load() | all;
}

void Renderer::compileAhead(const CompileRequest& request) {
  Uses uses{.scene = request.scene, .options = request.options | layout::kViewDepthTarget};
  for (const ViewShape& shape : request.views) {
    shape.checkLimits(context_.device.properties.limits);
    uses.views.insert(views_.kindOf(shape));
  }
  const Uses all = passes_.usesWith(uses);
  std::vector<CompileQueue::Job> jobs = passes_.jobsFor(all);
  if (request.rays) jobs.insert(jobs.begin(), [this, scene = all.scene] { modules_.rays.enable(scene); });
  compile_queue_.add(std::move(jobs), [this, uses] { addUses(uses); }, request.threads);
}

std::uint64_t Renderer::createTexture(Image image) {
  scene::SharedTexture texture = assets_.createTexture(std::move(image));
  const std::scoped_lock lock(shared_.mutex);
  return shared_.scene.paint().textures().insert(std::move(texture));
}

std::uint64_t Renderer::castRays(std::span<const layout::QueryRay> rays) {
  modules_.rays.enable(shared_.features);
  const std::scoped_lock lock(shared_.mutex);
  return modules_.rays.queries().add(rays, shared_.scene.latestSerial());
}

std::optional<std::vector<RayAnswer>> Renderer::takeHits(std::uint64_t query) {
  std::optional<std::vector<RayAnswer>> answers = modules_.rays.queries().take(query);
  if (!answers) return answers;
  const std::scoped_lock lock(shared_.mutex);
  for (RayAnswer& answer : *answers) answer.instance = shared_.scene.hasInstance(answer.instance) ? answer.instance : 0;
  return answers;
}

std::uint64_t Renderer::createShader(const ShaderCode& code) {
  auto shader = std::make_shared<HostShader>(context_.pipelines, code);
  addUses({.scene = layout::kSceneHostShaders | onlyIf(shader->shapes(), layout::kSceneShaping), .shaders = {shader}});
  const std::scoped_lock lock(shared_.mutex);
  const std::uint64_t id = shared_.scene.addShader(shader->max_displacement > 0.0F);
  shared_.shaders[static_cast<std::uint32_t>(id)] = std::move(shader);
  return id;
}

void Renderer::setShaderResources(std::uint64_t id, VkDescriptorSet set) {
  const std::scoped_lock lock(shared_.mutex);
  shared_.scene.checkShader(id);
  shared_.shaders[static_cast<std::uint32_t>(id)]->setResources(set);
}

void Renderer::destroyShader(std::uint64_t id) {
  const std::scoped_lock lock(shared_.mutex);
  shared_.scene.removeShader(id);
  shared_.shaders[static_cast<std::uint32_t>(id)].reset();
}

std::uint64_t Renderer::createView(const ViewShape& shape) {
  std::shared_ptr<View> view = views_.make(shape);
  if (shape.output == Output::kGBuffer || shape.has_history) addFeatures(layout::kSceneMotion);
  const std::scoped_lock lock(frame_mutex_);
  return views_.add(std::move(view));
}

void Renderer::destroyView(std::uint64_t id) {
  const std::scoped_lock lock(frame_mutex_);
  views_.remove(id);
}

ViewShape Renderer::shapeOfView(std::uint64_t id) {
  const std::scoped_lock lock(frame_mutex_);
  return views_.at(id).shape;
}

std::uint64_t Renderer::beginFrame(VkCommandBuffer command_buffer) {
  const std::scoped_lock lock(frame_mutex_);
  return frames_.begin(command_buffer);
}

void Renderer::drawView(VkCommandBuffer command_buffer, std::uint64_t id, DrawSettings settings) {
  if (settings.targets.has(layout::kMotionTarget)) addFeatures(layout::kSceneMotion);
  const std::scoped_lock lock(frame_mutex_);
  modules_.environments.lend(settings.environment, frames_.current(), settings.look.lighting);
  views_.draw(command_buffer, frames_.current(), id, std::move(settings));
}

void Renderer::completeFrame(std::uint64_t number) {
  const std::scoped_lock lock(frame_mutex_);
  frames_.complete(number);
}

void Renderer::waitForStreaming() { assets_.streamer().wait(); }

RendererStats Renderer::stats() {
  const std::scoped_lock lock(frame_mutex_);
  const std::scoped_lock scene_lock(shared_.mutex);
  streaming::StreamerStatus status = assets_.streamer().status();
  status.pool.failures += status.tiles.failures;
  RendererStats stats{.instances = shared_.scene.instanceCount(),
                      .scene_triangles = shared_.scene.triangleCount(),
                      .geometry_bytes = gpu_scene_.plan.totalBytes(),

                      .state_bytes = gpu_scene_.recordBytes() + views_.sharedBytes(),
                      .lost_touches = shared_.scene.plants().lostTouches(),
                      .compiled_in_calls = context_.pipelines.compiledInCalls(),
                      .compile_jobs = compile_queue_.size(),
                      .pool = status.pool,
                      .tiles = status.tiles,
                      .times = frames_.times(),
                      .settled = frames_.isSettled(status)};
  for (Module* module : modules_.in_order) module->count(stats);
  return stats;
}

ViewReport Renderer::viewReport(std::uint64_t id) {
  const std::scoped_lock lock(frame_mutex_);
  const std::scoped_lock scene_lock(shared_.mutex);
  const View& view = views_.at(id);
  const bool at_rest = frames_.isSettled(assets_.streamer().status()) && frames_.isCurrent(view.stats);
  return {.stats = view.stats, .image_bytes = view.bytes(), .settled = view.stats.complete || at_rest};
}

PickReport Renderer::pickReport(std::uint64_t id) {
  const std::scoped_lock lock(frame_mutex_);
  const std::scoped_lock scene_lock(shared_.mutex);
  const PickAnswer& answer = views_.at(id).picked;
  if (answer.pick.instance == 0) return {answer};
  return {answer, shared_.scene.find(answer.pick.instance - 1, answer.batch)};
}

}  // namespace myr::render
