// A pass of the game's own: one compute shader, run for each pixel. It knows nothing of Myriad.
#pragma once

#include "engine/gpu.h"

namespace game {

class ComputePass {
 public:
  /// Binding 0 is a buffer of constants. The inputs follow as sampled images, and then the outputs as storage images.
  ComputePass(engine::Gpu& gpu, std::span<const uint32_t> code, const std::vector<engine::Image>& inputs,
              const std::vector<engine::Image>& outputs);

  /// The buffer gets `header` and then `items`: 64 KiB at most. It ends with a barrier.
  template <typename Header, typename Item>
  void record(VkCommandBuffer commands, VkExtent2D size, const Header& header, std::span<const Item> items) const {
    vkCmdUpdateBuffer(commands, constants_, 0, sizeof header, &header);
    if (!items.empty()) vkCmdUpdateBuffer(commands, constants_, sizeof header, items.size_bytes(), items.data());
    dispatch(commands, size);
  }

 private:
  void createLayout(engine::Gpu& gpu, const std::vector<VkDescriptorType>& types);
  void createPipeline(engine::Gpu& gpu, std::span<const uint32_t> code);
  void dispatch(VkCommandBuffer commands, VkExtent2D size) const;

  VkBuffer constants_;
  VkDescriptorSet set_{};
  VkPipelineLayout layout_{};
  VkPipeline pipeline_{};
};

}  // namespace game
