#pragma once

#include <cstdint>
#include <string_view>

#include "render/passes/compose/compose.h"
#include "render/passes/cull/cull.h"
#include "render/passes/forward/forward.h"
#include "render/passes/pyramid/pyramid.h"
#include "render/passes/raster/raster.h"
#include "render/passes/rays/rays.h"
#include "render/passes/receivers/receivers.h"
#include "render/passes/report/report.h"
#include "render/passes/shade/shade.h"
#include "render/view_context.h"

namespace myr::render {

/// The passes of a view with some of the features of layout/view.h. Each has only the pipelines that those need.
struct ViewPasses {
  ViewPasses(gpu::Pipelines& pipelines, std::uint32_t features);

  CullPass cull;
  RasterPass raster;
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

/// What a view's cascades are drawn with.
constexpr std::uint32_t casterFeatures(std::uint32_t features) {
  constexpr std::uint32_t kShared = layout::kVertexFeatures | layout::kCutoutsFeature | layout::kImpostorsFeature;
  return (features & kShared) | layout::kCastingFeature;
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
