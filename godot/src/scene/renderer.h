#pragma once

#include <map>
#include <memory>

#include "assets/asset.h"
#include "scene/frames.h"

namespace myr::godot {

/// Myriad's renderer, on Godot's device.
class Renderer {
 public:
  /// Makes it, unless it is made. `desc` has Vulkan's `instance`, `physical_device`, `device`, `queue` and
  /// `queue_family`, with `budget_bytes`, `texture_budget_bytes` and `max_instances`.
  void start(const Variant& desc);
  /// Throws until it has started.
  [[nodiscard]] MyrRenderer* handle() const;

  /// An asset stays loaded while it is open, so a node that leaves the tree and comes back shows at once.
  MyrAssetId load(const std::shared_ptr<const Asset>& asset);
  /// See Frames::submit.
  void submit(std::span<const VkImage> targets, const std::function<void(VkCommandBuffer)>& draw);

  /// Whether another frame would show nothing new.
  [[nodiscard]] bool isSettled() const;
  /// A dictionary with some fields of MyrRendererStats.
  [[nodiscard]] Variant stats() const;

 private:
  void unloadClosedAssets();

  myriad::Renderer handle_;
  std::map<std::weak_ptr<const Asset>, MyrAssetId, std::owner_less<>> loaded_;
  std::unique_ptr<Frames> frames_;  ///< Last, so that the GPU has finished before the rest ends.
};

/// An id of a renderer's, which it ends.
template <typename Id, MyrResult (*End)(MyrRenderer*, Id, MyrError*)>
class Owned {
 public:
  Owned(MyrRenderer* renderer, Id id) : renderer_(renderer), id_(id) {}
  ~Owned() { End(renderer_, id_, nullptr); }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;

  [[nodiscard]] MyrRenderer* renderer() const { return renderer_; }
  [[nodiscard]] Id id() const { return id_; }

 private:
  MyrRenderer* renderer_;
  Id id_;
};

}  // namespace myr::godot
