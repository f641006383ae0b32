#include "support/pipeline_memo.h"

#include <algorithm>
#include <format>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace test {
namespace {

/// Objects by what they were made from.
template <typename Handle>
using Kept = std::map<std::string, Handle>;

struct Memo {
  std::map<VkShaderModule, std::size_t> code_hashes;
  std::map<VkPipelineLayout, bool> has_hosts_set;  ///< What is made with such a layout is not kept.
  Kept<VkPipeline> pipelines;
  Kept<VkSampler> samplers;  ///< Layouts are compatible only if their immutable samplers are the same.
};

struct Memos {
  std::mutex mutex;
  std::map<VkDevice, Memo> of_device;
};

Memos& allMemos() {
  static Memos memos;
  return memos;
}

/// Calls `use` with the device's memo, one thread at a time.
auto withMemo(VkDevice device, const auto& use) {
  const std::scoped_lock lock(allMemos().mutex);
  return use(allMemos().of_device[device]);
}

std::string_view bytesAt(const void* data, std::size_t size) { return {static_cast<const char*>(data), size}; }

/// With no key, it only creates.
template <typename Handle>
VkResult findOrCreate(VkDevice device, Kept<Handle> Memo::* kept, const std::string& key, Handle* handle,
                      const auto& create) {
  *handle = withMemo(device, [&](Memo& memo) { return (memo.*kept).contains(key) ? (memo.*kept)[key] : Handle{}; });
  if (*handle != Handle{}) return VK_SUCCESS;
  const VkResult result = create();
  if (result == VK_SUCCESS && !key.empty()) withMemo(device, [&](Memo& memo) { (memo.*kept).emplace(key, *handle); });
  return result;
}

template <typename Handle>
bool isKept(VkDevice device, Kept<Handle> Memo::* kept, Handle handle) {
  return withMemo(device, [&](Memo& memo) {
    return std::ranges::any_of(memo.*kept, [&](const auto& entry) { return entry.second == handle; });
  });
}

/// Empty if the pipeline is not to be kept.
std::string keyOf(VkDevice device, VkPipelineLayout layout, std::span<const VkPipelineShaderStageCreateInfo> stages,
                  const VkAllocationCallbacks* allocator, std::string key) {
  return withMemo(device, [&](Memo& memo) {
    if (allocator != nullptr || memo.has_hosts_set.at(layout)) return std::string();
    for (const VkPipelineShaderStageCreateInfo& stage : stages) {
      key += std::format(" {} ", memo.code_hashes.at(stage.module));
      if (const VkSpecializationInfo* constants = stage.pSpecializationInfo)
        key += bytesAt(constants->pData, constants->dataSize);
    }
    return key;
  });
}

/// All that a gpu::RasterState decides.
std::string stateOf(const VkGraphicsPipelineCreateInfo& info) {
  const auto& formats = *static_cast<const VkPipelineRenderingCreateInfo*>(info.pNext);
  return std::format("{} {} {} {} {}", static_cast<int>(info.pMultisampleState->rasterizationSamples),
                     static_cast<int>(formats.depthAttachmentFormat), info.pDepthStencilState->depthTestEnable,
                     bytesAt(formats.pColorAttachmentFormats, formats.colorAttachmentCount * sizeof(VkFormat)),
                     bytesAt(info.pColorBlendState->pAttachments,
                             info.pColorBlendState->attachmentCount * sizeof(VkPipelineColorBlendAttachmentState)));
}

VkResult VKAPI_CALL createShaderModule(VkDevice device, const VkShaderModuleCreateInfo* info,
                                       const VkAllocationCallbacks* allocator, VkShaderModule* shader) {
  const VkResult result = vkCreateShaderModule(device, info, allocator, shader);
  const std::size_t hash = std::hash<std::string_view>()(bytesAt(info->pCode, info->codeSize));
  withMemo(device, [&](Memo& memo) { memo.code_hashes[*shader] = hash; });
  return result;
}

VkResult VKAPI_CALL createPipelineLayout(VkDevice device, const VkPipelineLayoutCreateInfo* info,
                                         const VkAllocationCallbacks* allocator, VkPipelineLayout* layout) {
  const VkResult result = vkCreatePipelineLayout(device, info, allocator, layout);
  withMemo(device, [&](Memo& memo) { memo.has_hosts_set[*layout] = info->setLayoutCount > 1; });
  return result;
}

VkResult VKAPI_CALL createSampler(VkDevice device, const VkSamplerCreateInfo* info,
                                  const VkAllocationCallbacks* allocator, VkSampler* sampler) {
  const std::string_view state = bytesAt(info, sizeof *info).substr(offsetof(VkSamplerCreateInfo, flags));
  return findOrCreate(device, &Memo::samplers, std::string(allocator == nullptr ? state : ""), sampler,
                      [&] { return vkCreateSampler(device, info, allocator, sampler); });
}

// The renderer makes its pipelines one at a time.
VkResult VKAPI_CALL createComputePipeline(VkDevice device, VkPipelineCache cache, std::uint32_t count,
                                          const VkComputePipelineCreateInfo* info,
                                          const VkAllocationCallbacks* allocator, VkPipeline* pipeline) {
  return findOrCreate(device, &Memo::pipelines, keyOf(device, info->layout, {&info->stage, 1}, allocator, ""), pipeline,
                      [&] { return vkCreateComputePipelines(device, cache, count, info, allocator, pipeline); });
}

VkResult VKAPI_CALL createGraphicsPipeline(VkDevice device, VkPipelineCache cache, std::uint32_t count,
                                           const VkGraphicsPipelineCreateInfo* info,
                                           const VkAllocationCallbacks* allocator, VkPipeline* pipeline) {
  const std::string key = keyOf(device, info->layout, {info->pStages, info->stageCount}, allocator, stateOf(*info));
  return findOrCreate(device, &Memo::pipelines, key, pipeline,
                      [&] { return vkCreateGraphicsPipelines(device, cache, count, info, allocator, pipeline); });
}

void VKAPI_CALL destroyPipeline(VkDevice device, VkPipeline pipeline, const VkAllocationCallbacks* allocator) {
  if (!isKept(device, &Memo::pipelines, pipeline)) vkDestroyPipeline(device, pipeline, allocator);
}

void VKAPI_CALL destroySampler(VkDevice device, VkSampler sampler, const VkAllocationCallbacks* allocator) {
  if (!isKept(device, &Memo::samplers, sampler)) vkDestroySampler(device, sampler, allocator);
}

void VKAPI_CALL destroyDevice(VkDevice device, const VkAllocationCallbacks* allocator) {
  const Memo memo = withMemo(device, [](Memo& own) { return std::exchange(own, {}); });
  for (const auto& [key, pipeline] : memo.pipelines) vkDestroyPipeline(device, pipeline, nullptr);
  for (const auto& [key, sampler] : memo.samplers) vkDestroySampler(device, sampler, nullptr);
  vkDestroyDevice(device, allocator);
}

PFN_vkVoidFunction VKAPI_CALL loadOfDevice(VkDevice device, const char* name);

PFN_vkVoidFunction replace(std::string_view name, PFN_vkVoidFunction usual) {
  const auto erased = [](auto* function) { return reinterpret_cast<PFN_vkVoidFunction>(function); };
  if (name == "vkGetDeviceProcAddr") return erased(loadOfDevice);
  if (name == "vkCreateShaderModule") return erased(createShaderModule);
  if (name == "vkCreatePipelineLayout") return erased(createPipelineLayout);
  if (name == "vkCreateSampler") return erased(createSampler);
  if (name == "vkCreateComputePipelines") return erased(createComputePipeline);
  if (name == "vkCreateGraphicsPipelines") return erased(createGraphicsPipeline);
  if (name == "vkDestroyPipeline") return erased(destroyPipeline);
  if (name == "vkDestroySampler") return erased(destroySampler);
  if (name == "vkDestroyDevice") return erased(destroyDevice);
  return usual;
}

PFN_vkVoidFunction VKAPI_CALL loadOfDevice(VkDevice device, const char* name) {
  return replace(name, vkGetDeviceProcAddr(device, name));
}

}  // namespace

PFN_vkVoidFunction VKAPI_CALL loadWithPipelineMemo(VkInstance instance, const char* name) {
  return replace(name, vkGetInstanceProcAddr(instance, name));
}

}  // namespace test
