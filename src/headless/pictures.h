#pragma once

#include <optional>

#include "headless/canvas.h"

namespace myr::headless {

/// Does myrRender. It keeps its canvas for the next call that has the same shape.
class PictureMaker {
 public:
  /// `frames` must outlive this.
  explicit PictureMaker(FrameRunner& frames) : frames_(&frames) {}

  MyrRunStats render(const MyrRenderDesc& desc);

 private:
  Canvas& canvasFor(const Canvas::Shape& shape);

  FrameRunner* frames_;
  std::optional<Canvas> canvas_;
};

}  // namespace myr::headless
