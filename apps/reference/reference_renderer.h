#pragma once

#include <memory>
#include <optional>

#include "host/renderer.h"
#include "host/target.h"
#include "reference/reference_draws.h"
#include "reference/reference_layers.h"
#include "reference/reference_materials.h"

namespace app {

/// Draws a source as ordinary meshes: instanced indexed draws, with frustum culling on the CPU and skinning in the
/// vertex shader. It shares only the lighting, the placing of cascades and the joints' matrices with Myriad, so it is
/// the truth to compare with. Four samples are supersampled, and each blends all its layers in order.
class ReferenceRenderer : public Renderer {
 public:
  /// True for the modes that mean something without clusters.
  static bool canDraw(MyrMode mode);

  /// `target` must outlive this; `source` need not.
  ReferenceRenderer(const Target& target, const MyrSource* source, MyrMode mode);
  /// Draws the instances of `contents`, and the cast. Given the asset that was built from `source`, it takes levels of
  /// detail from that, and cuts terrain into chunks that each take their own.
  ReferenceRenderer(const Target& target, const MyrSource* source, Contents contents, const std::optional<Cast>& cast,
                    const MyrAsset* asset = nullptr);

  /// Plain mips change what a mask covers, and mix in the colour of what it cuts away. Without them a picture is noisy,
  /// but each sample is true. No draw may be running.
  void readMasksAtFullSize() { materials_.readMasksAtFullSize(contents_.materials); }

  void setLook(const Look& look) override;
  void setVariant(std::uint32_t variant) override;
  void move(std::span<const MyrTransform> world_from_mesh) override;
  void follow(const Cast& cast) override;
  /// `camera` must leave nothing to its default.
  FrameStats draw(const MyrCamera& camera, Outputs outputs) override;
  std::uint32_t settle(const MyrCamera& /*camera*/) override { return 0; }

 private:
  /// Makes the images and fills the buffers that a frame needs.
  void prepare(const ReferenceFrame& frame);
  void bindFrame(VkCommandBuffer commands, std::uint32_t pane) const;
  void recordOpaque(VkCommandBuffer commands, const ReferenceFrame& frame, MyrViewStats& stats) const;
  /// Blends and resolves these rows of the target.
  void recordBand(VkCommandBuffer commands, const ReferenceFrame& frame, std::uint32_t first_row, std::uint32_t rows,
                  MyrViewStats& stats) const;
  /// If the layers of the whole picture did not fit.
  void redrawInBands(const ReferenceFrame& frame) const;
  /// Draws those whose materials belong in the pass.
  void drawAll(VkCommandBuffer commands, std::span<const ReferenceDraws::Draw> draws, ReferencePass pass,
               MyrViewStats& stats) const;
  void bindMesh(VkCommandBuffer commands, const ReferenceDraws::Draw& draw) const;
  [[nodiscard]] double readGpuMs() const;

  const Target* target_;
  Look look_;
  Contents contents_;
  std::vector<std::vector<MyrMaterialSwap>> variants_;
  std::vector<std::uint32_t> shown_materials_;  ///< For each that a triangle may have.
  ModelLights lights_;
  Bounds bounds_;
  bool has_cast_;
  bool has_blending_;
  PosedMeshes posed_;
  std::vector<PlacedMesh> scenery_;  ///< The instances of the contents.
  std::vector<PlacedMesh> cast_meshes_;
  ReferenceMeshes meshes_;
  ReferencePipelines pipelines_;
  ReferenceMaterials materials_;
  ReferenceDraws draws_;
  DescriptorSets frame_set_;
  Buffer frame_;
  Buffer instances_;
  Buffer joints_;
  Buffer morph_weights_;
  std::unique_ptr<ReferenceLayers> layers_;
  glm::uvec3 image_sizes_{0};  ///< The samples across and down, and the side of a cascade.
  Image colors_;
  Image depths_;
  Image shadows_;
  Owned<VkQueryPool> timestamps_;
};

}  // namespace app
