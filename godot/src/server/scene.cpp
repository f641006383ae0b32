#include "server/scene.h"

#include <dlfcn.h>

#include <bit>
#include <vector>

#include "layer/layer.h"
#include "server/calls.h"

namespace myr::godot {
namespace {

template <typename Handle>
Handle toHandle(const Variant& number) {
  return std::bit_cast<Handle>(number.toInt());
}

std::uint32_t toWord(const Variant& number) { return static_cast<std::uint32_t>(number.toInt()); }

/// Of the loader that Godot has opened.
PFN_vkGetInstanceProcAddr findLoader() {
  void* loader = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_NOLOAD);
  if (loader == nullptr) throw std::runtime_error("Godot has not loaded libvulkan.so.1");
  return reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(loader, "vkGetInstanceProcAddr"));
}

}  // namespace

void Scene::start(const Variant& desc) {
  if (frames_) return;
  MyrVulkan vulkan = kVulkanOptions;
  vulkan.get_instance_proc_addr = findLoader();
  vulkan.instance = toHandle<VkInstance>(desc["instance"]);
  vulkan.physical_device = toHandle<VkPhysicalDevice>(desc["physical_device"]);
  vulkan.device = toHandle<VkDevice>(desc["device"]);
  checkDevice(vulkan.device);

  const MyrRendererDesc renderer{.struct_size = sizeof renderer,
                                 .vulkan = &vulkan,
                                 .budget_bytes = desc["budget_bytes"].toInt(),
                                 .errors = {.write = [](void*, const char* message) { printError(message); }},
                                 .texture_budget_bytes = desc["texture_budget_bytes"].toInt()};
  renderer_.reset(get<MyrRenderer*>(myrCreateRenderer, &renderer));
  frames_ =
      std::make_unique<Frames>(vulkan, toHandle<VkQueue>(desc["queue"]), toWord(desc["queue_family"]), renderer_.get());
}

Variant Scene::addModel(const Variant& asset) {
  const auto opened = assets_.find(asset);
  const MyrModelDesc desc{.struct_size = sizeof desc, .asset = opened.get(), .loaded = load(opened)};
  models_[++last_model_] = {opened, myriad::Model(get<MyrModel*>(myrAddModel, renderer_.get(), &desc))};
  return last_model_;
}

void Scene::moveModel(const Variant& model, const Variant& transform) {
  const std::array handles{models_.at(model.toInt()).handle.get()};
  const MyrTransform world_from_model = toTransform(transform.toTransform());
  call(myrMoveModels, 1U, handles.data(), &world_from_model);
}

void Scene::setModelOptions(const Variant& model, const Variant& options) {
  const MyrInstanceOptions all{.struct_size = sizeof all,
                               .draw_distance = options["draw_distance"].toFloat(),
                               .lod_bias = options["lod_bias"].toFloat(),
                               .hidden = options["hidden"].toBool(),
                               .world = toWord(options["world"]),
                               .layers = toWord(options["layers"])};
  call(myrSetModelOptions, models_.at(model.toInt()).handle.get(), &all);
}

Variant Scene::modelState(const Variant& model) {
  const MyrAssetId asset = load(models_.at(model.toInt()).asset);
  return static_cast<int>(get<MyrAssetState>(myrGetAssetState, renderer_.get(), asset));
}

void Scene::removeModel(const Variant& model) { models_.erase(model.toInt()); }

MyrAssetId Scene::load(const std::shared_ptr<const MyrAsset>& asset) {
  if (const auto found = loaded_.find(asset); found != loaded_.end()) return found->second;
  unloadClosedAssets();
  return loaded_[asset] = get<MyrAssetId>(myrLoadAsset, renderer_.get(), asset.get());
}

void Scene::unloadClosedAssets() {
  std::erase_if(loaded_, [&](const auto& entry) {
    if (!entry.first.expired()) return false;
    call(myrUnloadAsset, renderer_.get(), entry.second);
    return true;
  });
}

Variant Scene::addView(const Variant& size, const Variant& targets) {
  View view;
  for (std::size_t i = 0; i < kTargets.size(); ++i) {
    view.images[i] = toHandle<VkImage>(targets[kTargets[i]]["image"]);
    view.targets[i] = toHandle<VkImageView>(targets[kTargets[i]]["view"]);
  }
  const glm::uvec2 pixels = size.toVector2i();
  const MyrViewDesc desc{
      .struct_size = sizeof desc, .width = pixels.x, .height = pixels.y, .output = MYR_OUTPUT_GBUFFER};
  const auto id = get<MyrViewId>(myrCreateView, renderer_.get(), &desc);
  views_[id.value] = view;
  return id.value;
}

void Scene::removeView(const Variant& view) {
  call(myrDestroyView, renderer_.get(), MyrViewId{view.toInt()});
  views_.erase(view.toInt());
}

void Scene::draw(const Variant& cameras) {
  if (!frames_) throw std::invalid_argument("the renderer has not started");
  unloadClosedAssets();
  Variant list = cameras;
  std::vector<Variant> each(list.call("size").toInt());
  std::vector<VkImage> images;
  for (std::size_t i = 0; i < each.size(); ++i) {
    each[i] = list.call("get", {i});
    const View& view = views_.at(each[i]["view"].toInt());
    images.insert(images.end(), view.images.begin(), view.images.end());
  }
  frames_->submit(images, [&](VkCommandBuffer commands) {
    for (const Variant& camera : each) drawView(commands, camera);
  });
}

void Scene::drawView(VkCommandBuffer commands, const Variant& camera) {
  const glm::mat4x3 pose = camera["transform"].toTransform();
  const glm::mat4 projection = camera["projection"].toProjection();
  const MyrCamera eye{.struct_size = sizeof eye,
                      .position = {pose[3].x, pose[3].y, pose[3].z},
                      .forward = {-pose[2].x, -pose[2].y, -pose[2].z},
                      .up = {pose[1].x, pose[1].y, pose[1].z},
                      .projection = glm::value_ptr(projection),
                      .pixel_error = camera["pixel_error"].toFloat(),
                      .world = toWord(camera["world"]),
                      .layers = toWord(camera["layers"])};
  const MyrViewId id{camera["view"].toInt()};
  const auto [albedo, normal, material, emissive, depth] = views_.at(id.value).targets;
  const MyrGBuffer gbuffer{
      .struct_size = sizeof gbuffer, .albedo = albedo, .normal = normal, .material = material, .emissive = emissive};
  const MyrDrawDesc desc{.struct_size = sizeof desc, .view = id, .camera = &eye, .depth = depth, .gbuffer = &gbuffer};
  call(myrDrawView, renderer_.get(), commands, &desc);
}

Variant Scene::isSettled() { return get<MyrRendererStats>(myrGetRendererStats, renderer_.get()).settled; }

}  // namespace myr::godot
