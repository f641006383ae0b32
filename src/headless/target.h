#pragma once

#include <map>

#include "headless/device.h"

namespace myr::headless {

/// The bytes of a pixel, as it is read back.
std::size_t pixelBytes(MyrAov aov);

/// As MyrTarget.
class Target {
 public:
  /// `device` must outlive this.
  Target(Device& device, const MyrTargetDesc& desc);

  /// Fails if it has no such AOV.
  [[nodiscard]] const Image& image(MyrAov aov) const;
  /// Null if it has no such AOV.
  [[nodiscard]] VkImageView view(MyrAov aov) const;
  /// The bytes of one AOV, as it is read back.
  [[nodiscard]] std::size_t bytesOf(MyrAov aov) const;

  void read(MyrAov aov, std::byte* pixels);

 private:
  Device* device_;
  MyrTargetDesc desc_;
  std::map<MyrAov, Image> images_;
  ReadBackBuffer read_back_;  ///< Made by the first read, and large enough for any since.
};

}  // namespace myr::headless
