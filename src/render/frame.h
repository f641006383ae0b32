#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "render/feedback/feedback.h"
#include "render/passes/backdrop/backdrop.h"
#include "render/passes/compose/compose.h"
#include "render/passes/cull/cull.h"
#include "render/passes/depth/depth.h"
#include "render/passes/hardware/hardware.h"
#include "render/passes/history/history.h"
#include "render/passes/hzb/hzb.h"
#include "render/passes/light_maps/stale_maps.h"
#include "render/passes/raster/raster.h"
#include "render/passes/receivers/receivers.h"
#include "render/passes/report/report.h"
#include "render/passes/screen_shade/screen_shade.h"
#include "render/passes/shade/shade.h"
#include "render/passes/spill/spill.h"

namespace myr::render {

/// The passes of a kind of view. Each has only the pipelines that it needs.
struct ViewPasses {
  ViewPasses(gpu::Pipelines& pipelines, const ViewKind& view_kind);

  /// Compiles what this kind of view needs of a shader of the host's.
  void compile(HostShader& shader) const;
  /// Jobs that may run side by side, after which the constructor has little left to compile.
  static std::vector<std::function<void()>> compileJobs(gpu::Pipelines& pipelines, const ViewKind& view_kind);

  ViewKind kind;
  StaleMapsPass stale_maps;
  CullPass cull;
  RasterPass raster;
  HardwarePass hardware;
  SpillPass spill;
  DepthPass depth;
  HzbPass hzb;
  ReceiversPass receivers;
  ReportPass report;
  ScreenShadePass screen_shade;
  ShadePass shade;
  BackdropPass backdrop;
  ComposePass compose;
  HistoryPass history;
};

enum class Stage : std::uint8_t { kVisibility, kShadows, kShading };
Stage stageOfPass(std::string_view name);

struct PlannedTraversal {
  const ViewPasses* passes = nullptr;
  const Traversal* traversal = nullptr;
};

/// Records a traversal of the maps of lights, and returns how many draws and dispatches rasterise.
std::uint32_t recordLightMaps(const PlannedTraversal& maps);

/// Records some views from start to end, and returns how many draws and dispatches rasterise. `casters` is null without
/// shadows. `feedback` is null but in a draw's last traversal, which closes it.
std::uint32_t recordViews(const PlannedTraversal& views, const PlannedTraversal* casters, Feedback* feedback);

}  // namespace myr::render
