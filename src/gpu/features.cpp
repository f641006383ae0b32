#include "gpu/features.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "gpu/descriptors.h"

namespace myr::gpu {
namespace {

/// A device that has the first must enable it.
constexpr std::array<const char*, 2> kExtensions{"VK_KHR_portability_subset", VK_EXT_MESH_SHADER_EXTENSION_NAME};

/// Turns on in `to` what a tier needs, and returns the names of those that `from` lacks.
std::string require(Tier tier, const Features& from, Features& to) {
  std::string missing;
  const auto need = [&](VkBool32 present, VkBool32& wanted, const char* name) {
    wanted = VK_TRUE;
    if (present == VK_FALSE) missing += formatted(", {}", name);
  };
#define MYR_NEED(group, name) need(from.group.name, to.group.name, #name)
  MYR_NEED(core, fragmentStoresAndAtomics);
  MYR_NEED(v12, bufferDeviceAddress);
  MYR_NEED(v13, dynamicRendering);
  MYR_NEED(v13, maintenance4);
  MYR_NEED(v13, shaderDemoteToHelperInvocation);
  MYR_NEED(v13, synchronization2);
  if (tier == Tier::kDesktop) {
    MYR_NEED(core, shaderInt64);
    MYR_NEED(v12, shaderBufferInt64Atomics);
  }
#undef MYR_NEED
  return missing;
}

Features offeredBy(const Host& host, bool with_meshes) {
  Features offered;
  offered.v13.pNext = with_meshes ? &offered.mesh : nullptr;
  offered.v12.pNext = &offered.v13;
  VkPhysicalDeviceFeatures2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &offered.v12};
  host.load<PFN_vkGetPhysicalDeviceFeatures2>("vkGetPhysicalDeviceFeatures2")(host.physical_device, &all);
  offered.core = all.features;
  offered.v12.pNext = offered.v13.pNext = nullptr;
  return offered;
}

/// Fails unless it has what both tiers need, besides features.
VkPhysicalDeviceProperties checkProperties(const Host& host) {
  VkPhysicalDeviceSubgroupProperties subgroups{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
  VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &subgroups};
  host.load<PFN_vkGetPhysicalDeviceProperties2>("vkGetPhysicalDeviceProperties2")(host.physical_device, &all);
  const auto need = [&](bool present, const char* what) {
    if (!present) fail(ErrorCode::kUnsupported, "{} lacks {}", std::string(all.properties.deviceName), what);
  };
  const VkPhysicalDeviceLimits& limits = all.properties.limits;
  need(all.properties.apiVersion >= VK_API_VERSION_1_3, "Vulkan 1.3");
  need((subgroups.supportedOperations & VK_SUBGROUP_FEATURE_BALLOT_BIT) != 0, "subgroup ballots");
  need((subgroups.supportedOperations & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT) != 0, "subgroup arithmetic");
  need((subgroups.supportedOperations & VK_SUBGROUP_FEATURE_VOTE_BIT) != 0, "subgroup votes");
  need(limits.maxPerStageDescriptorSampledImages >= kSampledImages, "room for enough sampled images");
  need(limits.maxPerStageDescriptorStorageImages >= kStorageImages, "room for enough storage images");
  return all.properties;
}

enum class GpuKind : std::uint8_t { kPhone, kComputer, kUnknown };

/// Vulkan has no query for this, and no feature tells it: recent phones have 64-bit atomics, and some laptops do not.
GpuKind kindOfGpu(const VkPhysicalDeviceProperties& properties) {
  // Arm, Qualcomm and its id on Windows, Imagination, Samsung, Broadcom, Huawei, Vivante and VeriSilicon.
  constexpr auto kPhoneVendors = std::to_array<std::uint32_t>(
      {0x13B5, 0x5143, 0x4D4F4351, 0x1010, 0x144D, 0x14E4, 0x19E5, VK_VENDOR_ID_VIV, VK_VENDOR_ID_VSI});
  // AMD, NVIDIA, Intel and Apple.
  constexpr auto kComputerVendors = std::to_array<std::uint32_t>({0x1002, 0x10DE, 0x8086, 0x106B});
  const auto isAmong = [&](const auto& vendors) { return std::ranges::count(vendors, properties.vendorID) > 0; };
  const std::string_view name = static_cast<const char*>(properties.deviceName);
  if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return GpuKind::kComputer;
  if (isAmong(kPhoneVendors) || name.starts_with("Apple A") || name.find("Tegra") != std::string_view::npos) {
    return GpuKind::kPhone;
  }
  return isAmong(kComputerVendors) ? GpuKind::kComputer : GpuKind::kUnknown;
}

/// Turns on one family of block formats, if there is any.
void chooseCompression(const VkPhysicalDeviceFeatures& usable, VkPhysicalDeviceFeatures& needed) {
  for (const auto family :
       {&VkPhysicalDeviceFeatures::textureCompressionBC, &VkPhysicalDeviceFeatures::textureCompressionASTC_LDR,
        &VkPhysicalDeviceFeatures::textureCompressionETC2}) {
    needed.*family = usable.*family;
    if (needed.*family != VK_FALSE) return;
  }
}

bool hasExtension(const Host& host, std::string_view name) {
  const auto list = host.load<PFN_vkEnumerateDeviceExtensionProperties>("vkEnumerateDeviceExtensionProperties");
  std::uint32_t count = 0;
  check(list(host.physical_device, nullptr, &count, nullptr), "extensions");
  std::vector<VkExtensionProperties> extensions(count);
  check(list(host.physical_device, nullptr, &count, extensions.data()), "extensions");
  return std::ranges::any_of(extensions, [&](const VkExtensionProperties& one) { return one.extensionName == name; });
}

}  // namespace

Needs findNeeds(const Host& host) {
  const VkPhysicalDeviceProperties properties = checkProperties(host);
  const bool with_meshes = host.allows_mesh_shaders && hasExtension(host, kExtensions.back());
  const Features usable = host.enabled ? *host.enabled : offeredBy(host, with_meshes);
  Needs needs{.tier = host.tier};
  if (Features unused; needs.tier == Tier::kAuto) {
    needs.tier = require(Tier::kDesktop, usable, unused).empty() ? Tier::kDesktop : Tier::kMobile;
  }
  if (const std::string missing = require(needs.tier, usable, needs.features); !missing.empty()) {
    fail(ErrorCode::kUnsupported, "{} {} {}", std::string(properties.deviceName),
         host.enabled ? "was created without" : "lacks", missing.substr(2));
  }
  const GpuKind kind = kindOfGpu(properties);
  needs.has_phone_limits = host.tier == Tier::kMobile || kind == GpuKind::kPhone ||
                           (kind == GpuKind::kUnknown && needs.tier == Tier::kMobile);
  // Shaders take anisotropic taps where the host's own samplers can. On a CPU they cost too much.
  if (properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU) {
    needs.features.core.samplerAnisotropy = usable.core.samplerAnisotropy;
  }
  if (with_meshes && needs.tier == Tier::kDesktop) needs.features.mesh.meshShader = usable.mesh.meshShader;
  if (host.allows_layers) needs.features.v12.shaderOutputLayer = usable.v12.shaderOutputLayer;
  if (host.allows_compression) chooseCompression(usable.core, needs.features.core);
  needs.extensions = std::span(kExtensions).first(needs.features.mesh.meshShader != VK_FALSE ? 2 : 1);
  if (!hasExtension(host, kExtensions.front())) needs.extensions = needs.extensions.subspan(1);
  return needs;
}

}  // namespace myr::gpu
