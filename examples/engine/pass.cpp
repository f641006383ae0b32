#include "engine/pass.h"

#include <array>

namespace engine {
namespace {

template <typename Values>
uint32_t countOf(const Values& values) {
  return static_cast<uint32_t>(values.size());
}

VkPipelineShaderStageCreateInfo createStage(Gpu& gpu, VkShaderStageFlagBits stage, std::span<const uint32_t> code) {
  VkShaderModule module = gpu.create(
      vkCreateShaderModule, vkDestroyShaderModule,
      {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size_bytes(), .pCode = code.data()});
  return {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = stage, .module = module, .pName = "main"};
}

VkPipelineVertexInputStateCreateInfo vertexInputOf(const Mesh& mesh) {
  static constexpr VkVertexInputBindingDescription kBinding{.stride = sizeof(Vertex)};
  static constexpr std::array<VkVertexInputAttributeDescription, 3> kAttributes{{
      {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, position)},
      {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, normal)},
      {2, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, color)},
  }};
  if (mesh.vertices == VK_NULL_HANDLE) return {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
          .vertexBindingDescriptionCount = 1,
          .pVertexBindingDescriptions = &kBinding,
          .vertexAttributeDescriptionCount = countOf(kAttributes),
          .pVertexAttributeDescriptions = kAttributes.data()};
}

VkRenderingAttachmentInfo cleared(const Image& image, VkClearValue value) {
  return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
          .imageView = image.view,
          .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
          .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
          .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
          .clearValue = value};
}

}  // namespace

Pass::Pass(Gpu& gpu, PassDesc desc) : desc_(std::move(desc)) {
  createLayout(gpu);
  fillSet(gpu);
  createPipeline(gpu);
}

void Pass::createLayout(Gpu& gpu) {
  std::vector<VkDescriptorSetLayoutBinding> bindings{
      {0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT}};
  std::vector<VkDescriptorPoolSize> sizes{{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1}};
  while (bindings.size() <= desc_.inputs.size()) {
    bindings.push_back({countOf(bindings), VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1, VK_SHADER_STAGE_FRAGMENT_BIT});
    sizes.push_back({VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1});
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
  check(vkAllocateDescriptorSets(gpu.vulkan().device, &info, &set_));
}

void Pass::fillSet(Gpu& gpu) const {
  const VkDescriptorBufferInfo uniforms{gpu.upload(desc_.uniforms, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT), 0,
                                        VK_WHOLE_SIZE};
  VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                             .dstSet = set_,
                             .descriptorCount = 1,
                             .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                             .pBufferInfo = &uniforms};
  vkUpdateDescriptorSets(gpu.vulkan().device, 1, &write, 0, nullptr);

  VkDescriptorImageInfo image{.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
  write.descriptorType = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
  write.pImageInfo = &image;
  for (const Image& input : desc_.inputs) {
    image.imageView = input.view;
    ++write.dstBinding;
    vkUpdateDescriptorSets(gpu.vulkan().device, 1, &write, 0, nullptr);
  }
}

void Pass::createPipeline(Gpu& gpu) {
  std::vector stages{createStage(gpu, VK_SHADER_STAGE_VERTEX_BIT, desc_.vertex_code)};
  if (!desc_.fragment_code.empty())
    stages.push_back(createStage(gpu, VK_SHADER_STAGE_FRAGMENT_BIT, desc_.fragment_code));
  std::vector<VkFormat> formats(desc_.colors.size());
  for (std::size_t i = 0; i < formats.size(); ++i) formats[i] = desc_.colors[i].format;
  const std::vector<VkPipelineColorBlendAttachmentState> opaque(formats.size(), {.colorWriteMask = 0xF});
  const VkRect2D area{.extent = anyTarget().size};
  const VkViewport whole{.width = static_cast<float>(area.extent.width),
                         .height = static_cast<float>(area.extent.height),
                         .maxDepth = 1.0F};

  const VkPipelineRenderingCreateInfo rendering{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .colorAttachmentCount = countOf(formats),
      .pColorAttachmentFormats = formats.data(),
      .depthAttachmentFormat = desc_.depth ? kDepthFormat : VK_FORMAT_UNDEFINED};
  const VkPipelineVertexInputStateCreateInfo input = vertexInputOf(desc_.mesh);
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkPipelineViewportStateCreateInfo viewport{.sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                   .viewportCount = 1,
                                                   .pViewports = &whole,
                                                   .scissorCount = 1,
                                                   .pScissors = &area};
  const VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1.0F};
  const VkPipelineMultisampleStateCreateInfo samples{.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                     .rasterizationSamples = anyTarget().samples};
  const VkPipelineDepthStencilStateCreateInfo depth{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = VK_TRUE,
      .depthWriteEnable = VK_TRUE,
      .depthCompareOp = desc_.reversed_depth ? VK_COMPARE_OP_GREATER : VK_COMPARE_OP_LESS};
  const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                  .attachmentCount = countOf(opaque),
                                                  .pAttachments = opaque.data()};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &rendering,
                                          .stageCount = countOf(stages),
                                          .pStages = stages.data(),
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &viewport,
                                          .pRasterizationState = &raster,
                                          .pMultisampleState = &samples,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blend,
                                          .layout = layout_};
  check(vkCreateGraphicsPipelines(gpu.vulkan().device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline_));
  gpu.own(pipeline_, vkDestroyPipeline);
}

void Pass::record(VkCommandBuffer commands) const {
  std::vector<VkRenderingAttachmentInfo> colors(desc_.colors.size());
  for (std::size_t i = 0; i < colors.size(); ++i) colors[i] = cleared(desc_.colors[i], {.color = desc_.background});
  const VkRenderingAttachmentInfo depth =
      cleared(anyTarget(), {.depthStencil = {.depth = desc_.reversed_depth ? 0.0F : 1.0F}});
  const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                             .renderArea = {.extent = anyTarget().size},
                             .layerCount = 1,
                             .colorAttachmentCount = countOf(colors),
                             .pColorAttachments = colors.data(),
                             .pDepthAttachment = desc_.depth ? &depth : nullptr};
  vkCmdBeginRendering(commands, &info);
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, 0, 1, &set_, 0, nullptr);
  const VkDeviceSize offset = 0;
  if (desc_.mesh.vertices != VK_NULL_HANDLE) vkCmdBindVertexBuffers(commands, 0, 1, &desc_.mesh.vertices, &offset);
  vkCmdDraw(commands, desc_.mesh.vertex_count, 1, 0, 0);
  vkCmdEndRendering(commands);
}

}  // namespace engine
