#include "reference/reference_pipelines.h"

#include <array>

#include "host/target.h"

namespace app {
namespace {

using SpirV = std::span<const std::uint32_t>;

constexpr auto kMeshVertex = std::to_array<std::uint32_t>({
#include "mesh.vert.inc"
});
constexpr auto kMeshFragment = std::to_array<std::uint32_t>({
#include "mesh.frag.inc"
});
constexpr auto kSkyVertex = std::to_array<std::uint32_t>({
#include "sky.vert.inc"
});
constexpr auto kSkyFragment = std::to_array<std::uint32_t>({
#include "sky.frag.inc"
});

constexpr auto kBindings = std::to_array<VkVertexInputBindingDescription>({
    {0, sizeof(ReferenceVertex), VK_VERTEX_INPUT_RATE_VERTEX},
    {1, sizeof(glm::mat4x3), VK_VERTEX_INPUT_RATE_INSTANCE},
});
constexpr auto kAttributes = std::to_array<VkVertexInputAttributeDescription>({
    {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(ReferenceVertex, position)},
    {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(ReferenceVertex, normal)},
    {2, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(ReferenceVertex, color)},
    {3, 1, VK_FORMAT_R32G32B32_SFLOAT, 0},
    {4, 1, VK_FORMAT_R32G32B32_SFLOAT, sizeof(glm::vec3)},
    {5, 1, VK_FORMAT_R32G32B32_SFLOAT, 2 * sizeof(glm::vec3)},
    {6, 1, VK_FORMAT_R32G32B32_SFLOAT, 3 * sizeof(glm::vec3)},
});

Owned<VkShaderModule> makeModule(VkDevice device, SpirV code) {
  const VkShaderModuleCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size_bytes(), .pCode = code.data()};
  return create(device, vkCreateShaderModule, vkDestroyShaderModule, info, "create a shader");
}

Owned<VkPipeline> makePipeline(VkDevice device, VkPipelineLayout layout, SpirV vertex, SpirV fragment,
                               const VkPipelineVertexInputStateCreateInfo& input) {
  const std::array modules{makeModule(device, vertex), makeModule(device, fragment)};
  const auto stage = [](VkShaderStageFlagBits kind, const Owned<VkShaderModule>& module) {
    return VkPipelineShaderStageCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                           .stage = kind,
                                           .module = module.get(),
                                           .pName = "main"};
  };
  const std::array stages{stage(VK_SHADER_STAGE_VERTEX_BIT, modules[0]),
                          stage(VK_SHADER_STAGE_FRAGMENT_BIT, modules[1])};
  constexpr std::array kFormats{Target::kColorFormat, Target::kDepthFormat};
  const VkPipelineRenderingCreateInfo rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                .colorAttachmentCount = kFormats.size(),
                                                .pColorAttachmentFormats = kFormats.data(),
                                                .depthAttachmentFormat = ReferencePipelines::kDepthFormat};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkPipelineViewportStateCreateInfo viewport{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
  const VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1.0F};
  const VkPipelineMultisampleStateCreateInfo samples{.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                     .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  const VkPipelineDepthStencilStateCreateInfo depth{.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                    .depthTestEnable = VK_TRUE,
                                                    .depthWriteEnable = VK_TRUE,
                                                    .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
  constexpr VkPipelineColorBlendAttachmentState kOpaque{.colorWriteMask = 0xF};
  constexpr std::array kBlends{kOpaque, kOpaque};
  const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                  .attachmentCount = kBlends.size(),
                                                  .pAttachments = kBlends.data()};
  constexpr std::array kDynamic{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR, VK_DYNAMIC_STATE_CULL_MODE,
                                VK_DYNAMIC_STATE_FRONT_FACE};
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
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blend,
                                          .pDynamicState = &dynamic,
                                          .layout = layout};
  VkPipeline pipeline = VK_NULL_HANDLE;
  check(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline), "create a pipeline");
  return {pipeline, [device](VkPipeline made) { vkDestroyPipeline(device, made, nullptr); }};
}

}  // namespace

ReferencePipelines::ReferencePipelines(const Device& device, std::uint32_t constant_bytes) {
  const VkPushConstantRange constants{.stageFlags = kStages, .size = constant_bytes};
  const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                        .pushConstantRangeCount = 1,
                                        .pPushConstantRanges = &constants};
  layout = create(device.handle(), vkCreatePipelineLayout, vkDestroyPipelineLayout, info, "create a pipeline layout");
  mesh = makePipeline(device.handle(), layout.get(), kMeshVertex, kMeshFragment,
                      {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                       .vertexBindingDescriptionCount = kBindings.size(),
                       .pVertexBindingDescriptions = kBindings.data(),
                       .vertexAttributeDescriptionCount = kAttributes.size(),
                       .pVertexAttributeDescriptions = kAttributes.data()});
  sky = makePipeline(device.handle(), layout.get(), kSkyVertex, kSkyFragment,
                     {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO});
}

}  // namespace app
