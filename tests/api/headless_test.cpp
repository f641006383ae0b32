// The headless library on a driver that draws nothing, and whose every call can be made to fail.
#include <myriad/headless.h>

#include <array>
#include <cstring>
#include <utility>

#include "api/faults.h"
#include "support/files.h"
#include "support/samples.h"

namespace test::this_file {
namespace {

PFN_vkGetInstanceProcAddr faultyLoader() { return faultyVulkan(MYR_TIER_AUTO, false).get_instance_proc_addr; }

/// Draws twice, and carries on whatever fails. Returns the first failure.
MyrResult drawModel(const MyrAsset* asset) {
  MyrResult first = MYR_SUCCESS;
  const auto note = [&](MyrResult result) { first = first == MYR_SUCCESS ? result : first; };
  const MyrDeviceDesc driver{.struct_size = sizeof driver, .get_instance_proc_addr = faultyLoader()};
  const MyrRendererDesc small{
      .struct_size = sizeof small, .budget_bytes = 1U << 20U, .read_threads = 1, .max_plant_events = 8};
  MyrHeadlessDesc desc{.struct_size = sizeof desc, .renderer = &small};
  if (const MyrResult result = myrCreateDevice(&driver, &desc.device, nullptr); result != MYR_SUCCESS) return result;

  MyrHeadless* headless = nullptr;
  MyrModel* model = nullptr;
  const MyrModelDesc whole{.struct_size = sizeof whole, .asset = asset};
  note(myrCreateHeadless(&desc, &headless, nullptr));
  note(myrAddModel(myrGetHeadlessRenderer(headless), &whole, &model, nullptr));

  constexpr std::size_t kPixels = std::size_t{2} * 4 * 4;
  std::array<std::uint8_t, 4 * kPixels> color{};
  std::array<float, 3 * kPixels> normals{};
  const std::array<MyrCamera, 2> cameras{{{.struct_size = sizeof(MyrCamera)}, {.struct_size = sizeof(MyrCamera)}}};
  const MyrRenderDesc batch{.struct_size = sizeof batch,
                            .width = 4,
                            .height = 4,
                            .view_count = 2,
                            .cameras = cameras.data(),
                            .color = color.data(),
                            .normals = normals.data()};
  note(myrRender(headless, &batch, nullptr, nullptr));
  note(myrRender(headless, &batch, nullptr, nullptr));

  myrRemoveModel(model);
  myrDestroyHeadless(headless);
  myrDestroyDevice(desc.device);
  return first;
}

void failEachInTurn(const Faults& kind, MyrResult wanted) {
  const std::string path = Sample{1, "rigs"}.path();
  const MyrAssetDesc file{.struct_size = sizeof file, .path = path.c_str()};
  MyrAsset* asset = nullptr;
  ASSERT_EQ(myrOpenAsset(&file, &asset, nullptr), MYR_SUCCESS);
  ASSERT_EQ(drawModel(asset), MYR_SUCCESS);
  std::int64_t attempt = 0;
  std::int64_t reported = 0;
  for (bool struck = true; struck; ++attempt) {
    const std::int64_t live = liveOnAllThreads();
    faults() = kind;
    faults().countdown = attempt;
    const MyrResult result = drawModel(asset);
    struck = std::exchange(faults(), {}).struck;
    ASSERT_EQ(liveOnAllThreads(), live) << "attempt " << attempt;
    // Some allocations may fail harmlessly: a sort's, and those of what is being destroyed.
    ASSERT_TRUE(result == wanted || result == MYR_SUCCESS) << "attempt " << attempt << " gave " << result;
    reported += result == wanted ? 1 : 0;
  }
  myrCloseAsset(asset);
  EXPECT_GT(attempt, 200);
  EXPECT_GT(reported, attempt * 9 / 10);
}

TEST(HeadlessFailures, OfMemoryComeBackAsErrorsAndLeakNothing) { failEachInTurn({}, MYR_ERROR_OUT_OF_MEMORY); }

TEST(HeadlessFailures, OfMemoryThatLastLeaveAllSafeToDestroy) {
  failEachInTurn({.lasting = true}, MYR_ERROR_OUT_OF_MEMORY);
}

TEST(HeadlessFailures, OfTheDeviceComeBackAsErrors) {
  failEachInTurn({.lasting = true, .result = VK_ERROR_DEVICE_LOST}, MYR_ERROR_DEVICE);
}

struct FakeGpu {
  const char* name;
  VkPhysicalDeviceType type;
  std::uint32_t version = VK_API_VERSION_1_3;
  bool has_addresses = true;
};

/// That driver, with the first `Count` of these devices.
template <std::uint32_t Count>
struct Machine {
  static const FakeGpu& gpuOf(VkPhysicalDevice handle) { return *reinterpret_cast<const FakeGpu*>(handle); }

