#include "gpu/descriptors.h"

#include <algorithm>
#include <span>
#include <vector>

namespace myr::gpu {
namespace {

constexpr float kAnisotropy = 8.0F;

constexpr auto kBindings = std::to_array<VkDescriptorSetLayoutBinding>({
    {0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, kAllStages},
    {1, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, 1, VK_SHADER_STAGE_COMPUTE_BIT},
    {2, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, 1, VK_SHADER_STAGE_COMPUTE_BIT},
    {3, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1, VK_SHADER_STAGE_COMPUTE_BIT},
    {4, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1, VK_SHADER_STAGE_COMPUTE_BIT},
    {5, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, kTextureBindings, kAllStages},
    {6, VK_DESCRIPTOR_TYPE_SAMPLER, 1, kAllStages},
});

}  // namespace

SetLayout::SetLayout(const Device& device) : device_(&device) {
  const VkSamplerCreateInfo sampler{
      .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
      .magFilter = VK_FILTER_LINEAR,
      .minFilter = VK_FILTER_LINEAR,
      .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
      .anisotropyEnable = device.anisotropic ? VK_TRUE : VK_FALSE,
      .maxAnisotropy = std::min(kAnisotropy, device.properties.limits.maxSamplerAnisotropy),
      .maxLod = VK_LOD_CLAMP_NONE};
  sampler_ = device.create(device.vkCreateSampler, device.vkDestroySampler, sampler, VK_OBJECT_TYPE_SAMPLER, "sampler");

  std::array bindings = kBindings;
  bindings.back().pImmutableSamplers = &sampler_.get();
  const VkDescriptorSetLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                             .bindingCount = bindings.size(),
                                             .pBindings = bindings.data()};
  layout_ = device.create(device.vkCreateDescriptorSetLayout, device.vkDestroyDescriptorSetLayout, info,
                          VK_OBJECT_TYPE_DESCRIPTOR_SET_LAYOUT, "set layout");
}

DescriptorSet::DescriptorSet(const SetLayout& layout) : device_(&layout.device()) {
  std::array<VkDescriptorPoolSize, kBindings.size()> sizes{};
  std::ranges::transform(kBindings, sizes.begin(), [](const VkDescriptorSetLayoutBinding& binding) {
    return VkDescriptorPoolSize{binding.descriptorType, binding.descriptorCount};
  });
  const VkDescriptorPoolCreateInfo pool_info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 1,
                                             .poolSizeCount = sizes.size(),
                                             .pPoolSizes = sizes.data()};
  pool_ = device_->create(device_->vkCreateDescriptorPool, device_->vkDestroyDescriptorPool, pool_info,
                          VK_OBJECT_TYPE_DESCRIPTOR_POOL, "descriptor pool");
  const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                         .descriptorPool = pool_.get(),
                                         .descriptorSetCount = 1,
                                         .pSetLayouts = &layout.handle()};
  check(device_->vkAllocateDescriptorSets(device_->handle, &info, &set_), "descriptor set");
}

void DescriptorSet::write(const Bindings& bindings) const {
  std::vector<VkWriteDescriptorSet> writes;
  const auto add = [&](std::uint32_t binding, std::uint32_t element) -> VkWriteDescriptorSet& {
    return writes.emplace_back(VkWriteDescriptorSet{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                                    .dstSet = set_,
                                                    .dstBinding = binding,
                                                    .dstArrayElement = element,
                                                    .descriptorCount = 1,
                                                    .descriptorType = kBindings[binding].descriptorType});
  };
  std::array<VkDescriptorImageInfo, kBindings.size() + kTextureBindings> images{};
  const auto addImage = [&](std::uint32_t binding, std::uint32_t element, VkImageView view) {
    images[binding + element] = {.imageView = view, .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    if (view != VK_NULL_HANDLE) add(binding, element).pImageInfo = &images[binding + element];
  };

  const VkDescriptorBufferInfo constants{.buffer = bindings.constants->handle(), .range = VK_WHOLE_SIZE};
  add(0, 0).pBufferInfo = &constants;
  for (std::uint32_t i = 0; i < 2; ++i) {
    addImage(1 + i, 0, bindings.targets[i]);
    addImage(3 + i, 0, bindings.attachments[i]);
  }
  for (std::uint32_t i = 0; i < kTextureBindings; ++i) addImage(5, i, bindings.textures[i]);
  device_->vkUpdateDescriptorSets(device_->handle, static_cast<std::uint32_t>(writes.size()), writes.data(), 0,
                                  nullptr);
}

}  // namespace myr::gpu
