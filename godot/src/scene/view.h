#pragma once

#include <vector>

#include "scene/observers.h"
#include "scene/renderer.h"

namespace myr::godot {

/// A view, with the images of Godot's that it draws to.
class View {
 public:
  /// Each of `targets` has an `image` and a `view`, and is named as in MyrGBuffer or MyrDrawDesc. One that is called
  /// `color` makes this a finished picture, for the debug modes.
  View(MyrRenderer* renderer, std::shared_ptr<Observer> observer, glm::uvec2 size, const Variant& targets);

  [[nodiscard]] const std::vector<VkImage>& images() const { return images_; }

  /// `camera` has a `transform`, a `projection` to Vulkan's clip space, `jitter`, a `world`, `layers`, a `pixel_error`
  /// and a `mode`.
  void aim(const Variant& camera);
  void draw(VkCommandBuffer commands) const;

  /// A dictionary with some fields of MyrViewStats.
  [[nodiscard]] Variant stats() const;

 private:
  Owned<MyrViewId, myrDestroyView> view_;
  std::shared_ptr<Observer> observer_;
  std::vector<VkImage> images_;
  glm::mat4 projection_{1};
  MyrCamera camera_{.struct_size = sizeof camera_};
  MyrGBuffer gbuffer_{.struct_size = sizeof gbuffer_};
  MyrDrawDesc draw_{.struct_size = sizeof draw_};
};

}  // namespace myr::godot
