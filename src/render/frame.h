#pragma once

#include <cstdint>
#include <string_view>

#include "render/passes/compose/compose.h"
#include "render/passes/cull/cull.h"
#include "render/passes/depth/depth.h"
#include "render/passes/forward/forward.h"
#include "render/passes/pyramid/pyramid.h"
#include "render/passes/raster/mobile_raster.h"
#include "render/passes/raster/raster.h"
#include "render/passes/rays/rays.h"
#include "render/passes/receivers/receivers.h"
#include "render/passes/report/report.h"
#include "render/passes/shade/shade.h"
#include "render/passes/spill/spill.h"
#include "render/view_context.h"

namespace myr::render {

/// The passes of a kind of view. Each has only the pipelines that it needs.
struct ViewPasses {
  ViewPasses(gpu::Pipelines& pipelines, const ViewKind& view_kind);

  /// Compiles what this kind of view needs of a shader of the host's.
  void compile(HostShader& shader) const;

  ViewKind kind;
  CullPass cull;
  RasterPass raster;
  MobileRasterPass mobile_raster;
  SpillPass spill;
  DepthPass depth;
  ForwardPass forward;
  PyramidPass pyramid;
  ReceiversPass receivers;
  ShadePass shade;
  ComposePass compose;
  ReportPass report;
};

/// The same for ray queries.
struct QueryPasses {
  QueryPasses(gpu::Pipelines& pipelines, std::uint32_t features) : rays(pipelines, features), report(pipelines, 0) {}

  RaysPass rays;
  ReportPass report;
};

/// The features that decide what is drawn, whatever it looks like.
constexpr std::uint32_t kGeometryFeatures = layout::kVertexFeatures | layout::kCutoutsFeature |
                                            layout::kImpostorsFeature | layout::kMobileFeature |
                                            layout::kCappedFeature | layout::kMeshFeature;

/// What a view's cascades are drawn with.
constexpr ViewKind kindOfCasters(const ViewKind& view) {
  return {(view.features & kGeometryFeatures) | layout::kCastingFeature};
}

enum class Stage : std::uint8_t { kVisibility, kShadows, kShading };
Stage stageOfPass(std::string_view name);

struct PreparedView {
  const ViewPasses* passes = nullptr;
  ViewContext context;
};

/// Records one view from start to end. `casters` may be null. Returns how many draws and dispatches rasterise.
std::uint32_t recordView(const PreparedView& view, const PreparedView* casters);

void recordRays(const QueryPasses& passes, const ViewContext& context, InstanceTree& tree, gpu::Tracked& hits);

}  // namespace myr::render
