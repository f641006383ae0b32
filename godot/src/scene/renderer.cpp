#include "scene/renderer.h"

#include <dlfcn.h>

#include "binding/calls.h"
#include "layer/layer.h"

namespace myr::godot {
namespace {

/// Of the loader that Godot has opened.
PFN_vkGetInstanceProcAddr findLoader() {
  void* loader = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_NOLOAD);
  if (loader == nullptr) throw std::runtime_error("Godot has not loaded libvulkan.so.1");
  return reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(loader, "vkGetInstanceProcAddr"));
}

}  // namespace

void Renderer::start(const Variant& desc) {
  if (frames_) return;
  MyrVulkan vulkan = kVulkanOptions;
  vulkan.get_instance_proc_addr = findLoader();
  vulkan.instance = desc["instance"].as<VkInstance>();
  vulkan.physical_device = desc["physical_device"].as<VkPhysicalDevice>();
  vulkan.device = desc["device"].as<VkDevice>();
  checkDevice(vulkan.device);

  const MyrRendererDesc renderer{.struct_size = sizeof renderer,
                                 .vulkan = &vulkan,
                                 .budget_bytes = desc["budget_bytes"].as<std::uint64_t>(),
                                 .max_instances = desc["max_instances"].as<std::uint32_t>(),
                                 .errors = {.write = [](void*, const char* message) { printError(message); }},
                                 .texture_budget_bytes = desc["texture_budget_bytes"].as<std::uint64_t>()};
  MyrRenderer* made = nullptr;
  MyrError error;
  if (myrCreateRenderer(&renderer, &made, &error) != MYR_SUCCESS) {
    throw std::runtime_error(std::string(error.message) + ". See the project's settings under rendering/myriad");
  }
  handle_.reset(made);
  frames_ =
      std::make_unique<Frames>(vulkan, desc["queue"].as<VkQueue>(), desc["queue_family"].as<std::uint32_t>(), made);
}

MyrRenderer* Renderer::handle() const {
  if (!frames_) throw std::logic_error("the renderer has not started");
  return handle_.get();
}

MyrAssetId Renderer::load(const std::shared_ptr<const Asset>& asset) {
  if (const auto found = loaded_.find(asset); found != loaded_.end()) return found->second;
  unloadClosedAssets();
  return loaded_[asset] = get<MyrAssetId>(myrLoadAsset, handle(), asset->handle());
}

void Renderer::unloadClosedAssets() {
  MyrRenderer* renderer = handle();
  std::erase_if(loaded_, [&](const auto& entry) {
    if (!entry.first.expired()) return false;
    call(myrUnloadAsset, renderer, entry.second);
    return true;
  });
}

void Renderer::submit(std::span<const VkImage> targets, const std::function<void(VkCommandBuffer)>& draw) {
  unloadClosedAssets();
  frames_->submit(targets, draw);
}

bool Renderer::isSettled() const { return get<MyrRendererStats>(myrGetRendererStats, handle()).settled; }

Variant Renderer::stats() const {
  const auto stats = get<MyrRendererStats>(myrGetRendererStats, handle());
  return Variant::dictionary({{"instances", stats.instances},
                              {"scene_triangles", stats.scene_triangles},
                              {"resident_bytes", stats.resident_bytes},
                              {"resident_texture_bytes", stats.resident_texture_bytes},
                              {"pages_loaded", stats.pages_loaded},
                              {"load_failures", stats.load_failures}});
}

}  // namespace myr::godot
