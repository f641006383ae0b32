#pragma once

#include <list>

#include "headless/canvas.h"

namespace myr::headless {

/// Does myrRender. It keeps the canvases of the last few shapes, for a program that has several sets of cameras.
class PictureMaker {
 public:
  /// `frames` must outlive this.
  explicit PictureMaker(FrameRunner& frames) : frames_(&frames) {}

  MyrRunStats render(const MyrRenderDesc& desc);

 private:
  class Call;

  Canvas& canvasFor(const Canvas::Shape& shape);

  FrameRunner* frames_;
  std::list<Canvas> canvases_;  ///< From the one that was used last.
};

}  // namespace myr::headless
