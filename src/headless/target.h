#pragma once

#include <array>
#include <map>

#include "headless/device.h"

namespace myr::headless {

/// One of the arrays of MyrRenderDesc.
struct ArrayKind {
  std::uint32_t number;  ///< As in pack.h.
  MyrAov aov;            ///< The image that it comes from.
  std::size_t pixel_bytes;
};

/// By their numbers. The first for each AOV is the array of its name.
constexpr auto kArrayKinds = std::to_array<ArrayKind>({{layout::kPackColor, MYR_AOV_COLOR, 4},
                                                       {layout::kPackLinearColor, MYR_AOV_LINEAR_COLOR, 16},
                                                       {layout::kPackDepth, MYR_AOV_DEPTH, 4},
                                                       {layout::kPackNormals, MYR_AOV_NORMALS, 12},
                                                       {layout::kPackPositions, MYR_AOV_DEPTH, 12},
                                                       {layout::kPackMotion, MYR_AOV_MOTION, 8},
                                                       {layout::kPackIds, MYR_AOV_IDS, 8},
                                                       {layout::kPackUserData, MYR_AOV_IDS, 4},
                                                       {layout::kPackMaterials, MYR_AOV_IDS, 4}});

/// As MyrTarget.
class Target {
 public:
  /// `device` must outlive this.
  Target(Device& device, const MyrTargetDesc& desc);

  /// Fails if it has no such AOV.
  [[nodiscard]] const Image& image(MyrAov aov) const;
  /// Fails if it has no such AOV.
  [[nodiscard]] const ArrayKind& arrayOf(MyrAov aov) const;
  /// Null if it has no such AOV.
  [[nodiscard]] VkImageView view(MyrAov aov) const;
  [[nodiscard]] std::uint32_t viewCount() const { return desc_.count; }
  [[nodiscard]] std::size_t viewBytes(const ArrayKind& kind) const {
    return std::size_t{desc_.width} * desc_.height * kind.pixel_bytes;
  }

  /// Positions need this first, with the cameras that the views were drawn from.
  void aim(std::span<const MyrCamera> cameras);
  /// Records the first `count` views, one after another, into memory of the device's. Materials need depth too.
  void pack(VkCommandBuffer commands, const ArrayKind& kind, std::uint32_t count, VkDeviceAddress array) const;
  /// The same into the CPU's memory, and waits.
  void read(const ArrayKind& kind, std::uint32_t count, std::byte* array);

 private:
  void describeImages();

  Device* device_;
  const Packer* packer_;
  MyrTargetDesc desc_;
  std::map<MyrAov, Image> images_;
  Image no_depth_;
  Owned<VkDescriptorPool> pool_;
  std::map<MyrAov, VkDescriptorSet> sets_;
  Buffer rays_;       ///< Made by the first aim.
  Buffer read_back_;  ///< Made by the first read, and large enough for any since.
};

}  // namespace myr::headless
