#include "reference/reference_pipelines.h"

#include <algorithm>
#include <array>
#include <optional>

#include "host/target.h"

namespace app {
namespace {

using SpirV = std::span<const std::uint32_t>;

constexpr auto kMeshVertex = std::to_array<std::uint32_t>({
#include "mesh.vert.inc"
});
constexpr auto kPosedVertex = std::to_array<std::uint32_t>({
#include "posed.vert.inc"
});
constexpr auto kMeshFragment = std::to_array<std::uint32_t>({
#include "mesh.frag.inc"
});
constexpr auto kBlendedFragment = std::to_array<std::uint32_t>({
#include "blended.frag.inc"
});
constexpr auto kCastFragment = std::to_array<std::uint32_t>({
#include "cast.frag.inc"
});
constexpr auto kResolveVertex = std::to_array<std::uint32_t>({
#include "resolve.vert.inc"
});
constexpr auto kResolveFragment = std::to_array<std::uint32_t>({
#include "resolve.frag.inc"
});

constexpr auto kBindings = std::to_array<VkVertexInputBindingDescription>({
    {0, 0, VK_VERTEX_INPUT_RATE_VERTEX},
    {1, 0, VK_VERTEX_INPUT_RATE_VERTEX},
    {2, 0, VK_VERTEX_INPUT_RATE_VERTEX},
    {3, 0, VK_VERTEX_INPUT_RATE_VERTEX},
    {4, 0, VK_VERTEX_INPUT_RATE_INSTANCE},
});
constexpr auto kAttributes = std::to_array<VkVertexInputAttributeDescription>({
    {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(ReferenceVertex, position)},
    {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(ReferenceVertex, normal)},
    {2, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(ReferenceVertex, color)},
    {3, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(MappedVertex, uvs)},
    {4, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(MappedVertex, tangent)},
    {5, 4, VK_FORMAT_R32G32B32A32_SFLOAT, 0},
    {6, 4, VK_FORMAT_R32G32B32A32_SFLOAT, sizeof(glm::vec4)},
    {7, 4, VK_FORMAT_R32G32B32A32_SFLOAT, 2 * sizeof(glm::vec4)},
    {8, 3, VK_FORMAT_R32G32B32A32_SFLOAT, 0},
    {9, 3, VK_FORMAT_R32G32B32A32_SFLOAT, sizeof(glm::vec4)},
    {10, 3, VK_FORMAT_R32G32B32A32_SFLOAT, 2 * sizeof(glm::vec4)},
    {11, 4, VK_FORMAT_R32G32_UINT, offsetof(ReferenceInstance, pose)},
    {12, 2, VK_FORMAT_R16G16B16A16_UINT, offsetof(SkinnedVertex, joints)},
    {13, 2, VK_FORMAT_R16G16B16A16_UINT, offsetof(SkinnedVertex, joints) + sizeof(glm::u16vec4)},
    {14, 2, VK_FORMAT_R16G16B16A16_UNORM, offsetof(SkinnedVertex, weights)},
    {15, 2, VK_FORMAT_R16G16B16A16_UNORM, offsetof(SkinnedVertex, weights) + sizeof(glm::u16vec4)},
});
/// The first of those, which are all that a mesh needs if it is not posed.
constexpr std::uint32_t kRigidAttributes = 11;

constexpr VkDescriptorPoolSize kImage{VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 1};
constexpr VkDescriptorPoolSize kStorage{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1};

struct Recipe {
  SpirV vertex;
  SpirV fragment;
  std::vector<VkFormat> colors;
  std::optional<ReferencePass> pass;  ///< Without one, it has neither vertices nor depth.
  std::uint32_t attributes = 0;
  bool more_uvs = false;
};

Owned<VkShaderModule> makeModule(VkDevice device, SpirV code) {
  const VkShaderModuleCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size_bytes(), .pCode = code.data()};
  return create(device, vkCreateShaderModule, vkDestroyShaderModule, info, "create a shader");
}

Owned<VkPipeline> makePipeline(const Device& owner, VkPipelineLayout layout, const Recipe& recipe) {
  VkDevice device = owner.handle();
  const std::array modules{makeModule(device, recipe.vertex), makeModule(device, recipe.fragment)};
  const glm::uvec2 values(recipe.pass.value_or(ReferencePass::kSolid), recipe.more_uvs);
  constexpr std::array<VkSpecializationMapEntry, 2> kEntries{{{0, 0, 4}, {1, 4, 4}}};
  const VkSpecializationInfo constants{kEntries.size(), kEntries.data(), sizeof values, &values};
  const auto stage = [&](VkShaderStageFlagBits kind, const Owned<VkShaderModule>& module) {
    return VkPipelineShaderStageCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                           .stage = kind,
                                           .module = module.get(),
                                           .pName = "main",
                                           .pSpecializationInfo = &constants};
  };
  const std::array stages{stage(VK_SHADER_STAGE_VERTEX_BIT, modules[0]),
                          stage(VK_SHADER_STAGE_FRAGMENT_BIT, modules[1])};
  const std::uint32_t of_meshes = recipe.pass ? 1 : 0;
  const VkBool32 blended = recipe.pass == ReferencePass::kBlended ? VK_TRUE : VK_FALSE;
  const VkPipelineRenderingCreateInfo rendering{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .colorAttachmentCount = static_cast<std::uint32_t>(recipe.colors.size()),
      .pColorAttachmentFormats = recipe.colors.data(),
      .depthAttachmentFormat = recipe.pass ? ReferencePipelines::kDepthFormat : VK_FORMAT_UNDEFINED};
  const VkPipelineVertexInputStateCreateInfo input{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = of_meshes * std::uint32_t{kBindings.size()},
      .pVertexBindingDescriptions = kBindings.data(),
      .vertexAttributeDescriptionCount = recipe.attributes,
      .pVertexAttributeDescriptions = kAttributes.data()};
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
                                                    .depthTestEnable = of_meshes,
                                                    .depthWriteEnable = of_meshes & ~blended,
                                                    .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
  const VkPipelineColorBlendAttachmentState replace{.colorWriteMask = 0xF};
  const std::array blends{replace, replace};
  const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                  .attachmentCount = rendering.colorAttachmentCount,
                                                  .pAttachments = blends.data()};
  constexpr std::array kDynamic{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR, VK_DYNAMIC_STATE_CULL_MODE,
                                VK_DYNAMIC_STATE_FRONT_FACE, VK_DYNAMIC_STATE_VERTEX_INPUT_BINDING_STRIDE};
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
  check(vkCreateGraphicsPipelines(device, owner.vulkan().pipeline_cache, 1, &info, nullptr, &pipeline),
        "create a pipeline");
  return {pipeline, [device](VkPipeline made) { vkDestroyPipeline(device, made, nullptr); }};
}

}  // namespace

