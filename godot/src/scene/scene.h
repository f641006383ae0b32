#pragma once

#include <set>

#include "binding/table.h"
#include "scene/model.h"
#include "scene/view.h"

namespace myr::godot {

/// The renderer, with the models and views that scripts know by number. The main thread only.
class Scene {
 public:
  /// Starts to load it, if need be, and gives its MyrAssetState.
  int loadAsset(const std::shared_ptr<const Asset>& asset);

  /// See Model, like the next.
  std::uint32_t addModel(const std::shared_ptr<const Layout>& layout, const Variant& desc);
  void setModelOptions(std::uint32_t model, const Variant& options);
  void removeModel(std::uint32_t model);
  /// See Model::describeInstance. It is nil if the instance has been removed.
  [[nodiscard]] Variant describeInstance(MyrInstanceId instance, std::uint32_t joint = MYR_NONE) const;

  /// See View.
  std::uint32_t addView(glm::uvec2 size, const Variant& targets);
  /// Submits a frame. `cameras` is a dictionary from the number of a view to what View::aim takes.
  void draw(const Variant& cameras);

  Renderer renderer;
  Observers observers;
  Table<Model> models;
  Table<View> views;

 private:
  std::set<std::uint32_t> ranged_models_;
};

}  // namespace myr::godot
