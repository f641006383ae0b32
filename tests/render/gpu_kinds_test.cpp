// The defaults for each kind of GPU, on the real device under another's name.
#include <glm/gtc/matrix_transform.hpp>

#include "support/plants.h"

namespace test::this_file {
namespace {

struct Guise {
  const char* name;
  std::uint32_t vendor;
  VkPhysicalDeviceType type = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
};

const Guise* worn_guise = nullptr;

void VKAPI_CALL describeInGuise(VkPhysicalDevice device, VkPhysicalDeviceProperties2* all) {
  vkGetPhysicalDeviceProperties2(device, all);
  all->properties.vendorID = worn_guise->vendor;
  all->properties.deviceType = worn_guise->type;
  std::memcpy(all->properties.deviceName, worn_guise->name, std::strlen(worn_guise->name) + 1);
}

PFN_vkVoidFunction VKAPI_CALL loadInGuise(VkInstance instance, const char* name) {
  return name == std::string_view("vkGetPhysicalDeviceProperties2")
             ? reinterpret_cast<PFN_vkVoidFunction>(describeInGuise)
             : vkGetInstanceProcAddr(instance, name);
}

class GpuKinds : public GpuTest {
 protected:
  /// With the defaults. `guise` must outlive the call.
  [[nodiscard]] myriad::Renderer makeRenderer(const Guise& guise, bool wide_atomics,
                                              MyrTier tier = MYR_TIER_AUTO) const {
    MyrVulkan vulkan = desktop.vulkan();
    auto enabled = app::get<MyrDeviceNeeds>(myrGetDeviceNeeds, &vulkan);
    enabled.features12.shaderBufferInt64Atomics = wide_atomics ? VK_TRUE : VK_FALSE;
    worn_guise = &guise;
    vulkan.get_instance_proc_addr = loadInGuise;
    vulkan.tier = tier;
    vulkan.enabled = &enabled;
    const MyrRendererDesc desc{.struct_size = sizeof desc, .vulkan = &vulkan};
    return myriad::Renderer(app::get<MyrRenderer*>(myrCreateRenderer, &desc));
  }

  [[nodiscard]] long megabytesOf(const Guise& guise, bool wide_atomics, MyrTier tier = MYR_TIER_AUTO) const {
    const auto stats = app::get<MyrRendererStats>(myrGetRendererStats, makeRenderer(guise, wide_atomics, tier).get());
    EXPECT_EQ(stats.tier, wide_atomics && tier != MYR_TIER_MOBILE ? MYR_TIER_DESKTOP : MYR_TIER_MOBILE);
    return std::lround(static_cast<double>(stats.geometry_bytes) / 1.0e6);
  }

  /// Of balls that have 1.4 million triangles in all, at full detail.
  [[nodiscard]] std::uint64_t trianglesDrawnBy(const Guise& guise) const {
    const Built built(modelOf(makeBall(24)));
    const myriad::Renderer renderer = makeRenderer(guise, true);
    const MyrInstanceDesc ball{.struct_size = sizeof ball,
                               .asset = app::get<MyrAssetId>(myrLoadAsset, renderer.get(), built.asset.get())};
    for (int i = 0; i < 200; ++i) app::get<MyrInstanceId>(myrAddInstance, renderer.get(), &ball);
    const MyrViewDesc view{.struct_size = sizeof view, .width = 64, .height = 64};
    const MyrCamera camera = cameraAt({0.0, 0.0, 3.0});
    const MyrDrawDesc draw{.struct_size = sizeof draw,
                           .view = app::get<MyrViewId>(myrCreateView, renderer.get(), &view),
                           .camera = &camera,
                           .pixel_error = 1.0e-3F,
                           .no_occlusion = true};
    for (int i = 0; i < 100 && !app::get<MyrRendererStats>(myrGetRendererStats, renderer.get()).settled; ++i) {
      std::uint64_t frame = 0;
      desktop.run([&](VkCommandBuffer commands) {
        frame = app::get<std::uint64_t>(myrBeginFrame, renderer.get(), commands);
        app::call(myrDrawView, renderer.get(), commands, &draw);
      });
      app::call(myrCompleteFrame, renderer.get(), frame);
      app::call(myrWaitForStreaming, renderer.get());
    }
    return app::get<MyrViewStats>(myrGetViewStats, renderer.get(), draw.view).drawn_triangles;
  }

  static constexpr Guise kMali{"Mali-G720", 0x13B5};
  static constexpr Guise kGeForce{"NVIDIA GeForce RTX 4070", 0x10DE, VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU};
  GuardedDevice& desktop = sharedDevice(MYR_TIER_DESKTOP);
};

TEST_F(GpuKinds, GetTheirBudgetWhateverTheirAtomics) {
  for (const bool wide_atomics : {true, false}) {
    for (const Guise& phone : {kMali, Guise{"Adreno (TM) 830", 0x5143}, Guise{"PowerVR D-Series", 0x1010},
                               Guise{"Samsung Xclipse 940", 0x144D}, Guise{"Apple A17 Pro GPU", 0x106B}}) {
      EXPECT_EQ(megabytesOf(phone, wide_atomics), 64) << phone.name;
    }
    for (const Guise& computer : {kGeForce, Guise{"Intel(R) UHD Graphics 620", 0x8086}, Guise{"Apple M2", 0x106B}}) {
      EXPECT_EQ(megabytesOf(computer, wide_atomics), 300) << computer.name;
    }
    EXPECT_EQ(megabytesOf({"Unheard of", 0x7777}, wide_atomics), wide_atomics ? 300 : 64);
  }
  EXPECT_EQ(megabytesOf(kMali, true, MYR_TIER_DESKTOP), 64);
  EXPECT_EQ(megabytesOf(kGeForce, true, MYR_TIER_MOBILE), 64);
}

TEST_F(GpuKinds, GetACapIfTheyAreAPhoneWithWideAtomics) {
  EXPECT_GT(trianglesDrawnBy(kGeForce), 1'200'000U);
  const std::uint64_t capped = trianglesDrawnBy(kMali);
  EXPECT_LE(capped, 1'000'000U);
  EXPECT_GT(capped, 100'000U);
}

}  // namespace
}  // namespace test::this_file
