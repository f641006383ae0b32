#include <cstring>

#include "format/uvs.h"
#include "gpu/commands.h"
#include "layout/scene.h"
#include "support/clusters.h"
#include "support/gpu.h"

namespace test::this_file {
namespace {

using namespace myr;

constexpr auto kCode = std::to_array<std::uint32_t>({
#include "decode.comp.inc"
});

struct Decoded {
  glm::vec4 position;
  glm::vec4 normal;
  glm::vec4 color;
  glm::vec4 uv;
  glm::uvec4 triangle;
};

void expectSame(const format::Cluster& cpu, std::span<const Decoded> gpu) {
  for (std::size_t i = 0; i < cpu.vertices.size(); ++i) {
    ASSERT_EQ(glm::vec3(gpu[i].position), glm::vec3(cpu.vertices[i].position));
    ASSERT_EQ(gpu[i].color, glm::vec4(cpu.vertices[i].color));
    ASSERT_EQ(glm::vec2(gpu[i].uv), format::dequantizeUv(cpu.vertices[i].uv));
    ASSERT_LT(glm::distance(glm::vec3(gpu[i].normal), format::dequantizeNormal(cpu.vertices[i].normal)), 1.0e-5F);
  }
  for (std::size_t i = 0; i < cpu.triangles.size(); ++i) {
    ASSERT_EQ(gpu[i].triangle, glm::uvec4(cpu.triangles[i], cpu.vertices[cpu.triangles[i].x].material));
  }
}

using Decoder = GpuTest;

TEST_F(Decoder, ReadsTheSameVerticesAndTrianglesAsTheCpu) {
  const MyrVulkan& vulkan = device.vulkan();
  const gpu::Device borrowed({vulkan.get_instance_proc_addr, vulkan.instance, vulkan.physical_device, vulkan.device,
                              false, static_cast<gpu::Tier>(vulkan.tier)});
  const gpu::SetLayout set_layout(borrowed);
  gpu::Pipelines pipelines(set_layout);
  VkPipeline decode = pipelines.compute(kCode, "decode");
  const gpu::Buffer pool(borrowed, format::kMaxPageBytes, gpu::Memory::kMapped, "page");
  const gpu::Buffer constants(borrowed, std::uint64_t{2} * gpu::kSecondBlockOffset, gpu::Memory::kMapped, "constants");
  std::vector<Decoded> decoded(std::size_t{layout::kMaxChildren} * layout::kMaxClusterVertices);
  const gpu::Buffer results(borrowed, std::span(decoded).size_bytes(), gpu::Memory::kMapped, "results");
  const layout::SceneConstants scene{.pool = pool.address(), .records = results.address()};
  std::memcpy(constants.mapped().data(), &scene, sizeof scene);
  const gpu::DescriptorSet set(pipelines.setLayout());
  set.write({.constants = &constants});

  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    const RandomGroup group(seed);
    const format::Page page = group.open(group.words);
    std::ranges::copy(std::as_bytes(page.words()), pool.mapped().begin());
    device.run([&](VkCommandBuffer handle) {
      gpu::Commands commands(pipelines, handle, nullptr);
      commands.bind(set);
      commands.dispatch(decode, page.clusterCount(), 1);
    });
    std::memcpy(decoded.data(), results.mapped().data(), results.size());
    for (std::uint32_t i = 0; i < page.clusterCount(); ++i) {
      expectSame(page.decode(i), std::span(decoded).subspan(std::size_t{i} * layout::kMaxClusterVertices));
    }
  }
}

}  // namespace
}  // namespace test::this_file
