#include "reference/reference_painter.h"

#include <glm/gtc/type_ptr.hpp>

#include <array>
#include <cstring>

namespace app {

/// As in constants.glsl.
struct ReferencePainter::Constants {
  glm::vec3 base_color;
  float metallic;
  glm::vec3 emissive;
  float roughness;
  glm::vec3 forward;
  std::uint32_t material;
  glm::vec3 right;
  std::uint32_t mode;
  glm::vec3 down;
  std::uint32_t orthographic;
  glm::vec2 size;
  glm::vec2 depth_terms;

  static Constants of(const MyrCamera& camera, glm::uvec2 size, MyrMode mode) {
    const bool orthographic = camera.orthographic_height > 0.0;
    const glm::dvec3 forward = glm::normalize(glm::make_vec3(camera.forward));
    const glm::dvec3 right = glm::normalize(glm::cross(forward, glm::make_vec3(camera.up)));
    const double rise = orthographic ? camera.orthographic_height / 2.0 : std::tan(camera.vertical_fov / 2.0);
    const double range = camera.far_plane - camera.near_plane;
    return {
        .forward = forward,
        .right = right * (rise * size.x / size.y),
        .mode = static_cast<std::uint32_t>(mode),
        .down = glm::cross(forward, right) * rise,
        .orthographic = orthographic ? 1U : 0U,
        .size = size,
        .depth_terms = orthographic ? glm::dvec2(-1.0, camera.far_plane) / range : glm::dvec2(0.0, camera.near_plane)};
  }

  /// False if the mesh's box is wholly beyond one side of the view.
  [[nodiscard]] bool maySee(const ReferenceMeshes::Mesh& mesh, const glm::dmat4& relative_from_mesh) const {
    const glm::dvec4 middle = orthographic != 0 ? glm::dvec4(0.0, 0.0, 0.0, 1.0) : glm::dvec4(forward, 0.0);
    for (const glm::dvec3 side : {right, -right, down, -down}) {
      const glm::dvec4 plane = (middle - glm::dvec4(side / glm::dot(side, side), 0.0)) * relative_from_mesh;
      if (glm::dot(plane, glm::dvec4(mesh.center, 1.0)) + glm::dot(glm::abs(glm::dvec3(plane)), mesh.half_size) < 0.0) {
        return false;
      }
    }
    return true;
  }
};

bool ReferencePainter::canDraw(MyrMode mode) {
  return mode == MYR_MODE_SHADED || mode == MYR_MODE_MATERIAL || mode == MYR_MODE_DISTANCE;
}

ReferencePainter::ReferencePainter(const Target& target, const MyrSource* source, MyrMode mode)
    : target_(&target),
      mode_(mode),
      contents_(myrSourceContents(source)),
      meshes_(target.device(), source, contents_.mesh_count),
      pipelines_(target.device(), sizeof(Constants)),
      batches_(std::size_t{2} * contents_.mesh_count),
      instances_(target.device().makeMappedBuffer(contents_.instances.size() * sizeof(glm::mat4x3),
                                                  VK_BUFFER_USAGE_VERTEX_BUFFER_BIT)),
      depth_(target.device().makeImage({target.size().x, target.size().y}, ReferencePipelines::kDepthFormat,
                                       VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)) {
  makeBatches();
  const VkQueryPoolCreateInfo queries{
      .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = 2};
  timestamps_ = create(target.device().handle(), vkCreateQueryPool, vkDestroyQueryPool, queries, "create timestamps");
}

void ReferencePainter::makeBatches() {
  for (Batch& batch : batches_) batch.transforms.clear();
  for (const MyrNode& node : contents_.instances) {
    glm::dmat4 transform = toMatrix(node.world_from_node);
    transform[3] = transform * glm::dvec4(meshes_.meshes[node.mesh].origin, 1.0);
    const bool mirrored = glm::determinant(transform) < 0.0;
    Batch& batch = batches_[(2 * node.mesh) + (mirrored ? 1 : 0)];
    batch.mesh = node.mesh;
    batch.mirrored = mirrored;
    batch.transforms.push_back(transform);
  }
}

void ReferencePainter::move(std::span<const MyrTransform> world_from_mesh) {
  for (std::size_t i = 0; i < world_from_mesh.size(); ++i) contents_.instances[i].world_from_node = world_from_mesh[i];
  makeBatches();
}

FrameStats ReferencePainter::draw(const MyrCamera& camera, Outputs /*outputs*/) {
  FrameStats stats{.scene = {.settled = true,
                             .instances = contents_.instances.size(),
                             .geometry_bytes = meshes_.bytes + instances_.mapped.size(),
                             .resident_bytes = meshes_.bytes},
                   .view = {.settled = true}};
  for (const Batch& batch : batches_) {
    stats.scene.scene_triangles += batch.transforms.size() * meshes_.meshes[batch.mesh].triangles;
  }

  const Constants constants = Constants::of(camera, target_->size(), mode_);
  target_->device().run([&](VkCommandBuffer commands) {
    stats.cpu_ms = timeMs([&] {
      vkCmdResetQueryPool(commands, timestamps_.get(), 0, 2);
      vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, timestamps_.get(), 0);
      beginRendering(commands);
      drawMeshes(commands, glm::make_vec3(camera.position), constants, stats.view);

      vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines_.sky.get());
      vkCmdPushConstants(commands, pipelines_.layout.get(), ReferencePipelines::kStages, 0, sizeof constants,
                         &constants);
      vkCmdSetCullMode(commands, VK_CULL_MODE_NONE);
      vkCmdSetFrontFace(commands, VK_FRONT_FACE_COUNTER_CLOCKWISE);
      vkCmdDraw(commands, 3, 1, 0, 0);
      vkCmdEndRendering(commands);
      vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, timestamps_.get(), 1);
    });
  });
  // One pass does both jobs, so it all counts as visibility.
  stats.view.visibility_ms = readGpuMs();
  stats.view.passes[stats.view.pass_count++] = {.name = "draw", .ms = stats.view.visibility_ms};
  return stats;
}

