#include "game/render/compute_pass.h"

#include "game/common/call.h"

namespace game {

ComputePass::ComputePass(engine::Gpu& gpu, std::span<const uint32_t> code, const std::vector<engine::Image>& inputs,
                         const std::vector<engine::Image>& outputs)
    : constants_(gpu.createDeviceBuffer(65536, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT)) {
  std::vector types{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER};
  types.insert(types.end(), inputs.size(), VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE);
  types.insert(types.end(), outputs.size(), VK_DESCRIPTOR_TYPE_STORAGE_IMAGE);
  createLayout(gpu, types);
  createPipeline(gpu, code);

  const VkDescriptorBufferInfo buffer{constants_, 0, VK_WHOLE_SIZE};
  VkDescriptorImageInfo image{.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
  VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                             .dstSet = set_,
                             .descriptorCount = 1,
                             .descriptorType = types.front(),
                             .pImageInfo = &image,
                             .pBufferInfo = &buffer};
  vkUpdateDescriptorSets(gpu.vulkan().device, 1, &write, 0, nullptr);
  for (const auto* images : {&inputs, &outputs}) {
    for (const engine::Image& each : *images) {
      image.imageView = each.view;
      write.descriptorType = types[++write.dstBinding];
      vkUpdateDescriptorSets(gpu.vulkan().device, 1, &write, 0, nullptr);
    }
  }
}

void ComputePass::createLayout(engine::Gpu& gpu, const std::vector<VkDescriptorType>& types) {
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  std::vector<VkDescriptorPoolSize> sizes;
  for (const VkDescriptorType type : types) {
    bindings.push_back({countOf(bindings), type, 1, VK_SHADER_STAGE_COMPUTE_BIT});
    sizes.push_back({type, 1});
  }
  VkDescriptorSetLayout set_layout = gpu.create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                                                {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                 .bindingCount = countOf(bindings),
                                                 .pBindings = bindings.data()});
  layout_ = gpu.create(
      vkCreatePipelineLayout, vkDestroyPipelineLayout,
      {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1, .pSetLayouts = &set_layout});
  VkDescriptorPool pool = gpu.create(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                     {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                      .maxSets = 1,
                                      .poolSizeCount = countOf(sizes),
                                      .pPoolSizes = sizes.data()});
  const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                         .descriptorPool = pool,
                                         .descriptorSetCount = 1,
                                         .pSetLayouts = &set_layout};
  engine::check(vkAllocateDescriptorSets(gpu.vulkan().device, &info, &set_));
}

void ComputePass::createPipeline(engine::Gpu& gpu, std::span<const uint32_t> code) {
  VkShaderModule shader = gpu.create(
      vkCreateShaderModule, vkDestroyShaderModule,
      {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size_bytes(), .pCode = code.data()});
  const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                         .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                   .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                   .module = shader,
                                                   .pName = "main"},
                                         .layout = layout_};
  engine::check(vkCreateComputePipelines(gpu.vulkan().device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline_));
  gpu.own(pipeline_, vkDestroyPipeline);
}

void ComputePass::dispatch(VkCommandBuffer commands, VkExtent2D size) const {
  constexpr uint32_t kGroupSide = 16;
  engine::barrier(commands);
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, 1, &set_, 0, nullptr);
  vkCmdDispatch(commands, (size.width + kGroupSide - 1) / kGroupSide, (size.height + kGroupSide - 1) / kGroupSide, 1);
  engine::barrier(commands);
}

}  // namespace game
