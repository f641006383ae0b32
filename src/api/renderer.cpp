#include "api/renderer_object.h"
#include "gpu/features.h"

using namespace myr;
using namespace myr::api;

namespace {

static_assert(MYR_TIER_MOBILE == static_cast<int>(gpu::Tier::kMobile));

constexpr std::uint64_t kComputerBudget = 300'000'000;
constexpr std::uint64_t kPhoneBudget = 64'000'000;
constexpr std::uint64_t kComputerTextureBudget = std::uint64_t{256} << 20U;
constexpr std::uint64_t kPhoneTextureBudget = std::uint64_t{64} << 20U;
constexpr std::uint64_t kComputerLightMapBudget = std::uint64_t{128} << 20U;
constexpr std::uint64_t kPhoneLightMapBudget = std::uint64_t{16} << 20U;
constexpr std::uint64_t kMostLightMapBudget = std::uint64_t{4} << 30U;
constexpr std::uint64_t kDefaultUploadBytes = std::uint64_t{8} << 20U;
constexpr std::uint32_t kMostReadThreads = 256;
constexpr std::uint32_t kMostPlantEvents = 1U << 22U;

gpu::MemoryAllocator toAllocator(const MyrGpuAllocator& from) {
  checkArgument((from.allocate == nullptr) == (from.deallocate == nullptr),
                "a GPU allocator needs both functions or neither");
  if (from.allocate == nullptr) return {};
  const auto allocate = [from](const gpu::MemoryRequest& wanted) {
    const MyrGpuRequest request{.struct_size = sizeof request,
                                .memory_type = wanted.type,
                                .size = wanted.requirements.size,
                                .alignment = wanted.requirements.alignment,
                                .is_image = wanted.is_image,
                                .is_mapped = wanted.is_mapped,
                                .name = wanted.name};
    MyrGpuMemory given{};
    gpu::check(from.allocate(from.user, &request, &given), wanted.name);
    return gpu::MemoryBlock{given.memory, given.offset, given.mapped, given.user};
  };
  return {allocate, [from](const gpu::MemoryBlock& block) {
            const MyrGpuMemory given{block.memory, block.offset, block.mapped, block.user};
            from.deallocate(from.user, &given);
          }};
}

/// Only what comes before the device.
gpu::Host toPhysical(const MyrVulkan& vulkan) {
  checkArgument(
      vulkan.get_instance_proc_addr != nullptr && vulkan.instance != nullptr && vulkan.physical_device != nullptr,
      "vulkan needs a loader, an instance and a physical device");
  return {.get_instance_proc_addr = vulkan.get_instance_proc_addr,
          .instance = vulkan.instance,
          .physical_device = vulkan.physical_device,
          .debug_utils = vulkan.debug_utils,
          .tier = static_cast<gpu::Tier>(knownValue(vulkan.tier, MYR_TIER_MOBILE, "the tier")),
          .allows_mesh_shaders = vulkan.mesh_shaders,
          .allows_layers = vulkan.layered_views,
          .allows_compression = vulkan.compressed_textures};
}

gpu::Host toHost(const MyrVulkan& vulkan) {
  gpu::Host host = toPhysical(vulkan);
  checkArgument(vulkan.device != nullptr, "vulkan->device is NULL");
  host.device = vulkan.device;
  if (vulkan.enabled != nullptr) {
    const MyrDeviceNeeds enabled = readStruct(vulkan.enabled, "vulkan->enabled");
    host.enabled = {enabled.features, enabled.features12, enabled.features13, enabled.mesh_features};
  }
  if (vulkan.allocator != nullptr) host.callbacks = *vulkan.allocator;
  host.gpu_allocator = toAllocator(vulkan.gpu_allocator);
  host.pipeline_cache = vulkan.pipeline_cache;
  return host;
}

render::RendererOptions toOptions(const MyrRendererDesc& desc) {
  const gpu::Host host = toHost(readStruct(desc.vulkan, "vulkan"));
  const bool as_phone = gpu::findNeeds(host).has_phone_limits;
  const std::uint64_t budget = orDefault(desc.budget_bytes, as_phone ? kPhoneBudget : kComputerBudget);
  const auto oneForEach = [&](std::uint64_t bytes) {
    return static_cast<std::uint32_t>(std::clamp<std::uint64_t>(budget / bytes, 1, 1U << 22U));
  };
  checkArgument(desc.read_threads <= kMostReadThreads, "at most {} threads can read", kMostReadThreads);
  checkArgument(desc.max_plant_events <= kMostPlantEvents, "a frame has at most {} events of a kind", kMostPlantEvents);
  checkArgument(desc.light_shadow_budget_bytes <= kMostLightMapBudget, "light_shadow_budget_bytes is past 4 GiB");
  return {.host = host,
          .budget_bytes = budget,
          .texture_budget_bytes =
              orDefault(desc.texture_budget_bytes, as_phone ? kPhoneTextureBudget : kComputerTextureBudget),
          .light_map_budget_bytes =
              orDefault(desc.light_shadow_budget_bytes, as_phone ? kPhoneLightMapBudget : kComputerLightMapBudget),
          .max_meshes = orDefault(desc.max_meshes, oneForEach(4096)),
          .max_instances = orDefault(desc.max_instances, oneForEach(2048)),
          .max_plant_events = orDefault(desc.max_plant_events, 4096),
          .timed = desc.time_passes,
          .streaming = {.upload_bytes =
                            orDefault(std::min(desc.upload_bytes, budget), std::min(kDefaultUploadBytes, budget / 16)),
                        .max_texture_side = orDefault(desc.max_texture_side, kMaxImageSide),
                        .reading = {.tasks = {desc.tasks.start, desc.tasks.user},
                                    .workers = orDefault(desc.read_threads, 2),
                                    .patience = std::chrono::milliseconds(orDefault(desc.read_timeout_ms, 2000))},
                        .report = toSink(desc.errors)}};
}

}  // namespace

