#pragma once

#include <map>

#include "headless/device.h"

namespace myr::headless {

/// As MyrTarget.
class Target {
 public:
  /// `device` must outlive this.
  Target(Device& device, const MyrTargetDesc& desc);

  /// Fails if it has no such AOV.
  [[nodiscard]] const Image& image(MyrAov aov) const;
  /// Null if it has no such AOV.
  [[nodiscard]] VkImageView view(MyrAov aov) const;
  [[nodiscard]] std::uint32_t viewCount() const { return desc_.count; }
  /// The bytes of one view, as it is read back.
  [[nodiscard]] std::size_t viewBytes(MyrAov aov) const;

  /// The first `count` views, one after another.
  void read(MyrAov aov, std::uint32_t count, std::byte* pixels);

 private:
  Device* device_;
  MyrTargetDesc desc_;
  std::map<MyrAov, Image> images_;
  ReadBackBuffer read_back_;  ///< Made by the first read, and large enough for any since.
};

}  // namespace myr::headless