  static VkResult list(VkInstance /*instance*/, std::uint32_t* count, VkPhysicalDevice* handles) {
    static auto gpus =
        std::to_array<FakeGpu>({{"Antique", VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, VK_API_VERSION_1_1},
                                {"Thrifty", VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU, VK_API_VERSION_1_3, false},
                                {"Software", VK_PHYSICAL_DEVICE_TYPE_CPU},
                                {"Laptop", VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU}});
    *count = Count;
    for (std::uint32_t i = 0; handles != nullptr && i != Count; ++i)
      handles[i] = reinterpret_cast<VkPhysicalDevice>(&gpus.at(i));
    return VK_SUCCESS;
  }

  static void describe(VkPhysicalDevice handle, VkPhysicalDeviceProperties* properties) {
    reinterpret_cast<PFN_vkGetPhysicalDeviceProperties>(faultyLoader()(nullptr, "vkGetPhysicalDeviceProperties"))(
        handle, properties);
    std::string_view(gpuOf(handle).name).copy(properties->deviceName, sizeof properties->deviceName - 1);
    properties->deviceType = gpuOf(handle).type;
    properties->apiVersion = gpuOf(handle).version;
  }

  static void describeAll(VkPhysicalDevice handle, VkPhysicalDeviceProperties2* all) {
    reinterpret_cast<PFN_vkGetPhysicalDeviceProperties2>(faultyLoader()(nullptr, "vkGetPhysicalDeviceProperties2"))(
        handle, all);
    describe(handle, &all->properties);
  }

  static void offer(VkPhysicalDevice handle, VkPhysicalDeviceFeatures2* all) {
    reinterpret_cast<PFN_vkGetPhysicalDeviceFeatures2>(faultyLoader()(nullptr, "vkGetPhysicalDeviceFeatures2"))(handle,
                                                                                                                all);
    static_cast<VkPhysicalDeviceVulkan12Features*>(all->pNext)->bufferDeviceAddress =
        gpuOf(handle).has_addresses ? VK_TRUE : VK_FALSE;
  }

  static PFN_vkVoidFunction load(VkInstance instance, const char* text) {
    const std::string_view name = text;
    if (name == "vkEnumeratePhysicalDevices") return reinterpret_cast<PFN_vkVoidFunction>(list);
    if (name == "vkGetPhysicalDeviceProperties") return reinterpret_cast<PFN_vkVoidFunction>(describe);
    if (name == "vkGetPhysicalDeviceProperties2") return reinterpret_cast<PFN_vkVoidFunction>(describeAll);
    if (name == "vkGetPhysicalDeviceFeatures2") return reinterpret_cast<PFN_vkVoidFunction>(offer);
    return faultyLoader()(instance, text);
  }
};

/// The name of the device that it gets, or the message of MYR_ERROR_UNSUPPORTED.
std::string pick(PFN_vkGetInstanceProcAddr loader, MyrDeviceDesc desc = {}) {
  desc.struct_size = sizeof desc;
  desc.get_instance_proc_addr = loader;
  MyrDevice* device = nullptr;
  MyrError error{};
  if (myrCreateDevice(&desc, &device, &error) == MYR_ERROR_UNSUPPORTED) return error.message;
  MyrDeviceInfo info{.struct_size = sizeof info};
  myrGetDeviceInfo(device, &info, nullptr);
  myrDestroyDevice(device);
  return info.name;
}

TEST(HeadlessDevices, AreTheBestThatCanBeUsed) {
  EXPECT_EQ(pick(Machine<3>::load), "Software");
  EXPECT_EQ(pick(Machine<4>::load), "Laptop");
  EXPECT_EQ(pick(Machine<4>::load, {.choice = "1"}), "Software");
  EXPECT_EQ(pick(Machine<4>::load, {.choice = "SOFT"}), "Software");
  const auto onlyTheCpu = [](void*, VkInstance, VkPhysicalDevice device, std::uint32_t) {
    return Machine<4>::gpuOf(device).type == VK_PHYSICAL_DEVICE_TYPE_CPU ? nullptr : "a display";
  };
  EXPECT_EQ(pick(Machine<4>::load, {.lacks = onlyTheCpu}), "Software");
  EXPECT_EQ(pick(Machine<4>::load, {.choice = "0", .lacks = onlyTheCpu}), "Laptop lacks a display");
}

TEST(HeadlessDevices, SayWhatEachLacksIfNoneCanBeUsed) {
  EXPECT_TRUE(mentions(pick(Machine<0>::load), {"no Vulkan device", "install a driver"}));
  EXPECT_TRUE(mentions(pick(Machine<2>::load), {"Antique lacks Vulkan 1.3", "Thrifty lacks bufferDeviceAddress"}));
  EXPECT_EQ(pick(Machine<4>::load, {.choice = "Antique"}), "Antique lacks Vulkan 1.3");
}

}  // namespace
}  // namespace test::this_file
