#pragma once

#include <cstdint>

#include "gpu/memory.h"

namespace myr::gpu {

struct ImageShape {
  VkExtent2D size{1, 1};
  VkFormat format = VK_FORMAT_UNDEFINED;
  VkImageUsageFlags usage = 0;  ///< Besides being sampled.
  std::uint32_t samples = 1;
  std::uint32_t layers = 1;
  VkImageViewType type = VK_IMAGE_VIEW_TYPE_2D;
  VkComponentMapping swizzle{};
};

/// Once Commands::prepare has seen it, it is always in VK_IMAGE_LAYOUT_GENERAL.
class Image : public Tracked {
 public:
  Image(const Device& device, const ImageShape& shape, const char* name);

  /// What one would take. Any thread may ask.
  static std::uint64_t bytesFor(const Device& device, const ImageShape& shape);

  [[nodiscard]] VkImage handle() const { return image_.get(); }
  [[nodiscard]] VkImageView view() const { return view_.get(); }
  [[nodiscard]] const ImageShape& shape() const { return shape_; }
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }
  [[nodiscard]] VkImageSubresourceRange whole() const;

  /// True the first time.
  bool takeFresh() { return std::exchange(fresh_, false); }

 private:
  ImageShape shape_;
  Allocation memory_;
  Owned<VkImage> image_;
  Owned<VkImageView> view_;
  std::uint64_t bytes_ = 0;
  bool fresh_ = true;
};

}  // namespace myr::gpu
