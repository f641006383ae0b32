#include "host/descriptors.h"

namespace app {

SetLayout::SetLayout(const Device& device, std::vector<VkDescriptorPoolSize> other_bindings)
    : bindings(std::move(other_bindings)) {
  bindings.insert(bindings.begin(), {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1});
  std::vector<VkDescriptorSetLayoutBinding> numbered;
  numbered.reserve(bindings.size());
  for (const auto& [type, count] : bindings) {
    numbered.push_back({static_cast<std::uint32_t>(numbered.size()), type, count, VK_SHADER_STAGE_ALL});
  }
  const VkDescriptorSetLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                             .bindingCount = static_cast<std::uint32_t>(numbered.size()),
                                             .pBindings = numbered.data()};
  handle = create(device.handle(), vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout, info, "create a layout");
}

DescriptorSets::DescriptorSets(const Device& device, const SetLayout& layout, std::uint32_t count)
    : sets(count), device_(&device), bindings_(layout.bindings) {
  std::vector<VkDescriptorPoolSize> sizes = bindings_;
  for (VkDescriptorPoolSize& size : sizes) size.descriptorCount *= count;
  const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                        .maxSets = count,
                                        .poolSizeCount = static_cast<std::uint32_t>(sizes.size()),
                                        .pPoolSizes = sizes.data()};
  pool_ = create(device.handle(), vkCreateDescriptorPool, vkDestroyDescriptorPool, pool, "create a descriptor pool");
  const std::vector layouts(count, layout.handle.get());
  const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                         .descriptorPool = pool_.get(),
                                         .descriptorSetCount = count,
                                         .pSetLayouts = layouts.data()};
  check(vkAllocateDescriptorSets(device.handle(), &info, sets.data()), "allocate descriptor sets");
}

void DescriptorSets::write(std::uint32_t set, const VkDescriptorBufferInfo& buffer, std::uint32_t binding) const {
  write(set, VkWriteDescriptorSet{.dstBinding = binding, .pBufferInfo = &buffer});
}

void DescriptorSets::write(std::uint32_t set, std::uint32_t binding,
                           std::span<const VkDescriptorImageInfo> images) const {
  write(set, VkWriteDescriptorSet{.dstBinding = binding, .pImageInfo = images.data()});
}

void DescriptorSets::write(std::uint32_t set, VkWriteDescriptorSet write) const {
  write.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET;
  write.dstSet = sets[set];
  write.descriptorCount = bindings_[write.dstBinding].descriptorCount;
  write.descriptorType = bindings_[write.dstBinding].type;
  vkUpdateDescriptorSets(device_->handle(), 1, &write, 0, nullptr);
}

void finishAll(VkCommandBuffer commands) {
  const VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &barrier,
                       0, nullptr, 0, nullptr);
}

}  // namespace app
