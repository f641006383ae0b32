#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "render/feedback/feedback.h"
#include "render/passes/compose/compose.h"
#include "render/passes/cull/cull.h"
#include "render/passes/depth/depth.h"
#include "render/passes/hardware/hardware.h"
#include "render/passes/history/history.h"
#include "render/passes/hzb/hzb.h"
#include "render/passes/raster/raster.h"
#include "render/passes/receivers/receivers.h"
#include "render/passes/report/report.h"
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
  CullPass cull;
  RasterPass raster;
  HardwarePass hardware;
  SpillPass spill;
  DepthPass depth;
  HzbPass hzb;
  ReceiversPass receivers;
  ReportPass report;
  ShadePass shade;
  ComposePass compose;
  HistoryPass history;
};

enum class Stage : std::uint8_t { kVisibility, kShadows, kShading };
Stage stageOfPass(std::string_view name);

struct PlannedTraversal {
  const ViewPasses* passes = nullptr;
  const Traversal* traversal = nullptr;
};

/// Records some views from start to end, and returns how many draws and dispatches rasterise. `casters` is null without
/// shadows. `feedback` is null but in a draw's last traversal, which closes it.
std::uint32_t recordViews(const PlannedTraversal& views, const PlannedTraversal* casters, Feedback* feedback);

}  // namespace myr::render
