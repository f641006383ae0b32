#include "render/passes/hardware/outputs.h"

#include <array>

namespace myr::render {
namespace {

constexpr auto kIdsCode = std::to_array<std::uint32_t>({
#include "ids.vert.inc"
});
constexpr auto kLayeredIdsCode = std::to_array<std::uint32_t>({
#include "ids_layered.vert.inc"
});
constexpr auto kIdsMeshCode = std::to_array<std::uint32_t>({
#include "ids.mesh.inc"
});
constexpr auto kForwardVertexCode = std::to_array<std::uint32_t>({
#include "forward.vert.inc"
});
constexpr auto kLayeredForwardCode = std::to_array<std::uint32_t>({
#include "forward_layered.vert.inc"
});
constexpr auto kImpostorVertexCode = std::to_array<std::uint32_t>({
#include "impostor.vert.inc"
});
constexpr auto kLayeredImpostorCode = std::to_array<std::uint32_t>({
#include "impostor_layered.vert.inc"
});
constexpr auto kSpilledVertexCode = std::to_array<std::uint32_t>({
#include "spilled.vert.inc"
});
constexpr auto kLayeredSpilledCode = std::to_array<std::uint32_t>({
#include "spilled_layered.vert.inc"
});

constexpr auto kAtomicIdsCode = std::to_array<std::uint32_t>({
#include "atomic_ids.frag.inc"
});
constexpr auto kAtomicMeshIdsCode = std::to_array<std::uint32_t>({
#include "atomic_ids_mesh.frag.inc"
});
constexpr auto kAttachedIdsCode = std::to_array<std::uint32_t>({
#include "attached_ids.frag.inc"
});
constexpr auto kAttachedImpostorCode = std::to_array<std::uint32_t>({
#include "attached_impostor.frag.inc"
});
constexpr auto kCastCode = std::to_array<std::uint32_t>({
#include "cast_mobile.frag.inc"
});
constexpr auto kCastImpostorCode = std::to_array<std::uint32_t>({
#include "cast_impostor_mobile.frag.inc"
});
constexpr auto kGatherIdsCode = std::to_array<std::uint32_t>({
#include "gather_ids.comp.inc"
});

constexpr auto kForwardCode = std::to_array<std::uint32_t>({
#include "forward.frag.inc"
});
constexpr auto kCutoutCode = std::to_array<std::uint32_t>({
#include "forward_cutout.frag.inc"
});
constexpr auto kMobileCutoutCode = std::to_array<std::uint32_t>({
#include "forward_cutout_mobile.frag.inc"
});
constexpr auto kForwardImpostorCode = std::to_array<std::uint32_t>({
#include "forward_impostor.frag.inc"
});
constexpr auto kForwardSpilledCode = std::to_array<std::uint32_t>({
#include "forward_spilled.frag.inc"
});

constexpr layout::ViewFeatures kViewForwardShading = layout::kViewForward | layout::kViewLighting;

gpu::SpirV vertexCode(const ViewKind& kind, gpu::SpirV plain, gpu::SpirV layered) {
  return kind.drawsToLayers() ? layered : plain;
}

gpu::Specialization ofIdBin(const ViewKind& kind, std::uint32_t bin) {
  const bool is_mixed = bin == layout::kMixedBin;
  return kind.seeing(layout::kSceneVertices | onlyIf(is_mixed, layout::kSceneOpacity),
                     layout::kViewOverdraw | onlyIf(is_mixed, layout::kViewClipped), bin);
}

HardwareOutput makeAtomicIds(gpu::Pipelines& pipelines, const ViewKind& kind) {
  const bool meshes = layout::drawsMeshes(kind.view, kind.device);
  const auto makeBin = [&](std::uint32_t bin, const char* name) {
    return BinDraw{pipelines.graphics(meshes ? gpu::SpirV(kIdsMeshCode) : kIdsCode,
                                      meshes ? gpu::SpirV(kAtomicMeshIdsCode) : kAtomicIdsCode, {.from_meshes = meshes},
                                      name, ofIdBin(kind, bin)),
                   bin};
  };
  return {.draws = {makeBin(layout::kSolidBin, "raster solid"), makeBin(layout::kMixedBin, "raster mixed")}};
}

/// The mobile tier. Its casters need no id, so 32-bit atomics serve them in place of attachments.
HardwareOutput makeAttachedIds(gpu::Pipelines& pipelines, const ViewKind& kind) {
  const bool casts = kind.has(layout::kViewCasting);
  const gpu::RasterState state =
      casts ? gpu::RasterState{} : gpu::RasterState{.color = kIdFormat, .depth = kDepthFormat};
  const auto makeBin = [&](std::uint32_t bin, const char* name) {
    return BinDraw{
        pipelines.graphics(vertexCode(kind, kIdsCode, kLayeredIdsCode),
                           casts ? gpu::SpirV(kCastCode) : kAttachedIdsCode, state, name, ofIdBin(kind, bin)),
        bin, bin == layout::kMixedBin};
  };
  HardwareOutput output{.draws = {makeBin(layout::kSolidBin, "raster solid")}};
  if (kind.cutsOut()) output.draws.push_back(makeBin(layout::kMixedBin, "raster mixed"));
  if (kind.has(layout::kSceneImpostors)) {
    output.impostors = pipelines.graphics(vertexCode(kind, kImpostorVertexCode, kLayeredImpostorCode),
                                          casts ? gpu::SpirV(kCastImpostorCode) : kAttachedImpostorCode, state,
                                          "raster impostors", ofIdBin(kind, layout::kSolidBin));
  }
  if (!casts) output.gather = pipelines.compute(kGatherIdsCode, "gather ids", kind.seeing({}));
  return output;
}

gpu::RasterState forwardState(const ViewKind& kind) {
  return {.samples = kind.samples, .color = kind.color_format, .depth = kind.depth_format};
}

HardwareOutput makeForward(gpu::Pipelines& pipelines, const ViewKind& kind) {
  const auto makeBin = [&](std::uint32_t bin, gpu::SpirV fragment, const char* name, layout::SceneFeatures of_scene,
                           layout::ViewFeatures of_view = {}) {
    return pipelines.graphics(vertexCode(kind, kForwardVertexCode, kLayeredForwardCode), fragment, forwardState(kind),
                              name, kind.seeing(of_scene, kViewForwardShading | of_view, bin));
  };
  HardwareOutput output;
  for (std::uint32_t shader = 0; shader <= layout::kPaintedShader; ++shader) {
    if (kind.mayNeedShader(shader))
      output.draws.push_back({makeBin(shader, kForwardCode, "forward", layout::kSceneSurfaces), shader});
  }
  if (kind.cutsOut()) {
    const gpu::SpirV code = kind.has(layout::kDeviceMobile) ? gpu::SpirV(kMobileCutoutCode) : kCutoutCode;
    output.draws.push_back(
        {makeBin(layout::kCutoutBin, code, "forward cutouts", layout::kSceneShading | layout::kSceneBlend,
                 layout::kViewSamples | layout::kViewClipped),
         layout::kCutoutBin, true});
  }
  if (kind.has(layout::kSceneImpostors)) {
    output.impostors = pipelines.graphics(
        vertexCode(kind, kImpostorVertexCode, kLayeredImpostorCode), kForwardImpostorCode, forwardState(kind),
        "forward impostors", kind.seeing(layout::kSceneSurfaces | layout::kScenePaint, kViewForwardShading));
  }
  if (kind.has(layout::kViewCapped)) {
    output.spilled = pipelines.graphics(vertexCode(kind, kSpilledVertexCode, kLayeredSpilledCode), kForwardSpilledCode,
                                        forwardState(kind), "forward spilled",
                                        kind.seeing(layout::kSceneShading, kViewForwardShading));
  }
  return output;
}

}  // namespace

HardwareOutput makeHardwareOutput(gpu::Pipelines& pipelines, const ViewKind& kind) {
  if (kind.has(layout::kViewForward)) return makeForward(pipelines, kind);
  return kind.has(layout::kDeviceMobile) ? makeAttachedIds(pipelines, kind) : makeAtomicIds(pipelines, kind);
}

VkPipeline forwardPipelineOf(HostShader& shader, const ViewKind& kind) {
  return shader.pipelines.graphics(
      shader.shapes() ? shader.vertex_code : vertexCode(kind, kForwardVertexCode, kLayeredForwardCode),
      shader.fragment_code, forwardState(kind), "forward for the host",
      kind.seeing(layout::kSceneShading | layout::kSceneAlpha, kViewForwardShading | layout::kViewClipped,
                  layout::kHostBin));
}

}  // namespace myr::render
