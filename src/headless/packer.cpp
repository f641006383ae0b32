#include "headless/packer.h"

#include <array>
#include <span>

namespace myr::headless {
namespace {

constexpr auto kPackFloatsCode = std::to_array<std::uint32_t>({
#include "pack_floats.comp.inc"
});
constexpr auto kPackIdsCode = std::to_array<std::uint32_t>({
#include "pack_ids.comp.inc"
});

}  // namespace

Packer::Packer(const Functions& vk, VkDevice device, VkPipelineCache cache) : vk_(&vk) {
  const auto sampled = [](std::uint32_t binding) {
    return VkDescriptorSetLayoutBinding{binding, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1, VK_SHADER_STAGE_COMPUTE_BIT};
  };
  const std::array<VkDescriptorSetLayoutBinding, kBindings> bindings{sampled(0), sampled(1)};
  const VkDescriptorSetLayoutCreateInfo set{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = kBindings,
                                            .pBindings = bindings.data()};
  set_layout_ = {device, vk.vkCreateDescriptorSetLayout, vk.vkDestroyDescriptorSetLayout, set, "create a layout"};

  VkDescriptorSetLayout only = set_layout_.get();
  const VkPushConstantRange arguments{VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(layout::PackArguments)};
  const VkPipelineLayoutCreateInfo whole{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         .setLayoutCount = 1,
                                         .pSetLayouts = &only,
                                         .pushConstantRangeCount = 1,
                                         .pPushConstantRanges = &arguments};
  layout_ = {device, vk.vkCreatePipelineLayout, vk.vkDestroyPipelineLayout, whole, "create a layout"};

  const auto compile = [&](std::span<const std::uint32_t> code) {
    const VkShaderModuleCreateInfo words{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size_bytes(), .pCode = code.data()};
    const Owned<VkShaderModule> shader(device, vk.vkCreateShaderModule, vk.vkDestroyShaderModule, words,
                                       "load a shader");
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                     .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                     .module = shader.get(),
                                                     .pName = "main"},
                                           .layout = layout_.get()};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vk.vkCreateComputePipelines(device, cache, 1, &info, nullptr, &pipeline), "compile a shader");
    return Owned<VkPipeline>(device, pipeline, vk.vkDestroyPipeline);
  };
  of_floats_ = compile(kPackFloatsCode);
  of_ids_ = compile(kPackIdsCode);
}

void Packer::record(VkCommandBuffer commands, VkDescriptorSet images, const layout::PackArguments& arguments,
                    std::uint32_t view_count) const {
  const Owned<VkPipeline>& pipeline = arguments.kind >= layout::kPackUserData ? of_ids_ : of_floats_;
  vk_->vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.get());
  vk_->vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_.get(), 0, 1, &images, 0, nullptr);
  vk_->vkCmdPushConstants(commands, layout_.get(), VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof arguments, &arguments);
  const glm::uvec2 tiles = (arguments.size + layout::kPackTile - 1U) / layout::kPackTile;
  vk_->vkCmdDispatch(commands, tiles.x, tiles.y, view_count);
}

}  // namespace myr::headless
