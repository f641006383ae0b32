#pragma once

#include <cstdint>

#include "render/passes/cull/cull.h"
#include "render/passes/pyramid/pyramid.h"
#include "render/passes/raster/raster.h"
#include "render/passes/report/report.h"
#include "render/passes/shade/shade.h"
#include "render/view_context.h"

namespace myr::render {

/// The name of the one pass that is not part of visibility.
constexpr const char* kShadePassName = "shade";

struct ViewPasses {
  /// `features` are those of layout/view.h that the shaders will have.
  ViewPasses(const gpu::Device& device, std::uint32_t features)
      : pipelines(device, features),
        cull(pipelines),
        raster(pipelines),
        pyramid(pipelines),
        shade(pipelines),
        report(pipelines) {}

  gpu::Pipelines pipelines;
  CullPass cull;
  RasterPass raster;
  PyramidPass pyramid;
  ShadePass shade;
  ReportPass report;
};

layout::ViewConstants makeConstants(const SceneBuffers& scene, const View& view, const ViewSettings& settings,
                                    std::uint32_t instance_count, const gpu::Buffer& report);

/// Records one view from start to end. Returns how many draws and dispatches rasterise it.
std::uint32_t recordView(const ViewPasses& passes, const ViewContext& context);

}  // namespace myr::render
