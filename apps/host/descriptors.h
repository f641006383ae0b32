#pragma once

#include <span>
#include <vector>

#include "host/device.h"

namespace app {

/// A uniform buffer at binding 0, and other resources after it.
struct SetLayout {
  SetLayout(const Device& device, std::vector<VkDescriptorPoolSize> other_bindings);

  std::vector<VkDescriptorPoolSize> bindings;
  Owned<VkDescriptorSetLayout> handle;
};

/// Sets of one layout, with a pool of their own.
class DescriptorSets {
 public:
  /// `device` must outlive this.
  DescriptorSets(const Device& device, const SetLayout& layout, std::uint32_t count);

  void write(std::uint32_t set, const VkDescriptorBufferInfo& buffer, std::uint32_t binding = 0) const;
  void write(std::uint32_t set, std::uint32_t binding, std::span<const VkDescriptorImageInfo> images) const;

  std::vector<VkDescriptorSet> sets;

 private:
  void write(std::uint32_t set, VkWriteDescriptorSet write) const;

  const Device* device_;
  std::vector<VkDescriptorPoolSize> bindings_;
  Owned<VkDescriptorPool> pool_;
};

/// Makes what follows wait for all that was recorded before, and see what it wrote.
void finishAll(VkCommandBuffer commands);

}  // namespace app
