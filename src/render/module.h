#pragma once

#include "gpu/commands.h"
#include "layout/scene.h"
#include "render/frames_in_flight.h"
#include "render/stats.h"
#include "scene/scene.h"
#include "streaming/streamer.h"

namespace myr::render {

/// A feature of the scene that has buffers, passes or read-back of its own. These are the points at which it plugs into
/// a frame, in the order that they come. Modules run in the order of Renderer's list, and one frame at a time.
class Module {
 public:
  Module() = default;
  Module(Module&&) = delete;
  virtual ~Module() = default;

  /// The scene is about to have these features. Any thread may call this, at any time.
  virtual void compile(layout::SceneFeatures /*features*/) {}
  /// Makes what the frame will need, while the scene is locked and still has its changes. If any module fails, the
  /// frame is abandoned, so this changes nothing that lasts.
  virtual void prepare(Frame& /*frame*/, scene::Scene& /*scene*/) {}
  /// Gives shaders the addresses of its buffers, which have now grown.
  virtual void describe(const Frame& /*frame*/, layout::SceneConstants& /*constants*/) const {}
  /// Records its share of the frame's changes, after those of the instances.
  virtual void update(gpu::Commands& /*commands*/, Frame& /*frame*/) {}
  /// Records passes of its own over the scene, which is now up to date. The views come after them.
  virtual void simulate(gpu::Commands& /*commands*/, Frame& /*frame*/) {}
  /// The GPU has finished the frame. The scene is locked.
  virtual void readBack(const Frame& /*frame*/, scene::Scene& /*scene*/, const streaming::StreamerStatus& /*status*/) {}

  /// Whether it holds changes of its own that no frame has taken.
  virtual bool hasChanges() { return false; }
  /// Adds its memory.
  virtual void count(RendererStats& /*stats*/) {}
};

}  // namespace myr::render
