#include "api/renderer_object.h"
#include "gpu/features.h"

using namespace myr;
using namespace myr::api;

namespace {

constexpr std::uint64_t kDefaultBudget = 300'000'000;
constexpr std::uint64_t kDefaultUploadBytes = std::uint64_t{8} << 20U;
constexpr std::uint32_t kMostReadThreads = 256;
constexpr std::uint32_t kMostPlantEvents = 1U << 22U;

gpu::Host toHost(const MyrVulkan* from) {
  const MyrVulkan vulkan = readStruct(from, "vulkan");
  checkArgument(
      vulkan.get_instance_proc_addr != nullptr && vulkan.instance != nullptr && vulkan.physical_device != nullptr,
      "vulkan needs a loader, an instance and a physical device");
  return {.get_instance_proc_addr = vulkan.get_instance_proc_addr,
          .instance = vulkan.instance,
          .physical_device = vulkan.physical_device,
          .device = vulkan.device,
          .debug_utils = vulkan.debug_utils};
}

render::RendererOptions toOptions(const MyrRendererDesc& desc) {
  const std::uint64_t budget = orDefault(desc.budget_bytes, kDefaultBudget);
  const auto oneForEach = [&](std::uint64_t bytes) {
    return static_cast<std::uint32_t>(std::clamp<std::uint64_t>(budget / bytes, 1, 1U << 22U));
  };
  checkArgument(desc.read_threads <= kMostReadThreads, "at most {} threads can read", kMostReadThreads);
  checkArgument(desc.max_plant_events <= kMostPlantEvents, "a frame has at most {} events of a kind", kMostPlantEvents);
  return {.host = toHost(desc.vulkan),
          .budget_bytes = budget,
          .upload_bytes = orDefault(std::min(desc.upload_bytes, budget), std::min(kDefaultUploadBytes, budget / 16)),
          .max_meshes = orDefault(desc.max_meshes, oneForEach(4096)),
          .max_instances = orDefault(desc.max_instances, oneForEach(2048)),
          .max_texture_side = orDefault(desc.max_texture_side, kMaxTextureSide),
          .max_plant_events = orDefault(desc.max_plant_events, 4096),
          .read_threads = orDefault(desc.read_threads, 2),
          .read_patience = std::chrono::milliseconds(orDefault(desc.read_timeout_ms, 2000)),
          .timed = desc.time_passes,
          .report = toSink(desc.errors)};
}

}  // namespace

MyrResult myrGetDeviceNeeds(const MyrVulkan* vulkan, MyrDeviceNeeds* needs, MyrError* error) {
  return guard(error, [&] {
    gpu::checkSupport(toHost(vulkan));
    MyrDeviceNeeds result{.features11 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES},
                          .features12 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES},
                          .features13 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES}};
    gpu::requireFeatures(toHost(vulkan), result.features, result.features12, result.features13);
    writeStruct(needs, result, "needs");
  });
}

MyrResult myrCreateRenderer(const MyrRendererDesc* desc, MyrRenderer** renderer, MyrError* error) {
  return guard(error, [&] {
    required(renderer, "renderer") = nullptr;
    const render::RendererOptions options = toOptions(readStruct(desc, "desc"));
    checkArgument(options.host.device != nullptr, "vulkan->device is NULL");
    *renderer = new MyrRenderer(options);
  });
}

void myrDestroyRenderer(MyrRenderer* renderer) { delete renderer; }

MyrResult myrWaitForStreaming(MyrRenderer* renderer, MyrError* error) {
  return guard(error, [&] { unwrap(renderer).waitForStreaming(); });
}

MyrResult myrGetRendererStats(MyrRenderer* renderer, MyrRendererStats* stats, MyrError* error) {
  return guard(error, [&] {
    const render::RendererStats now = unwrap(renderer).stats();
    writeStruct(stats,
                {.settled = now.settled,
                 .instances = now.instances,
                 .scene_triangles = now.scene_triangles,
                 .geometry_bytes = now.geometry_bytes,
                 .resident_bytes = now.pool.used_bytes,
                 .pages_loaded = now.pool.pages_loaded,
                 .pages_evicted = now.pool.pages_evicted,
                 .load_failures = now.pool.failures,
                 .update_ms = now.times.update_ms,
                 .texture_bytes = now.texture_bytes,
                 .pose_bytes = now.pose_bytes,
                 .state_bytes = now.state_bytes,
                 .lost_touches = now.lost_touches,
                 .plants_ms = now.times.plants_ms,
                 .rays_ms = now.times.rays_ms,
                 .tier = MYR_TIER_DESKTOP},
                "stats");
  });
}
