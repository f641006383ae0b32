#include "engine/stage.h"

#include <myriad/material_shader.h>

#include <algorithm>
#include <array>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <iostream>

namespace engine {
namespace {

constexpr auto kMeshVertex = std::to_array<uint32_t>({
#include "mesh.vert.inc"
});
constexpr auto kStripesCompute = std::to_array<uint32_t>({
#include "stripes.comp.inc"
});
constexpr auto kStripesFragment = std::to_array<uint32_t>({
#include "stripes.frag.inc"
});

void addBox(std::vector<Vertex>& vertices, const glm::vec3& low, const glm::vec3& high, const glm::vec3& color) {
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2;
    for (const int corner : {0, 1, 2, 2, 1, 3}) {
      glm::bvec3 is_high;
      is_high[axis] = face % 2 == 1;
      is_high[(axis + 1) % 3] = corner % 2 == 1;
      is_high[(axis + 2) % 3] = corner / 2 == 1;
      glm::vec3 normal(0.0F);
      normal[axis] = is_high[axis] ? 1.0F : -1.0F;
      vertices.push_back({.position = glm::mix(low, high, is_high), .normal = normal, .color = color});
    }
  }
}

Mesh createMeshes(Gpu& gpu) {
  std::vector<Vertex> vertices;
  addBox(vertices, {-3.5F, -0.2F, -2.5F}, {3.5F, 0.0F, 2.0F}, {0.5F, 0.5F, 0.45F});
  addBox(vertices, {-1.7F, 0.0F, -1.5F}, {-1.5F, 1.3F, 1.5F}, {0.1F, 0.25F, 0.7F});
  addBox(vertices, {0.2F, 2.1F, -1.0F}, {0.6F, 2.3F, 1.8F}, {0.1F, 0.5F, 0.15F});
  return {.vertices = gpu.upload(std::as_bytes(std::span(vertices)), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT),
          .vertex_count = static_cast<uint32_t>(vertices.size())};
}

}  // namespace

Camera mainCamera() {
  constexpr float kAspect = float{kPictureSize.width} / kPictureSize.height;
  return {.position = {1.5F, 3.2F, 6.0F}, .target = {0.0F, 0.8F, 0.0F}, .projection = perspective(2.5F, kAspect, 0.1F)};
}

Camera sunCamera() {
  return {.position = 6.0F * kToSun,
          .target = glm::vec3(0.0F),
          .projection = glm::orthoRH_ZO(-4.5F, 4.5F, 4.5F, -4.5F, 0.0F, 12.0F)};
}

Stage::Stage(Gpu& gpu, const char* model_path) : gpu_(&gpu), meshes_(createMeshes(gpu)) {
  MyrError error;
  const MyrRendererDesc desc{.struct_size = sizeof desc, .vulkan = &gpu.vulkan(), .budget_bytes = 64'000'000};
  MyrRenderer* renderer = nullptr;
  check(myrCreateRenderer(&desc, &renderer, &error), error);
  renderer_.reset(renderer);

  const MyrAssetDesc file{.struct_size = sizeof file, .path = model_path};
  MyrAsset* opened = nullptr;
  check(myrOpenAsset(&file, &opened, &error), error);
  const myriad::Asset asset(opened);
  MyrAssetId id{};
  check(myrLoadAsset(renderer, asset.get(), &id, &error), error);
  addModel(asset.get(), id, {-1.2, 0.8, 0.0}, {});
  addModel(asset.get(), id, {1.2, 0.8, 0.0}, createStripes());
}

MyrShaderId Stage::createStripes() const {
  const MyrShaderDesc desc{.struct_size = sizeof desc,
                           .compute_code = kStripesCompute.data(),
                           .compute_bytes = sizeof kStripesCompute,
                           .fragment_code = kStripesFragment.data(),
                           .fragment_bytes = sizeof kStripesFragment};
  MyrShaderId id{};
  MyrError error;
  check(myrCreateShader(renderer_.get(), &desc, &id, &error), error);
  return id;
}

// Scales the model so that its longest side is two metres.
void Stage::addModel(const MyrAsset* asset, MyrAssetId id, const glm::dvec3& centre, MyrShaderId shader) const {
  MyrError error;
  MyrContentsInfo info{.struct_size = sizeof info};
  check(myrGetContentsInfo(myrGetAssetContents(asset), &info, &error), error);
  const glm::dvec3 low = glm::make_vec3(info.bounds_min);
  const glm::dvec3 size = glm::make_vec3(info.bounds_max) - low;
  const double scale = 2.0 / std::max({size.x, size.y, size.z});
  const glm::dvec3 shift = centre - (scale * (low + (size / 2.0)));

  const MyrInstanceOptions options{.struct_size = sizeof options, .shader = shader};
  for (uint32_t i = 0; i < info.node_count; ++i) {
    MyrNode node{.struct_size = sizeof node};
    check(myrGetNode(myrGetAssetContents(asset), i, &node, &error), error);
    if (node.mesh == MYR_NONE) continue;
    MyrTransform placed = node.world_from_node;
    for (int axis = 0; axis < 3; ++axis) {
      for (float& part : placed.linear[axis]) part *= static_cast<float>(scale);
      placed.translation[axis] = (scale * placed.translation[axis]) + shift[axis];
    }
    const MyrInstanceDesc desc{
        .struct_size = sizeof desc, .mesh = node.mesh, .asset = id, .world_from_mesh = &placed, .options = &options};
    check(myrAddInstance(renderer_.get(), &desc, nullptr, &error), error);
  }
}

PassDesc Stage::meshPass() const { return {.mesh = meshes_, .vertex_code = kMeshVertex}; }

MyrViewId Stage::createView(const MyrViewDesc& desc) const {
  MyrViewId id{};
  MyrError error;
  check(myrCreateView(renderer_.get(), &desc, &id, &error), error);
  return id;
}

void Stage::drawView(VkCommandBuffer commands, const MyrDrawDesc& desc) const {
  MyrError error;
  check(myrDrawView(renderer_.get(), commands, &desc, &error), error);
}

void Stage::drawUntilSettled(const std::function<void(VkCommandBuffer)>& record) const {
  MyrError error;
  MyrRendererStats stats{.struct_size = sizeof stats};
  while (!stats.settled) {
    check(myrWaitForStreaming(renderer_.get(), &error), error);
    uint64_t frame = 0;
    gpu_->run([&](VkCommandBuffer commands) {
      check(myrBeginFrame(renderer_.get(), commands, &frame, &error), error);
      record(commands);
    });
    check(myrCompleteFrame(renderer_.get(), frame, &error), error);
    check(myrGetRendererStats(renderer_.get(), &stats, &error), error);
    if (stats.load_failures > 0) throw std::runtime_error("a part of the model cannot be read");
  }
}

int runExample(int argc, char** argv, Image (*draw)(Gpu&, const Stage&)) {
  if (argc != 3) {
    std::cerr << "usage: " << argv[0] << " MODEL.myr OUT.ppm\n";
    return 2;
  }
  try {
    Gpu gpu;
    const Stage stage(gpu, argv[1]);
    writePicture(gpu, draw(gpu, stage), argv[2]);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << argv[0] << ": " << error.what() << '\n';
    return 1;
  }
}

}  // namespace engine
