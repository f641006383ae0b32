#include "scene/scene.h"

namespace myr::godot {

int Scene::loadAsset(const std::shared_ptr<const Asset>& asset) {
  return get<MyrAssetState>(myrGetAssetState, renderer.handle(), renderer.load(asset));
}

std::uint32_t Scene::addModel(const std::shared_ptr<const Layout>& layout, const Variant& desc) {
  return models.addWith([&](std::uint32_t number) { return std::make_shared<Model>(renderer, layout, number, desc); });
}

void Scene::setModelOptions(std::uint32_t model, const Variant& options) {
  const std::shared_ptr<Model> changed = models.at(model);
  changed->setOptions(options);
  ranged_models_.erase(model);
  if (changed->hasRange()) ranged_models_.insert(model);
}

void Scene::removeModel(std::uint32_t model) {
  ranged_models_.erase(model);
  models.remove(model);
}

Variant Scene::describeInstance(MyrInstanceId instance, std::uint32_t joint) const {
  const std::optional<Model::Tag> tag = Model::tagOf(renderer.handle(), instance);
  return tag ? models.at(tag->model)->describeInstance(tag->instance, joint) : Variant();
}

std::uint32_t Scene::addView(glm::uvec2 size, const Variant& targets) {
  return views.add(renderer.handle(), observers.addCamera(), size, targets);
}

void Scene::draw(const Variant& cameras) {
  std::vector<std::shared_ptr<View>> drawn;
  std::vector<VkImage> images;
  for (const Variant& number : cameras.call("keys").elements()) {
    View& view = *drawn.emplace_back(views.at(number.as<std::uint32_t>()));
    view.aim(cameras.call("get", {number}));
    images.insert(images.end(), view.images().begin(), view.images().end());
  }
  for (const std::uint32_t model : ranged_models_) models.at(model)->showTo(observers);
  renderer.submit(images, [&](VkCommandBuffer commands) {
    for (const std::shared_ptr<View>& view : drawn) view->draw(commands);
  });
}

}  // namespace myr::godot