void ReferencePainter::beginRendering(VkCommandBuffer commands) const {
  const auto attach = [](VkImageView view) {
    return VkRenderingAttachmentInfo{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                     .imageView = view,
                                     .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                     .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
  };
  const std::array colors{attach(target_->color()), attach(target_->depth())};
  const VkRenderingAttachmentInfo depth = attach(depth_.view.get());
  const glm::uvec2 size = target_->size();
  const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                             .renderArea = {.extent = {size.x, size.y}},
                             .layerCount = 1,
                             .colorAttachmentCount = colors.size(),
                             .pColorAttachments = colors.data(),
                             .pDepthAttachment = &depth};
  const VkViewport viewport{
      .width = static_cast<float>(size.x), .height = static_cast<float>(size.y), .maxDepth = 1.0F};
  vkCmdBeginRendering(commands, &info);
  vkCmdSetViewport(commands, 0, 1, &viewport);
  vkCmdSetScissor(commands, 0, 1, &info.renderArea);
}

void ReferencePainter::drawMeshes(VkCommandBuffer commands, const glm::dvec3& eye, Constants constants,
                                  MyrViewStats& stats) const {
  const std::array buffers{meshes_.vertices.handle.get(), instances_.handle.get()};
  const std::array<VkDeviceSize, 2> offsets{};
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines_.mesh.get());
  vkCmdBindVertexBuffers(commands, 0, buffers.size(), buffers.data(), offsets.data());
  vkCmdBindIndexBuffer(commands, meshes_.indices.handle.get(), 0, VK_INDEX_TYPE_UINT32);

  std::uint32_t end = 0;
  for (const Batch& batch : batches_) {
    const ReferenceMeshes::Mesh& mesh = meshes_.meshes[batch.mesh];
    const std::uint32_t first = end;
    for (glm::dmat4 transform : batch.transforms) {
      transform[3] -= glm::dvec4(eye, 0.0);
      const glm::mat4x3 relative(transform);
      if (constants.maySee(mesh, transform)) {
        std::memcpy(&instances_.mapped[end++ * sizeof relative], &relative, sizeof relative);
      }
    }
    if (first == end) continue;

    stats.drawn_triangles += std::uint64_t{end - first} * mesh.triangles;
    vkCmdSetFrontFace(commands, batch.mirrored ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
    for (const ReferenceMeshes::Part& part : mesh.parts) {
      const MyrMaterial& material = contents_.materials[part.material];
      constants.base_color = glm::make_vec3(material.base_color);
      constants.metallic = material.metallic;
      constants.emissive = glm::make_vec3(material.emissive);
      constants.roughness = material.roughness;
      constants.material = part.material;
      vkCmdPushConstants(commands, pipelines_.layout.get(), ReferencePipelines::kStages, 0, sizeof constants,
                         &constants);
      vkCmdSetCullMode(commands, material.double_sided ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT);
      vkCmdDrawIndexed(commands, part.index_count, end - first, part.first_index, 0, first);
      ++stats.draw_calls;
    }
  }
}

double ReferencePainter::readGpuMs() const {
  std::array<std::uint64_t, 2> ticks{};
  check(vkGetQueryPoolResults(target_->device().handle(), timestamps_.get(), 0, ticks.size(), sizeof ticks,
                              ticks.data(), sizeof ticks[0], VK_QUERY_RESULT_64_BIT),
        "read timestamps");
  return static_cast<double>(ticks[1] - ticks[0]) * target_->device().properties().limits.timestampPeriod * 1.0e-6;
}

}  // namespace app
