#pragma once

#include <map>
#include <memory>
#include <myriad/handles.hpp>

#include "binding/variant.h"
#include "server/assets.h"
#include "server/frames.h"

namespace myr::godot {

/// The renderer on Godot's device, with the models and views that scripts know by number. The main thread only.
class Scene {
 public:
  explicit Scene(Assets& assets) : assets_(assets) {}

  /// Makes the renderer, unless there is one. `desc` has Vulkan's `instance`, `physical_device`, `device`, `queue` and
  /// `queue_family`, with `budget_bytes` and `texture_budget_bytes`.
  void start(const Variant& desc);

  /// Gives the model's number. It starts at the origin.
  Variant addModel(const Variant& asset);
  void moveModel(const Variant& model, const Variant& transform);
  /// `options` has the `hidden`, `world`, `layers`, `lod_bias` and `draw_distance` of MyrInstanceOptions.
  void setModelOptions(const Variant& model, const Variant& options);
  /// The MyrAssetState of its asset.
  Variant modelState(const Variant& model);
  void removeModel(const Variant& model);

  /// Gives the view's number. `targets` has an `image` and a `view` under each of kTargets' names.
  Variant addView(const Variant& size, const Variant& targets);
  void removeView(const Variant& view);
  /// Submits a frame. Each of `cameras` has a `view`, a `transform`, a `projection` to Vulkan's clip space, a `world`,
  /// `layers` and a `pixel_error`.
  void draw(const Variant& cameras);
  /// Whether another frame would show nothing new.
  Variant isSettled();

 private:
  static constexpr std::array kTargets{"albedo", "normal", "material", "emissive", "depth"};

  struct Model {
    std::shared_ptr<const MyrAsset> asset;
    myriad::Model handle;
  };
  struct View {
    std::array<VkImage, kTargets.size()> images{};
    std::array<VkImageView, kTargets.size()> targets{};
  };

  MyrAssetId load(const std::shared_ptr<const MyrAsset>& asset);
  void unloadClosedAssets();
  void drawView(VkCommandBuffer commands, const Variant& camera);

  Assets& assets_;
  myriad::Renderer renderer_;
  /// An asset stays loaded while it is open, so a node that leaves the tree and comes back shows at once.
  std::map<std::weak_ptr<const MyrAsset>, MyrAssetId, std::owner_less<>> loaded_;
  std::map<std::uint64_t, Model> models_;
  std::uint64_t last_model_ = 0;
  std::map<std::uint64_t, View> views_;
  std::unique_ptr<Frames> frames_;  ///< Last, so that the GPU has finished before the rest ends.
};

}  // namespace myr::godot
