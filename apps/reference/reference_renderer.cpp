#include "reference/reference_renderer.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "common/materials.h"

namespace app {
namespace {

void refill(const Device& device, Buffer& buffer, std::span<const std::byte> bytes, VkBufferUsageFlags usage) {
  if (!buffer.handle || bytes.size() > buffer.mapped.size()) buffer = device.makeMappedBuffer(bytes.size(), usage);
  std::ranges::copy(bytes, buffer.mapped.begin());
}

VkRect2D rowsOf(std::uint32_t width, std::uint32_t first, std::uint32_t count) {
  return {{0, static_cast<std::int32_t>(first)}, {width, count}};
}

void beginRendering(VkCommandBuffer commands, const VkRect2D& area, std::initializer_list<VkImageView> colors,
                    VkImageView depth, VkAttachmentLoadOp start = VK_ATTACHMENT_LOAD_OP_CLEAR) {
  const auto attach = [&](VkImageView view) {
    return VkRenderingAttachmentInfo{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                     .imageView = view,
                                     .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                     .loadOp = start};
  };
  std::array<VkRenderingAttachmentInfo, 2> color_attachments{};
  std::ranges::transform(colors, color_attachments.begin(), attach);
  const VkRenderingAttachmentInfo depth_attachment = attach(depth);
  const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                             .renderArea = area,
                             .layerCount = 1,
                             .colorAttachmentCount = static_cast<std::uint32_t>(colors.size()),
                             .pColorAttachments = color_attachments.data(),
                             .pDepthAttachment = &depth_attachment};
  vkCmdBeginRendering(commands, &info);
}

void endRendering(VkCommandBuffer commands) {
  vkCmdEndRendering(commands);
  finishAll(commands);
}

void setViewport(VkCommandBuffer commands, glm::uvec2 size, std::uint32_t top) {
  const VkViewport viewport{.y = static_cast<float>(top),
                            .width = static_cast<float>(size.x),
                            .height = static_cast<float>(size.y),
                            .maxDepth = 1.0F};
  const VkRect2D scissor = rowsOf(size.x, top, size.y);
  vkCmdSetViewport(commands, 0, 1, &viewport);
  vkCmdSetScissor(commands, 0, 1, &scissor);
}

bool belongsIn(ReferencePass pass, const MyrMaterial& material) {
  if (pass == ReferencePass::kBlended) return isSeeThrough(material);
  const bool is_solid = material.alpha_mode == MYR_ALPHA_OPAQUE && !isGlass(material);
  return pass != (is_solid ? ReferencePass::kTested : ReferencePass::kSolid);
}

std::vector<std::vector<MyrMaterialSwap>> swapsByVariant(const MyrContents* model) {
  std::vector<std::vector<MyrMaterialSwap>> all(get<MyrContentsInfo>(myrGetContentsInfo, model).variant_count);
  for (std::uint32_t i = 0; i < all.size(); ++i) {
    const auto variant = get<MyrVariant>(myrGetVariant, model, i);
    all[i].assign(variant.swaps, variant.swaps + variant.swap_count);
  }
  return all;
}

}  // namespace

bool ReferenceRenderer::canDraw(MyrMode mode) {
  return mode == MYR_MODE_SHADED || mode == MYR_MODE_MATERIAL || mode == MYR_MODE_DISTANCE;
}

ReferenceRenderer::ReferenceRenderer(const Target& target, const MyrSource* source, MyrMode mode)
    : ReferenceRenderer(target, source, Contents(myrGetSourceContents(source)), std::nullopt) {
  look_.mode = mode;
}