MyrResult myrGetDeviceNeeds(const MyrVulkan* vulkan, MyrDeviceNeeds* needs, MyrError* error) {
  return guard(error, [&] {
    const gpu::Needs found = gpu::findNeeds(toPhysical(readStruct(vulkan, "vulkan")));
    writeStruct(needs,
                {.extension_count = static_cast<std::uint32_t>(found.extensions.size()),
                 .extensions = found.extensions.data(),
                 .features = found.features.core,
                 .tier = static_cast<MyrTier>(found.tier),
                 .features11 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES},
                 .features12 = found.features.v12,
                 .features13 = found.features.v13,
                 .mesh_features = found.features.mesh},
                "needs");
  });
}

MyrResult myrCreateRenderer(const MyrRendererDesc* desc, MyrRenderer** renderer, MyrError* error) {
  return guard(error, [&] {
    required(renderer, "renderer") = nullptr;
    *renderer = new MyrRenderer(toOptions(readStruct(desc, "desc")));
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
                {.tier = static_cast<MyrTier>(renderer->device().tier),
                 .instances = now.instances,
                 .scene_triangles = now.scene_triangles,
                 .geometry_bytes = now.geometry_bytes,
                 .resident_bytes = now.pool.used_bytes,
                 .texture_bytes = now.texture_bytes,
                 .pose_bytes = now.pose_bytes,
                 .state_bytes = now.state_bytes,
                 .pages_loaded = now.pool.pages_loaded,
                 .pages_evicted = now.pool.pages_evicted,
                 .load_failures = now.pool.failures,
                 .lost_touches = now.lost_touches,
                 .update_ms = now.times.update_ms,
                 .plants_ms = now.times.plants_ms,
                 .rays_ms = now.times.rays_ms,
                 .settled = now.settled,
                 .texture_levels_short = now.tiles.levels_short,
                 .resident_texture_bytes = now.tiles.used_bytes,
                 .tiles_loaded = now.tiles.tiles_loaded,
                 .tiles_evicted = now.tiles.tiles_evicted,
                 .texture_budget_bytes = now.texture_budget_bytes,
                 .compiled_in_calls = now.compiled_in_calls,
                 .compile_jobs = now.compile_jobs},
                "stats");
  });
}