std::array<MyrMap, ReferencePipelines::kMaps> ReferencePipelines::mapsOf(const MyrMaterial& material) {
  return {material.base_color_map,     material.normal_map,   material.metallic_roughness_map,
          material.occlusion_map,      material.emissive_map, material.lobes.transmission_map,
          material.lobes.thickness_map};
}

bool ReferencePipelines::needMoreUvs(std::span<const MyrMaterial> materials) {
  return std::ranges::any_of(materials, [](const MyrMaterial& material) {
    return std::ranges::any_of(mapsOf(material), [](const MyrMap& map) { return map.present && map.uv_set > 1; });
  });
}

ReferencePipelines::ReferencePipelines(const Device& device, bool has_cast, std::span<const MyrMaterial> materials)
    : frame_layout(device, {kImage, kImage, kImage, kStorage, kStorage, kStorage, kStorage, kStorage}),
      material_layout(device, {{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, kMaps}}) {
  const std::array sets{frame_layout.handle.get(), material_layout.handle.get()};
  const VkPushConstantRange constants{.stageFlags = VK_SHADER_STAGE_VERTEX_BIT,
                                      .size = sizeof(std::uint32_t) + sizeof(ReferenceDeformation)};
  const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                        .setLayoutCount = sets.size(),
                                        .pSetLayouts = sets.data(),
                                        .pushConstantRangeCount = 1,
                                        .pPushConstantRanges = &constants};
  layout = create(device.handle(), vkCreatePipelineLayout, vkDestroyPipelineLayout, info, "create a pipeline layout");
  for (std::size_t i = 0; i < rigid_meshes.size(); ++i) {
    const auto pass = static_cast<ReferencePass>(i);
    Recipe recipe{kMeshVertex, kMeshFragment, {kColorFormat}, pass, kRigidAttributes, needMoreUvs(materials)};
    if (pass == ReferencePass::kCasting || pass == ReferencePass::kBlended) {
      recipe.fragment = pass == ReferencePass::kCasting ? SpirV(kCastFragment) : kBlendedFragment;
      recipe.colors.clear();
    }
    rigid_meshes[i] = makePipeline(device, layout.get(), recipe);
    if (!has_cast) continue;
    recipe.vertex = kPosedVertex;
    recipe.attributes = kAttributes.size();
    posed_meshes[i] = makePipeline(device, layout.get(), recipe);
  }
  resolve = makePipeline(device, layout.get(),
                         {kResolveVertex, kResolveFragment, {Target::kColorFormat, Target::kDepthFormat}});
}

}  // namespace app
