#pragma once

#include <myriad/handles.hpp>

#include <vector>

#include "common/contents.h"
#include "host/painter.h"
#include "host/target.h"

namespace app {

/// A host of the renderer, with one view.
class VirtualPainter : public Painter {
 public:
  /// Fills in the size and the Vulkan of `desc`. `target` must outlive this.
  VirtualPainter(const Target& target, MyrRendererDesc desc);

  [[nodiscard]] MyrRenderer* renderer() const { return renderer_.get(); }
  /// How frames are drawn; its view, camera and targets are filled in.
  MyrDrawDesc& settings() { return settings_; }

  /// Loads an asset, and adds an instance for each node that shows a mesh.
  std::vector<MyrInstanceId> addScene(const MyrAsset* asset, const Contents& contents) const;

  FrameStats draw(const MyrCamera& camera, Outputs outputs) override;
  std::uint32_t settle(const MyrCamera& camera) override;

 private:
  const Target* target_;
  myriad::Renderer renderer_;
  MyrDrawDesc settings_{.struct_size = sizeof(MyrDrawDesc)};
};

}  // namespace app
