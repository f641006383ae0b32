#include "gpu/descriptors.h"

#include <algorithm>
#include <span>

namespace myr::gpu {
namespace {

constexpr std::uint32_t kSamplerBinding = 6;

constexpr auto kBindings = std::to_array<VkDescriptorSetLayoutBinding>({
    {0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, kAllStages},
    {1, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, 1, VK_SHADER_STAGE_COMPUTE_BIT},
    {2, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, 1, VK_SHADER_STAGE_COMPUTE_BIT},
    {3, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1, VK_SHADER_STAGE_COMPUTE_BIT},
    {4, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1, VK_SHADER_STAGE_COMPUTE_BIT},
    {5, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, kTextureBindings, kAllStages},
    {kSamplerBinding, VK_DESCRIPTOR_TYPE_SAMPLER, 1, kAllStages},
    {7, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1, VK_SHADER_STAGE_COMPUTE_BIT},
    {8, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, kSurfaceBindings, VK_SHADER_STAGE_COMPUTE_BIT},
    {9, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, 1, VK_SHADER_STAGE_COMPUTE_BIT},
    {10, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, kAllStages},
});

}  // namespace

SetLayout::SetLayout(const Device& device) : device_(&device) {
  // Coordinates in texels are exact in an image of any size.
  const VkSamplerCreateInfo sampler{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                    .magFilter = VK_FILTER_LINEAR,
                                    .minFilter = VK_FILTER_LINEAR,
                                    .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                    .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                    .unnormalizedCoordinates = VK_TRUE};
  sampler_ = device.create(device.vkCreateSampler, device.vkDestroySampler, sampler, VK_OBJECT_TYPE_SAMPLER, "sampler");

  std::array bindings = kBindings;
  bindings[kSamplerBinding].pImmutableSamplers = &sampler_.get();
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
  const VkDescriptorBufferInfo first_block{bindings.constants->handle(), 0, kSecondBlockOffset};
  const VkDescriptorBufferInfo second_block{bindings.constants->handle(), kSecondBlockOffset, VK_WHOLE_SIZE};
  std::array<VkDescriptorImageInfo, kSampledImages + kStorageImages> images{};
  std::array<VkWriteDescriptorSet, kBindings.size()> writes{};
  std::uint32_t image_count = 0;
  std::uint32_t write_count = 0;
  const auto add = [&](std::uint32_t binding) -> VkWriteDescriptorSet& {
    return writes[write_count++] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                    .dstSet = set_,
                                    .dstBinding = binding,
                                    .descriptorCount = kBindings[binding].descriptorCount,
                                    .descriptorType = kBindings[binding].descriptorType};
  };
  const auto addImages = [&](std::uint32_t binding, const VkImageView* first) {
    if (*first == VK_NULL_HANDLE) return;
    add(binding).pImageInfo = &images[image_count];
    for (VkImageView view : std::span(first, kBindings[binding].descriptorCount)) {
      images[image_count++] = {.imageView = view, .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    }
  };

  add(0).pBufferInfo = &first_block;
  add(10).pBufferInfo = &second_block;
  addImages(1, &bindings.color_target);
  addImages(2, &bindings.depth_target);
  addImages(3, &bindings.color_attachment);
  addImages(4, &bindings.depth_attachment);
  addImages(5, bindings.textures.data());
  addImages(7, &bindings.host_depth);
  addImages(8, bindings.surface_targets.data());
  addImages(9, &bindings.id_target);
  device_->vkUpdateDescriptorSets(device_->handle, write_count, writes.data(), 0, nullptr);
}

}  // namespace myr::gpu