ReferenceRenderer::ReferenceRenderer(const Target& target, const MyrSource* source, Contents contents,
                                     const std::optional<Cast>& cast, const MyrAsset* asset)
    : target_(&target),
      contents_(std::move(contents)),
      variants_(swapsByVariant(myrGetSourceContents(source))),
      shown_materials_(contents_.materials.size()),
      lights_(nullptr, myrGetSourceContents(source), contents_),
      has_cast_(cast.has_value()),
      has_blending_(std::ranges::any_of(contents_.materials, isSeeThrough)),
      scenery_(placeInstances(contents_)),
      meshes_(target.device(), source, contents_, asset),
      pipelines_(target.device(), has_cast_, contents_.materials),
      materials_(target.device(), pipelines_, myrGetSourceContents(source), contents_.materials),
      draws_(meshes_),
      frame_set_(target.device(), pipelines_.frame_layout, 1) {
  bounds_.add(contents_);
  draws_.place(scenery_);
  ReferenceRenderer::setVariant(0);
  if (cast) ReferenceRenderer::follow(*cast);
  const VkQueryPoolCreateInfo queries{
      .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = 2};
  timestamps_ = create(target.device().handle(), vkCreateQueryPool, vkDestroyQueryPool, queries, "create timestamps");
}

void ReferenceRenderer::setLook(const Look& look) {
  look_ = look;
  lights_.use(look.lights);
}

void ReferenceRenderer::setVariant(std::uint32_t variant) {
  std::iota(shown_materials_.begin(), shown_materials_.end(), 0U);
  if (variant == 0) return;
  for (const MyrMaterialSwap& swap : variants_.at(variant - 1)) shown_materials_[swap.from] = swap.to;
}

void ReferenceRenderer::move(std::span<const MyrTransform> world_from_mesh) {
  for (std::size_t i = 0; i < world_from_mesh.size(); ++i) scenery_[i].transform = toMatrix(world_from_mesh[i]);
  draws_.place(scenery_);
}

void ReferenceRenderer::follow(const Cast& cast) {
  cast_meshes_.clear();
  posed_.pose(cast, cast_meshes_);
  draws_.pose(cast_meshes_);
  lights_.follow(cast);
}

FrameStats ReferenceRenderer::draw(const MyrCamera& camera, Outputs /*outputs*/) {
  const ReferenceFrame frame(camera, target_->size(), look_, lightingOf(look_, lights_), bounds_);
  FrameStats stats{.view = {.settled = true}};
  stats.cpu_ms = timeMs([&] {
    draws_.plan(frame, glm::make_vec3(camera.position));
    prepare(frame);
  });
  target_->device().run([&](VkCommandBuffer commands) {
    stats.cpu_ms += timeMs([&] {
      vkCmdResetQueryPool(commands, timestamps_.get(), 0, 2);
      vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, timestamps_.get(), 0);
      recordOpaque(commands, frame, stats.view);
      recordBand(commands, frame, 0, target_->size().y, stats.view);
      vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, timestamps_.get(), 1);
    });
  });

  redrawInBands(frame);

  const std::size_t count = scenery_.size() + cast_meshes_.size();
  stats.scene = {.instances = count,
                 .geometry_bytes = meshes_.bytes + (count * sizeof(ReferenceInstance)),
                 .resident_bytes = meshes_.bytes,
                 .texture_bytes = materials_.bytes(),
                 .settled = true};
  for (const std::vector<PlacedMesh>* list : {&scenery_, &cast_meshes_}) {
    for (const PlacedMesh& placed : *list) stats.scene.scene_triangles += meshes_.meshes[placed.mesh]->triangles;
  }
  // One pass does both jobs, so it all counts as visibility.
  stats.view.visibility_ms = readGpuMs();
  stats.view.passes[stats.view.pass_count++] = {.name = "draw", .ms = stats.view.visibility_ms};
  return stats;
}

