#pragma once

#include "host/painter.h"
#include "host/target.h"
#include "reference/reference_meshes.h"
#include "reference/reference_pipelines.h"

namespace app {

/// Draws a source as ordinary meshes: instanced indexed draws, with frustum culling on the CPU. It shares only the
/// lighting with Myriad, so it is the truth to compare with.
class ReferencePainter : public Painter {
 public:
  /// True for the modes that mean something without clusters.
  static bool canDraw(MyrMode mode);

  /// `target` must outlive this; `source` need not.
  ReferencePainter(const Target& target, const MyrSource* source, MyrMode mode);

  void setLook(const Look& look) override { mode_ = look.mode; }
  void move(std::span<const MyrTransform> world_from_mesh) override;
  /// `camera` must leave nothing to its default.
  FrameStats draw(const MyrCamera& camera, Outputs outputs) override;
  std::uint32_t settle(const MyrCamera& /*camera*/) override { return 0; }

 private:
  struct Constants;
  /// Instances of one mesh, all mirrored or all not.
  struct Batch {
    std::uint32_t mesh = 0;
    bool mirrored = false;
    std::vector<glm::dmat4> transforms;
  };

  void makeBatches();
  void beginRendering(VkCommandBuffer commands) const;
  void drawMeshes(VkCommandBuffer commands, const glm::dvec3& eye, Constants constants, MyrViewStats& stats) const;
  [[nodiscard]] double readGpuMs() const;

  const Target* target_;
  MyrMode mode_;
  Contents contents_;
  ReferenceMeshes meshes_;
  ReferencePipelines pipelines_;
  std::vector<Batch> batches_;
  Buffer instances_;
  Image depth_;
  Owned<VkQueryPool> timestamps_;
};

}  // namespace app
