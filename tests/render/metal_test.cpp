// tests/api/spirv_test.cpp translates the shaders that MoltenVK gets. This runs one.
#include <cstdlib>
#include <cstring>
#include <random>

#include "gpu/commands.h"
#include "layout/scene.h"
#include "support/gpu.h"

namespace test::this_file {
namespace {

using namespace myr;

constexpr auto kCode = std::to_array<std::uint32_t>({
#include "precise.comp.inc"
});

std::size_t bytes_given_to_driver = 0;

using PreciseArithmetic = GpuTest;

TEST_F(PreciseArithmetic, GivesTheBitsOfTheCpuAndIsAdaptedOnlyForMoltenVk) {
  const MyrVulkan& vulkan = device.vulkan();
  gpu::Device borrowed({vulkan.get_instance_proc_addr, vulkan.instance, vulkan.physical_device, vulkan.device, false,
                        static_cast<gpu::Tier>(vulkan.tier)});
  static const PFN_vkCreateShaderModule usual = borrowed.vkCreateShaderModule;
  borrowed.vkCreateShaderModule = [](VkDevice handle, const VkShaderModuleCreateInfo* info,
                                     const VkAllocationCallbacks* callbacks, VkShaderModule* made) {
    bytes_given_to_driver = info->codeSize;
    return usual(handle, info, callbacks, made);
  };
  const gpu::SetLayout set_layout(borrowed);
  gpu::Pipelines pipelines(set_layout);
  VkPipeline compute = pipelines.compute(kCode, "precise");
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets a variable
  EXPECT_EQ(bytes_given_to_driver != sizeof kCode, std::getenv("MYRIAD_AS_MOLTENVK") != nullptr);

  constexpr std::uint32_t kCount = 1000;
  std::minstd_rand random(1);  // NOLINT(bugprone-random-generator-seed): it must repeat
  std::uniform_real_distribution<float> any(-1.0F, 1.0F);
  std::vector<glm::vec4> given(kCount);
  for (glm::vec4& row : given)
    row = {any(random) * 1.0e3F, std::ldexp(any(random), static_cast<int>(random() % 24)), 0, 0};
  const gpu::Buffer rows(borrowed, std::span(given).size_bytes(), gpu::Memory::kMapped, "rows");
  std::ranges::copy(std::as_bytes(std::span(given)), rows.mapped().begin());
  const gpu::Buffer constants(borrowed, std::uint64_t{2} * gpu::kSecondBlockOffset, gpu::Memory::kMapped, "constants");
  const layout::SceneConstants scene{.records = rows.address()};
  std::memcpy(constants.mapped().data(), &scene, sizeof scene);
  const gpu::DescriptorSet set(pipelines.setLayout());
  set.write({.constants = &constants});
  device.run([&](VkCommandBuffer handle) {
    gpu::Commands commands(pipelines, handle, nullptr);
    commands.bind(set);
    commands.dispatch(compute, kCount, 1);
  });

  std::vector<glm::vec4> results(kCount);
  std::memcpy(results.data(), rows.mapped().data(), std::span(results).size_bytes());
  for (std::uint32_t i = 0; i < kCount; ++i) {
    const float a = given[i].x;
    const float b = given[i].y;
    ASSERT_EQ(results[i], glm::vec4(a - b, a * b, a + (b * 3.0F), (a + b) - a)) << i;
  }
}

}  // namespace
}  // namespace test::this_file