void ReferenceRenderer::prepare(const ReferenceFrame& frame) {
  const Device& device = target_->device();
  refill(device, frame_, std::as_bytes(std::span(&frame, 1)), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
  refill(device, instances_, std::as_bytes(std::span(draws_.instances)), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
  if (has_cast_) {
    refill(device, joints_, std::as_bytes(std::span(draws_.joint_rows)), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    refill(device, morph_weights_, std::as_bytes(std::span(draws_.morph_weights)), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    std::uint32_t binding = 3;
    for (const Buffer* buffer : {&joints_, &morph_weights_, &meshes_.morphs}) {
      frame_set_.write(0, {buffer->handle.get(), 0, VK_WHOLE_SIZE}, ++binding);
    }
  }

  const glm::uvec3 sizes(frame.size, std::max(frame.shadow_size, 1U));
  if (sizes == image_sizes_) return;
  const std::uint32_t most = device.properties().limits.maxImageDimension2D;
  if (std::max(sizes.x, sizes.y) > most) throw Failure("this device cannot draw more than {} samples a side", most);
  constexpr VkImageUsageFlags kDepthUsage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
  colors_ = device.makeImage({sizes.x, sizes.y}, ReferencePipelines::kColorFormat,
                             VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT);
  depths_ = device.makeImage({sizes.x, sizes.y}, ReferencePipelines::kDepthFormat, kDepthUsage);
  shadows_ = device.makeImage({sizes.z, sizes.z * MYR_CASCADE_COUNT}, ReferencePipelines::kDepthFormat, kDepthUsage);
  layers_ = std::make_unique<ReferenceLayers>(device, has_blending_ ? glm::uvec2(sizes) : glm::uvec2(0));
  layers_->bind(frame_set_);
  image_sizes_ = sizes;

  frame_set_.write(0, {frame_.handle.get(), 0, VK_WHOLE_SIZE});
  std::uint32_t binding = 0;
  for (const Image* image : {&shadows_, &colors_, &depths_}) {
    frame_set_.write(0, ++binding, std::array{VkDescriptorImageInfo{{}, image->view.get(), VK_IMAGE_LAYOUT_GENERAL}});
  }
}

void ReferenceRenderer::bindFrame(VkCommandBuffer commands, std::uint32_t pane) const {
  VkPipelineLayout layout = pipelines_.layout.get();
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, 1, frame_set_.sets.data(), 0, nullptr);
  vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof pane, &pane);
}

void ReferenceRenderer::recordOpaque(VkCommandBuffer commands, const ReferenceFrame& frame, MyrViewStats& stats) const {
  if (const std::uint32_t side = frame.shadow_size; side > 0) {
    beginRendering(commands, rowsOf(side, 0, side * MYR_CASCADE_COUNT), {}, shadows_.view.get());
    for (std::uint32_t cascade = 0; cascade < MYR_CASCADE_COUNT; ++cascade) {
      setViewport(commands, glm::uvec2(side), cascade * side);
      bindFrame(commands, cascade);
      drawAll(commands, draws_.panes[cascade], ReferencePass::kCasting, stats);
    }
    endRendering(commands);
  }

  const glm::uvec2 size = frame.size;
  beginRendering(commands, rowsOf(size.x, 0, size.y), {colors_.view.get()}, depths_.view.get());
  setViewport(commands, size, 0);
  bindFrame(commands, ReferenceFrame::kViewPane);
  drawAll(commands, draws_.panes.back(), ReferencePass::kSolid, stats);
  drawAll(commands, draws_.panes.back(), ReferencePass::kTested, stats);
  endRendering(commands);
}

void ReferenceRenderer::recordBand(VkCommandBuffer commands, const ReferenceFrame& frame, std::uint32_t first_row,
                                   std::uint32_t rows, MyrViewStats& stats) const {
  const auto setBand = [&](std::uint32_t scale) {
    const VkRect2D band = rowsOf(scale * target_->size().x, scale * first_row, scale * rows);
    setViewport(commands, scale * target_->size(), 0);
    vkCmdSetScissor(commands, 0, 1, &band);
    return band;
  };
  bindFrame(commands, ReferenceFrame::kViewPane);
  if (has_blending_) {
    layers_->clear(commands);
    beginRendering(commands, setBand(frame.supersampling), {}, depths_.view.get(), VK_ATTACHMENT_LOAD_OP_LOAD);
    drawAll(commands, draws_.panes.back(), ReferencePass::kBlended, stats);
    endRendering(commands);
    layers_->count(commands);
  }

  beginRendering(commands, setBand(1), {target_->color(), target_->depth()}, VK_NULL_HANDLE);
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines_.resolve.get());
  vkCmdSetCullMode(commands, VK_CULL_MODE_NONE);
  vkCmdSetFrontFace(commands, VK_FRONT_FACE_COUNTER_CLOCKWISE);
  vkCmdDraw(commands, 3, 1, 0, 0);
  vkCmdEndRendering(commands);
}

void ReferenceRenderer::redrawInBands(const ReferenceFrame& frame) const {
  const std::uint32_t height = target_->size().y;
  MyrViewStats uncounted{};
  for (std::uint32_t first = 0, rows = height;;) {
    if (layers_->overflowed()) {
      if (rows == 1) throw Failure("a row of the picture has too many blended layers");
      rows /= 2;
    } else if (first += rows; first >= height) {
      return;
    }
    target_->device().run([&](VkCommandBuffer commands) {
      recordBand(commands, frame, first, std::min(rows, height - first), uncounted);
    });
  }
}

void ReferenceRenderer::drawAll(VkCommandBuffer commands, std::span<const ReferenceDraws::Draw> draws,
                                ReferencePass pass, MyrViewStats& stats) const {
  VkPipeline bound = VK_NULL_HANDLE;
  for (const ReferenceDraws::Draw& draw : draws) {
    const std::uint32_t shown = shown_materials_[draw.part->material];
    const MyrMaterial& material = contents_.materials[shown];
    if (!belongsIn(pass, material)) continue;
    const ReferenceDeformation& deformation = draw.part->deformation;
    VkPipeline pipeline = pipelines_.of(pass, has_cast_ && deformation.influences + deformation.morph_count > 0);
    if (std::exchange(bound, pipeline) != pipeline)
      vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines_.layout.get(), 1, 1,
                            &materials_.set(shown), 0, nullptr);
    bindMesh(commands, draw);
    vkCmdSetFrontFace(commands, draw.mirrored ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
    vkCmdSetCullMode(commands, material.double_sided ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT);
    vkCmdDrawIndexed(commands, draw.index_count, draw.instance_count, draw.first_index, 0, draw.first_instance);
    ++stats.draw_calls;
    if (pass == ReferencePass::kBlended) continue;  // its triangles are counted once
    (pass == ReferencePass::kCasting ? stats.shadow_triangles : stats.drawn_triangles) +=
        std::uint64_t{draw.instance_count} * (draw.index_count / 3);
  }
}

void ReferenceRenderer::bindMesh(VkCommandBuffer commands, const ReferenceDraws::Draw& draw) const {
  const ReferenceMesh& mesh = *draw.mesh;
  const auto& [plain, mapped, skinned, more_uvs] = draw.part->streams;
  const std::array buffers{mesh.buffer, mesh.buffer, mesh.buffer, mesh.buffer, instances_.handle.get()};
  const std::array<VkDeviceSize, 5> offsets{mesh.offset + plain.offset, mesh.offset + mapped.offset,
                                            mesh.offset + skinned.offset, mesh.offset + more_uvs.offset, 0};
  const std::array<VkDeviceSize, 5> strides{plain.stride, mapped.stride, skinned.stride, more_uvs.stride,
                                            sizeof(ReferenceInstance)};
  vkCmdBindVertexBuffers2(commands, 0, buffers.size(), buffers.data(), offsets.data(), nullptr, strides.data());
  vkCmdBindIndexBuffer(commands, mesh.buffer, mesh.offset, VK_INDEX_TYPE_UINT32);
  if (!has_cast_) return;
  ReferenceDeformation deformation = draw.part->deformation;
  deformation.first_change += mesh.first_morph;
  vkCmdPushConstants(commands, pipelines_.layout.get(), VK_SHADER_STAGE_VERTEX_BIT, sizeof(std::uint32_t),
                     sizeof deformation, &deformation);
}

double ReferenceRenderer::readGpuMs() const {
  std::array<std::uint64_t, 2> ticks{};
  check(vkGetQueryPoolResults(target_->device().handle(), timestamps_.get(), 0, ticks.size(), sizeof ticks,
                              ticks.data(), sizeof ticks[0], VK_QUERY_RESULT_64_BIT),
        "read timestamps");
  return static_cast<double>(ticks[1] - ticks[0]) * target_->device().properties().limits.timestampPeriod * 1.0e-6;
}

}  // namespace app
