#include "gpu/pipelines.h"

#include <array>

#include "gpu/metal.h"

namespace myr::gpu {
namespace {

/// A shader module, and what a pipeline needs to use it.
class Stage {
 public:
  Stage(const Device& device, SpirV code, VkShaderStageFlagBits stage, Specialization constants, const char* name)
      : stage_(stage), constants_(constants) {
    std::vector<std::uint32_t> adapted;
    if (device.adapts_to_metal) code = adapted = adaptToMetal(code);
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
  Specialization constants_;
  std::array<VkSpecializationMapEntry, 3> entries_{{{0, 0, 4}, {1, 4, 4}, {2, 8, 4}}};
  VkSpecializationInfo specialization_{
      .mapEntryCount = 3, .pMapEntries = entries_.data(), .dataSize = sizeof constants_, .pData = &constants_};
  Owned<VkShaderModule> module_;
};

bool& isCompilingAhead() {
  thread_local bool is_ahead = false;
  return is_ahead;
}

}  // namespace

Pipelines::Ahead::Ahead() { isCompilingAhead() = true; }
Pipelines::Ahead::~Ahead() { isCompilingAhead() = false; }

Pipelines::Pipelines(const SetLayout& set_layout, VkDescriptorSetLayout second, std::shared_ptr<Count> in_calls)
    : set_layout_(&set_layout), in_calls_(std::move(in_calls)) {
  const Device& device = set_layout.device();
  const std::array sets{set_layout.handle(), second};
  const VkPushConstantRange push{.stageFlags = kAllStages, .size = kPushBytes};
  const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                        .setLayoutCount = second == VK_NULL_HANDLE ? 1U : 2U,
                                        .pSetLayouts = sets.data(),
                                        .pushConstantRangeCount = 1,
                                        .pPushConstantRanges = &push};
  layout_ = device.create(device.vkCreatePipelineLayout, device.vkDestroyPipelineLayout, info,
                          VK_OBJECT_TYPE_PIPELINE_LAYOUT, "pipeline layout");
}

template <typename Compile>
VkPipeline Pipelines::find(const Key& key, const char* name, const Compile& compile) {
  std::unique_lock lock(mutex_);
  Entry& entry = entries_[key];
  lock.unlock();
  if (entry.is_made) return entry.pipeline.get();

  if (!isCompilingAhead()) ++*in_calls_;
  const std::scoped_lock compiling(entry.compiling);
  if (!entry.is_made) {
    entry.pipeline = device().own(compile(), device().vkDestroyPipeline, VK_OBJECT_TYPE_PIPELINE, name);
    entry.is_made = true;
  }
  return entry.pipeline.get();
}

VkPipeline Pipelines::compute(SpirV code, const char* name, Specialization constants) {
  return find({code.data(), nullptr, {}, constants}, name, [&] { return compile(code, name, constants); });
}

VkPipeline Pipelines::graphics(SpirV vertex, SpirV fragment, const RasterState& state, const char* name,
                               Specialization constants) {
  return find({vertex.data(), fragment.data(), state, constants}, name,
              [&] { return compile(vertex, fragment, state, name, constants); });
}

VkPipeline Pipelines::compile(SpirV code, const char* name, Specialization constants) const {
  const Stage stage(device(), code, VK_SHADER_STAGE_COMPUTE_BIT, constants, name);
  const VkComputePipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = stage.info(), .layout = layout()};
  VkPipeline pipeline = VK_NULL_HANDLE;
  check(device().vkCreateComputePipelines(device().handle, device().host.pipeline_cache, 1, &info, device().callbacks,
                                          &pipeline),
        name);
  return pipeline;
}

VkPipeline Pipelines::compile(SpirV vertex, SpirV fragment, const RasterState& state, const char* name,
                              Specialization constants) const {
  const Stage vertex_stage(
      device(), vertex, state.from_meshes ? VK_SHADER_STAGE_MESH_BIT_EXT : VK_SHADER_STAGE_VERTEX_BIT, constants, name);
  const Stage fragment_stage(device(), fragment, VK_SHADER_STAGE_FRAGMENT_BIT, constants, name);
  const std::array stages{vertex_stage.info(), fragment_stage.info()};
  const std::uint32_t attached = state.color == VK_FORMAT_UNDEFINED ? 0 : 1;
  const bool blends = state.blending != Blending::kNone;
  const bool tints = state.blending == Blending::kTint;
  const VkBool32 tested = state.depth == VK_FORMAT_UNDEFINED || blends ? VK_FALSE : VK_TRUE;
  const VkPipelineRenderingCreateInfo rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                .colorAttachmentCount = attached,
                                                .pColorAttachmentFormats = &state.color,
                                                .depthAttachmentFormat = state.depth};
  const VkPipelineVertexInputStateCreateInfo input{.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkPipelineViewportStateCreateInfo viewport{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
  const VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
      .lineWidth = 1.0F};
  const VkPipelineMultisampleStateCreateInfo samples{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = static_cast<VkSampleCountFlagBits>(state.samples)};
  const VkPipelineDepthStencilStateCreateInfo depth{.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                    .depthTestEnable = tested,
                                                    .depthWriteEnable = tested};
  const VkPipelineColorBlendAttachmentState mixing{
      .blendEnable = blends ? VK_TRUE : VK_FALSE,
      .srcColorBlendFactor = tints ? VK_BLEND_FACTOR_ZERO : VK_BLEND_FACTOR_ONE,
      .dstColorBlendFactor = tints ? VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
      .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
      .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
      .colorWriteMask = 0xF};
  const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                  .attachmentCount = attached,
                                                  .pAttachments = &mixing};
  constexpr std::array kDynamic{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR, VK_DYNAMIC_STATE_DEPTH_COMPARE_OP,
                                VK_DYNAMIC_STATE_CULL_MODE};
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
                                          .layout = layout()};
  VkPipeline pipeline = VK_NULL_HANDLE;
  check(device().vkCreateGraphicsPipelines(device().handle, device().host.pipeline_cache, 1, &info, device().callbacks,
                                           &pipeline),
        name);
  return pipeline;
}

}  // namespace myr::gpu
