// A host that draws views and batches of them into every image that they can have.
#pragma once

#include <myriad/handles.hpp>

#include "support/gpu.h"

namespace test {

/// What one view drew. Images that its output lacks are empty.
struct Frame {
  std::vector<glm::u8vec4> color;
  std::vector<glm::vec4> light;  ///< The linear colour, or the host's attachment.
  std::vector<float> depth;
  std::vector<float> host_depth;
  std::vector<glm::vec4> normal;
  std::vector<glm::vec4> motion;
  std::vector<glm::uvec2> ids;
};

/// A view or a batch, and its images. The renderer must outlive it.
class Wall {
 public:
  /// A view of what is blended goes over black, behind the depth of a G-buffer's view that is drawn just before it.
  Wall(const app::Device& device, MyrRenderer* renderer, MyrViewDesc desc, bool with_motion = false);
  Wall(Wall&&) = delete;
  ~Wall();

  /// One frame. The draw gets its view, cameras and images from here.
  // NOLINTNEXTLINE(modernize-use-nodiscard)
  MyrViewStats draw(std::span<const MyrCamera> cameras, MyrDrawDesc desc = {}) const;
  /// Frames until the renderer has settled, and then one more.
  // NOLINTNEXTLINE(modernize-use-nodiscard)
  MyrViewStats settle(std::span<const MyrCamera> cameras, const MyrDrawDesc& desc = {}) const;
  /// One for each view.
  [[nodiscard]] std::vector<Frame> read() const;
  [[nodiscard]] MyrViewId id() const { return id_; }

 private:
  template <typename Pixel>
  void readInto(std::vector<Frame>& frames, std::vector<Pixel> Frame::* member, const app::Image& image) const;

  const app::Device* device_;
  MyrRenderer* renderer_;
  MyrViewDesc desc_;
  MyrViewId id_;
  MyrViewId opaque_{};
  VkExtent2D extent_;
  app::Image color_;
  app::Image light_;
  app::Image depth_;
  app::Image host_depth_;
  app::Image normal_;
  app::Image motion_;
  app::Image ids_;
};

/// A renderer with one asset loaded, and no instance. The budget defaults to 32 MiB.
struct Gallery {
  Gallery(const MyrVulkan& vulkan, const Built& built, MyrRendererDesc desc = {});

  // NOLINTNEXTLINE(modernize-use-nodiscard)
  MyrInstanceId add(std::uint32_t mesh, const glm::dmat4& transform, MyrInstanceOptions options = {}) const;

  myriad::Renderer renderer;
  MyrAssetId asset{};
};

}  // namespace test
