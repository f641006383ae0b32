#include "gpu/pipelines.h"

#include <array>

namespace myr::gpu {
namespace {

/// A shader module, and what a pipeline needs to use it.
class Stage {
 public:
  Stage(const Device& device, SpirV code, VkShaderStageFlagBits stage, std::array<std::uint32_t, 2> constants,
        const char* name)
      : stage_(stage), constants_(constants) {
    const VkShaderModuleCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size_bytes(), .pCode = code.data()};
    module_ = device.create(device.vkCreateShaderModule, device.vkDestroyShaderModule, info,
                            VK_OBJECT_TYPE_SHADER_MODULE, name);
  }
  Stage(Stage&&) = delete;

  [[nodiscard]] VkPipelineShaderStageCreateInfo info() const {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage_,
            .module = module_.get(),
            .pName = "main",
            .pSpecializationInfo = &specialization_};
  }

 private:
  VkShaderStageFlagBits stage_;
  std::array<std::uint32_t, 2> constants_;
  std::array<VkSpecializationMapEntry, 2> entries_{{{0, 0, 4}, {1, 4, 4}}};
  VkSpecializationInfo specialization_{
      .mapEntryCount = 2, .pMapEntries = entries_.data(), .dataSize = sizeof constants_, .pData = constants_.data()};
  Owned<VkShaderModule> module_;
};

}  // namespace

Pipelines::Pipelines(const Device& device, std::uint32_t features) : device_(&device), features_(features) {
  std::array<VkDescriptorSetLayoutBinding, 1 + kImageCount> bindings{};
  for (std::uint32_t i = 0; i < bindings.size(); ++i) {
    bindings[i] = {.binding = i,
                   .descriptorType = i == 0 ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
                   .descriptorCount = 1,
                   .stageFlags = i == 0 ? kStages : VkFlags{VK_SHADER_STAGE_COMPUTE_BIT}};
  }
  const VkDescriptorSetLayoutCreateInfo set_info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                 .bindingCount = bindings.size(),
                                                 .pBindings = bindings.data()};
  set_layout_ = device.create(device.vkCreateDescriptorSetLayout, device.vkDestroyDescriptorSetLayout, set_info,
                              VK_OBJECT_TYPE_DESCRIPTOR_SET_LAYOUT, "set layout");

  const VkPushConstantRange push{.stageFlags = kStages, .size = kPushBytes};
  const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                        .setLayoutCount = 1,
                                        .pSetLayouts = &setLayout(),
                                        .pushConstantRangeCount = 1,
                                        .pPushConstantRanges = &push};
  layout_ = device.create(device.vkCreatePipelineLayout, device.vkDestroyPipelineLayout, info,
                          VK_OBJECT_TYPE_PIPELINE_LAYOUT, "pipeline layout");
}

Pipeline Pipelines::compute(SpirV code, const char* name, std::uint32_t variant) const {
  const Stage stage(*device_, code, VK_SHADER_STAGE_COMPUTE_BIT, {variant, features_}, name);
  const VkComputePipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = stage.info(), .layout = layout()};
  VkPipeline pipeline = VK_NULL_HANDLE;
  check(device_->vkCreateComputePipelines(device_->handle, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline), name);
  return own(pipeline, name);
}

Pipeline Pipelines::graphics(SpirV vertex, SpirV fragment, VkCullModeFlags cull, const char* name,
                             std::uint32_t variant) const {
  const Stage vertex_stage(*device_, vertex, VK_SHADER_STAGE_VERTEX_BIT, {variant, features_}, name);
  const Stage fragment_stage(*device_, fragment, VK_SHADER_STAGE_FRAGMENT_BIT, {variant, features_}, name);
  const std::array stages{vertex_stage.info(), fragment_stage.info()};
  const VkPipelineRenderingCreateInfo rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO};
  const VkPipelineVertexInputStateCreateInfo input{.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkPipelineViewportStateCreateInfo viewport{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
  const VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .cullMode = cull,
      .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
      .lineWidth = 1.0F};
  const VkPipelineMultisampleStateCreateInfo samples{.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                     .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  constexpr std::array kDynamic{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
  const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                 .dynamicStateCount = kDynamic.size(),
                                                 .pDynamicStates = kDynamic.data()};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &rendering,
                                          .stageCount = stages.size(),
                                          .pStages = stages.data(),
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &viewport,
                                          .pRasterizationState = &raster,
                                          .pMultisampleState = &samples,
                                          .pDynamicState = &dynamic,
                                          .layout = layout()};
  VkPipeline pipeline = VK_NULL_HANDLE;
  check(device_->vkCreateGraphicsPipelines(device_->handle, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline), name);
  return own(pipeline, name);
}

Pipeline Pipelines::own(VkPipeline pipeline, const char* name) const {
  Pipeline owned(device_->handle, pipeline, device_->vkDestroyPipeline);
  device_->setName(VK_OBJECT_TYPE_PIPELINE, reinterpret_cast<std::uint64_t>(pipeline), name);
  return owned;
}

DescriptorSet::DescriptorSet(const Pipelines& pipelines) : device_(&pipelines.device()) {
  constexpr std::array kSizes{VkDescriptorPoolSize{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1},
                              VkDescriptorPoolSize{VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, Pipelines::kImageCount}};
  const VkDescriptorPoolCreateInfo pool_info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 1,
                                             .poolSizeCount = kSizes.size(),
                                             .pPoolSizes = kSizes.data()};
  pool_ = device_->create(device_->vkCreateDescriptorPool, device_->vkDestroyDescriptorPool, pool_info,
                          VK_OBJECT_TYPE_DESCRIPTOR_POOL, "descriptor pool");
  const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                         .descriptorPool = pool_.get(),
                                         .descriptorSetCount = 1,
                                         .pSetLayouts = &pipelines.setLayout()};
  check(device_->vkAllocateDescriptorSets(device_->handle, &info, &set_), "descriptor set");
}

void DescriptorSet::write(const Buffer& constants, std::span<const VkImageView, Pipelines::kImageCount> images) const {
  const auto writeOne = [&](std::uint32_t binding, const VkDescriptorBufferInfo* buffer,
                            const VkDescriptorImageInfo* image) {
    const VkWriteDescriptorSet write{
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set_,
        .dstBinding = binding,
        .descriptorCount = 1,
        .descriptorType = image == nullptr ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
        .pImageInfo = image,
        .pBufferInfo = buffer};
    device_->vkUpdateDescriptorSets(device_->handle, 1, &write, 0, nullptr);
  };
  const VkDescriptorBufferInfo buffer{.buffer = constants.handle(), .range = VK_WHOLE_SIZE};
  writeOne(0, &buffer, nullptr);
  for (std::uint32_t i = 0; i < images.size(); ++i) {
    const VkDescriptorImageInfo image{.imageView = images[i], .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    if (images[i] != VK_NULL_HANDLE) writeOne(1 + i, nullptr, &image);
  }
}

}  // namespace myr::gpu
